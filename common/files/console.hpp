// Text for people. Unlike fmt::print, none of this throws when a stream is closed, full or hung up.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <system_error>

namespace clgl {

void put_out(std::string_view text);
void put_err(std::string_view text);
/// Why something printed to stdout did not arrive, if so.
std::error_code stdout_failure();

/// To stdout at once, or to stderr where a result has taken stdout.
template <typename... Values>
void print_out(fmt::format_string<Values...> format, Values&&... values) {
    put_out(fmt::format(format, std::forward<Values>(values)...));
}

/// "clgl: TEXT", as a line on stderr.
template <typename... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
    put_err("clgl: " + fmt::format(format, std::forward<Values>(values)...) + '\n');
}

/// A bar from 0 to 1, rewritten in place, if stderr is a terminal. Any other text wipes it, as does an
/// empty `doing`.
void show_progress(double done, std::string_view doing);

}  // namespace clgl
