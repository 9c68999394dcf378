#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <clgl/error.hpp>
#include <mutex>
#include <set>

#include "handle_windows.hpp"
#include "process.hpp"

namespace clgl {
namespace {

constexpr DWORD longest_path = 32768;

std::mutex children_mutex;
std::set<ChildProcess*>& live_children() {
    static auto& children = *new std::set<ChildProcess*>;  // It outlasts any static that owns a child.
    return children;
}

std::filesystem::path from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// Windows passes one string, which the child splits. Backslashes are special only before a quote.
std::string quoted(const std::string& word) {
    std::string result = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') result.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        result += letter;
    }
    return result.append(backslashes, '\\') + '"';
}

/// Unlike a pipe, a file never fills up, so nothing has to read it while the child runs.
Handle scratch_file() {
    static std::atomic<int> count = 0;  // Each DLL has its own, so its address is in the name too.
    const auto file =
        std::filesystem::temp_directory_path() /
        fmt::format("clgl-{}-{}-{}.tmp", GetCurrentProcessId(), static_cast<void*>(&count), ++count);
    return Handle(CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

std::string contents(const Handle& file) {
    // Through a view, because a read would move the position at which the child writes.
    const DWORD size = GetFileSize(file.get(), nullptr);
    if (size == 0) return {};
    const Handle mapping(CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, size, nullptr));
    const std::unique_ptr<const void, decltype(&UnmapViewOfFile)> view(
        MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size), UnmapViewOfFile);
    return view ? std::string(static_cast<const char*>(view.get()), size) : "";
}

/// An exception, as the number of the signal that would end a Linux program. Otherwise 0.
int signal_for(DWORD exit_code) {
    if (exit_code == EXCEPTION_ILLEGAL_INSTRUCTION) return 4;
    if (exit_code == EXCEPTION_INT_DIVIDE_BY_ZERO) return 8;
    return (exit_code & 0xF0000000) == 0xC0000000 ? 11 : 0;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    // Naming the folders keeps the current one out of the search.
    const wchar_t* folders = _wgetenv(L"PATH");
    std::wstring found(longest_path, L'\0');
    found.resize(SearchPathW(folders != nullptr ? folders : L"", from_utf8(name).c_str(), L".exe",
                             longest_path, found.data(), nullptr));
    if (std::error_code ignored; !std::filesystem::is_regular_file(found, ignored)) return std::nullopt;
    return found;
}

std::filesystem::path executable_path() {
    std::wstring file(longest_path, L'\0');
    file.resize(GetModuleFileNameW(nullptr, file.data(), longest_path));
    return file;
}

struct ChildProcess::State {
    Handle out = scratch_file();
    Handle err = scratch_file();
    Handle in;
    Handle process;
    /// Holds the child and all that it starts. They end when this closes, even if we crash.
    Handle job{CreateJobObjectW(nullptr, nullptr)};
};

ChildProcess::ChildProcess(const std::vector<std::string>& command) : state_(std::make_unique<State>()) {
    const auto require = [&](bool succeeded) {
        if (!succeeded)
            throw Error(Fault::failed,
                        fmt::format("cannot start {}: {}", command[0], last_error().message()));
    };
    const std::optional<std::filesystem::path> program = find_program(command[0]);
    if (!program)
        throw Error(Fault::failed, fmt::format("cannot start {}: there is no such program", command[0]));
    std::string line;
    for (const std::string& word : command) line += quoted(word) + ' ';

    HANDLE reading = nullptr, writing = nullptr;
    require(state_->out && state_->err && state_->job && CreatePipe(&reading, &writing, nullptr, 1 << 20));
    const Handle childs_end(reading);
    state_->in.reset(writing);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(state_->job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = reading,
                       .hStdOutput = state_->out.get(),
                       .hStdError = state_->err.get()};
    const auto let_inherit = [&](DWORD flag) {
        for (HANDLE stream : {start.hStdInput, start.hStdOutput, start.hStdError})
            SetHandleInformation(stream, HANDLE_FLAG_INHERIT, flag);
    };
    // Under the lock, so that no other child inherits these. Suspended, so that it starts inside the job.
    const std::lock_guard lock(children_mutex);
    let_inherit(HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child{};
    require(CreateProcessW(program->c_str(), from_utf8(line).wstring().data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start, &child));
    let_inherit(0);
    state_->process.reset(child.hProcess);
    AssignProcessToJobObject(state_->job.get(), child.hProcess);
    ResumeThread(Handle(child.hThread).get());
    live_children().insert(this);
}

ChildProcess::~ChildProcess() {
    kill();
    WaitForSingleObject(state_->process.get(), INFINITE);
    const std::lock_guard lock(children_mutex);
    live_children().erase(this);
}

bool ChildProcess::write(std::string_view bytes) {
    for (DWORD sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
        const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
        if (!WriteFile(state_->in.get(), bytes.data(), count, &sent, nullptr)) return false;
    }
    return true;
}

ChildProcess::Result ChildProcess::wait() {
    state_->in.reset();
    WaitForSingleObject(state_->process.get(), INFINITE);
    DWORD code = 0;
    GetExitCodeProcess(state_->process.get(), &code);
    const int status = signal_for(code) != 0 ? 128 + signal_for(code) : static_cast<int>(code);
    return {status, contents(state_->out), contents(state_->err)};
}

std::optional<ChildProcess::Result> ChildProcess::wait_for(std::chrono::milliseconds limit) {
    state_->in.reset();
    const auto milliseconds = static_cast<DWORD>(std::clamp<std::int64_t>(limit.count(), 0, INFINITE - 1));
    if (WaitForSingleObject(state_->process.get(), milliseconds) == WAIT_TIMEOUT) return std::nullopt;
    return wait();
}

ChildProcess::Result ChildProcess::output_so_far() const {
    return {-1, contents(state_->out), contents(state_->err)};
}

std::int64_t ChildProcess::id() const {
    return GetProcessId(state_->process.get());
}

void ChildProcess::kill() {
    constexpr UINT killed = 128 + 9;
    TerminateJobObject(state_->job.get(), killed);
}

void kill_child_processes() {
    const std::lock_guard lock(children_mutex);
    for (ChildProcess* child : live_children()) child->kill();
}

}  // namespace clgl
