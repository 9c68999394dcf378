#include "console.hpp"

#include <atomic>
#include <cerrno>

#include "os/streams.hpp"

namespace clgl {
namespace {

std::atomic<int> stdout_errno = 0;
std::atomic<bool> progress_is_shown = false;

bool put_text(std::FILE* stream, std::string_view text) {
    if (progress_is_shown.exchange(false)) std::fputs("\r\x1b[K", stderr);
    return (text.empty() || std::fwrite(text.data(), text.size(), 1, stream) == 1) &&
           std::fflush(stream) == 0;
}

}  // namespace

void put_out(std::string_view text) {
    if (!put_text(stdout, text)) stdout_errno = errno;
}

void put_err(std::string_view text) {
    put_text(stderr, text);
}

std::error_code stdout_failure() {
    put_out("");
    return {stdout_errno == 0 && std::ferror(stdout) != 0 ? EIO : stdout_errno.load(),
            std::generic_category()};
}

void show_progress(double done, std::string_view doing) {
    if (doing.empty() || !is_terminal(stderr)) return put_err("");
    constexpr int width = 24;
    put_err(
        fmt::format("[{:<{}}] {}", std::string(static_cast<std::size_t>(done * width), '#'), width, doing));
    progress_is_shown = true;
}

}  // namespace clgl
