// A scene's settings. One declaration serves --set, --help and the overlay.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clgl {

struct Parameter {
    struct Integers {
        int least, most;
    };
    struct Reals {
        float least, most;
    };
    using Choices = std::vector<std::string_view>;
    struct Text {
        std::string_view form;  ///< For people, such as "B3/S23".
        bool (*is_valid)(std::string_view);
    };

    std::string_view name;
    std::string_view help;
    std::variant<Integers, Reals, Choices, Text> values;
    std::string_view initial;
    /// The scene reads it only when it starts, so a change starts it afresh.
    bool restarts = false;

    /// Such as "1..100" or "none|sobel".
    [[nodiscard]] std::string describe_values() const;
};

/// The current values. Scenes read them every frame, so a change shows at once.
class Parameters {
public:
    explicit Parameters(std::span<const Parameter> declared);

    [[nodiscard]] std::span<const Parameter> declared() const { return declared_; }
    /// Throws Fault::bad_input, listing what is allowed.
    void set(std::string_view name, std::string_view value);
    /// The same for "NAME=VALUE".
    void assign(std::string_view assignment);

    [[nodiscard]] const std::string& text(std::string_view name) const { return values_[index_of(name)]; }
    /// Whether the user chose the value, as opposed to leaving the initial one.
    [[nodiscard]] bool was_set(std::string_view name) const { return was_set_[index_of(name)]; }
    [[nodiscard]] int integer(std::string_view name) const;
    [[nodiscard]] float real(std::string_view name) const;

private:
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    std::span<const Parameter> declared_;
    std::vector<std::string> values_;
    std::vector<bool> was_set_;
};

}  // namespace clgl
