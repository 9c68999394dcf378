#include "small_arrays.hpp"

#include <fmt/core.h>

namespace clgl::vectoriser {
namespace {

constexpr int most_words = 32;

/// Where a pointer lies within a small array.
struct Place {
    std::string array;
    int words = 0;
    /// The same pointer, as if the array were at address 0.
    std::string offset = "null";
    bool is_variable = false;
};

/// `stored` is empty for a load into `loaded`. `name` starts the names of new values.
void add_selects(ir::Lines& lines, const Place& place, std::string_view type, std::string_view loaded,
                 std::string_view stored, const std::string& name) {
    lines.push_back(fmt::format("  {} = ptrtoint ptr {} to i32", name, place.offset));
    std::string picked = "poison";
    for (int word = 0; word < place.words; ++word) {
        const std::string at = fmt::format("{}.{}", name, word);
        lines.push_back(
            fmt::format("  {0} = getelementptr i32, ptr {1}, i32 {2}\n"
                        "  {0}.old = load {3}, ptr {0}\n"
                        "  {0}.hit = icmp eq i32 {4}, {5}",
                        at, place.array, word, type, name, 4 * word));
        if (stored.empty()) {
            const std::string result = word + 1 == place.words ? std::string(loaded) : at + ".picked";
            lines.push_back(
                fmt::format("  {0} = select i1 {1}.hit, {2} {1}.old, {2} {3}", result, at, type, picked));
            picked = result;
        } else {
            lines.push_back(
                fmt::format("  {0}.new = select i1 {0}.hit, {1}, {2} {0}.old\n  store {2} {0}.new, ptr {0}",
                            at, stored, type));
        }
    }
}

}  // namespace

bool select_in_small_arrays(const ir::Module& module, ir::Lines& body) {
    std::map<std::string, Place, std::less<>> places;
    ir::Lines lines;
    bool changed = false;
    for (const std::string& line : body) {
        const std::string value(ir::defined_value(line));
        const std::string_view pointer = ir::between(line, ", ptr ", ",");
        const auto found = places.find(pointer);
        const bool stores = line.starts_with("  store ");
        const std::string_view type = ir::between(line, stores ? "  store " : " = load ", stores ? " " : ",");

        if (const std::string_view array = ir::allocated_type(line); array.starts_with('[')) {
            // The size of a struct is not known exactly.
            const double words = module.bytes_of(array) / 4;
            if ((ir::contains(array, " float") || ir::contains(array, " i32")) && words <= most_words)
                places[value] = {.array = value, .words = static_cast<int>(words)};
        } else if (found != places.end() && ir::contains(line, " = getelementptr ")) {
            Place place = found->second;
            const std::string_view indices = ir::between(line, fmt::format(", ptr {},", pointer), "\n");
            const std::string step = ir::replaced(ir::between(line, " = ", ", ptr "), "inbounds ", "");
            lines.push_back(fmt::format("  {}.offset = {}, ptr {},{}", value, step, place.offset, indices));
            place.offset = value + ".offset";
            place.is_variable |= ir::contains(indices, " %");
            places[value] = place;
        } else if (found != places.end() && found->second.is_variable && (type == "float" || type == "i32") &&
                   std::stoi(std::string(ir::between(line, ", align ", ","))) >= 4) {
            add_selects(lines, found->second, type, value,
                        stores ? ir::between(line, "store ", ", ptr ") : "",
                        fmt::format("%v.word{}", lines.size()));
            changed = true;
            continue;
        }
        lines.push_back(line);
    }
    if (changed) body = std::move(lines);
    return changed;
}

}  // namespace clgl::vectoriser
