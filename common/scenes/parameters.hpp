// A scene's settings. One declaration serves --set, --help and the overlay.
#pragma once

#include <charconv>
#include <clgl/size.hpp>
#include <cmath>
#include <map>
#include <optional>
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

    std::string name;
    std::string help;
    std::variant<Integers, Reals, Choices, Text> values;
    std::string initial;
    /// The scene reads it only when it starts, so a change starts it afresh.
    bool restarts = false;
    /// For an integer that sets the cost of a frame: the largest that takes so many float operations.
    double (*affordable)(double operations, Size frame) = nullptr;

    /// Such as "1..100" or "none|sobel".
    [[nodiscard]] std::string describe_values() const;
    [[nodiscard]] bool allows(std::string_view value) const;
    /// Throws Fault::bad_input, listing what is allowed.
    void check(std::string_view value) const;
};

/// The current values. Scenes read them every frame, so a change shows at once.
class Parameters {
public:
    explicit Parameters(std::span<const Parameter> declared) : declared_(declared.begin(), declared.end()) {}

    /// Valid until the next `declare`.
    [[nodiscard]] std::span<const Parameter> declared() const { return declared_; }
    /// For a scene whose parameters come from a file. What the user chose holds wherever it is still allowed.
    void declare(std::vector<Parameter> declared);
    /// Throws Fault::bad_input, listing what is allowed.
    void set(std::string_view name, std::string_view value);
    /// The same for "NAME=VALUE".
    void assign(std::string_view assignment);
    /// It changes with any value, and with the user's kernel: figures measured before no longer hold.
    [[nodiscard]] unsigned revision() const { return revision_; }

    [[nodiscard]] const std::string& text(std::string_view name) const;
    /// Whether the user chose the value, as opposed to leaving the initial one.
    [[nodiscard]] bool was_set(std::string_view name) const;
    [[nodiscard]] int integer(std::string_view name) const;
    [[nodiscard]] float real(std::string_view name) const;

private:
    [[nodiscard]] const Parameter& find(std::string_view name) const;

    std::vector<Parameter> declared_;
    std::map<std::string, std::string, std::less<>> chosen_;
    unsigned revision_ = 0;
};

/// Nothing unless all of the text is a finite number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_whole_text = failure == std::errc() && end == text.data() + text.size();
    return is_whole_text && std::isfinite(static_cast<double>(number)) ? std::optional(number) : std::nullopt;
}

}  // namespace clgl
