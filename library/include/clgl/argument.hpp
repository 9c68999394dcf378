// The arguments of a kernel.
#pragma once

#include <clgl/acquired.hpp>
#include <type_traits>
#include <utility>

namespace clgl {

/// The argument for a `local` pointer: so many bytes for each work-group.
struct Local {
    std::size_t bytes = 0;
};

/// An Acquired, a cl_mem, a cl_sampler, a Local or a value. It keeps enough of the C++ type for Program
/// to check it against the kernel's parameter, and refers to the value, so it must not outlive that.
class Argument {
    /// Pointers and arrays are left out: the device cannot follow a host address.
    template <typename Value>
    static constexpr bool is_value = std::is_trivially_copyable_v<Value> &&
                                     (std::is_arithmetic_v<Value> || std::is_enum_v<Value> ||
                                      std::is_class_v<Value> || std::is_union_v<Value>);

public:
    enum class Kind { value, memory, sampler, local };
    /// What a value consists of. A struct is `opaque`.
    enum class Element { opaque, signed_integer, unsigned_integer, real };

    // Implicit, so that a call lists its arguments as the kernel does.
    template <typename Value, typename = std::enable_if_t<is_value<Value>>>
    Argument(const Value& value) : value_(&value), size_(sizeof(Value)) {
        describe<std::remove_cv_t<decltype(element_of(value, 0))>>();
    }
    Argument(const Acquired& object) : Argument(object.memory()) { object_ = &object; }
    Argument(cl_mem memory) : kind_(Kind::memory), handle_(memory) {}
    Argument(std::nullptr_t) : kind_(Kind::memory) {}
    Argument(cl_sampler sampler) : kind_(Kind::sampler), handle_(sampler) {}
    Argument(Local local) : kind_(Kind::local), size_(local.bytes) {}

    [[nodiscard]] Kind kind() const { return kind_; }
    /// With size(), what clSetKernelArg takes.
    [[nodiscard]] const void* data() const {
        return kind_ == Kind::value || kind_ == Kind::local ? value_ : &handle_;
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Element element() const { return element_; }
    [[nodiscard]] std::size_t element_size() const { return element_size_; }
    /// Null unless it was made from one.
    [[nodiscard]] const Acquired* object() const { return object_; }

private:
    // Only the return types matter. Vectors are Size, cl_float4 and its kin, std::array and GLM's.
    static int element_of(const Size&, int);
    template <typename Value, typename = std::enable_if_t<std::is_union_v<Value>>>
    static auto element_of(const Value& value, int) -> std::decay_t<decltype(value.s[0])>;
    template <typename Value, typename Number = typename Value::value_type,
              typename = decltype(std::declval<const Value&>()[0]),
              typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
    static Number element_of(const Value&, int);
    template <typename Value>
    static Value element_of(const Value&, long);

    template <typename Number>
    void describe() {
        element_size_ = sizeof(Number);
        if constexpr (std::is_enum_v<Number>) {
            describe<std::underlying_type_t<Number>>();
        } else if constexpr (std::is_floating_point_v<Number>) {
            element_ = Element::real;
        } else if constexpr (std::is_integral_v<Number>) {
            element_ = std::is_signed_v<Number> ? Element::signed_integer : Element::unsigned_integer;
        }
    }

    Kind kind_ = Kind::value;
    const void* value_ = nullptr;
    void* handle_ = nullptr;
    std::size_t size_ = sizeof(void*);
    Element element_ = Element::opaque;
    std::size_t element_size_ = 0;
    const Acquired* object_ = nullptr;
};

}  // namespace clgl
