#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "streams.hpp"

namespace clgl {

void guard_standard_streams() {
    // A new descriptor gets the lowest free number, so in this order each fills its own gap.
    const auto is_closed = [](int descriptor) { return fcntl(descriptor, F_GETFD) < 0; };
    if (is_closed(STDIN_FILENO)) open("/dev/null", O_RDONLY | O_CLOEXEC);
    // The reading end of a pipe refuses every write.
    if (std::array<int, 2> ends{}; is_closed(STDOUT_FILENO) && pipe2(ends.data(), O_CLOEXEC) == 0)
        close(ends[1]);
    if (is_closed(STDERR_FILENO)) open("/dev/null", O_WRONLY | O_CLOEXEC);

    // Unlike SIG_IGN, a handler is not passed on to another program.
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        if (std::signal(signal, [](int) {}) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

std::FILE* take_stdout() {
    std::fflush(stdout);
    const int original = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return fdopen(original, "wb");
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

}  // namespace clgl
