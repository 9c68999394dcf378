#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <bit>
#include <clgl/error.hpp>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "os/handle_windows.hpp"
#include "system.hpp"

namespace clgl::doctor {
namespace {

template <typename Function>
Function* ntdll_function(const char* name) {
    return std::bit_cast<Function*>(GetProcAddress(GetModuleHandleW(L"ntdll.dll"), name));
}

}  // namespace

std::string describe_system() {
    OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
    ntdll_function<LONG(OSVERSIONINFOW*)>("RtlGetVersion")(&version);
    const auto wine_version = ntdll_function<const char*()>("wine_get_version");
    return fmt::format("Windows {}.{}.{}{}", version.dwMajorVersion, version.dwMinorVersion,
                       version.dwBuildNumber,
                       wine_version != nullptr ? fmt::format(", under Wine {}", wine_version()) : "");
}

std::vector<NamedWindowSystem> window_systems() {
    return {{"WGL", WindowSystem::wgl, true}};
}

std::string load_library(const std::string& name, const char* function) {
    HMODULE library = LoadLibraryW(std::filesystem::path(name).c_str());
    if (library == nullptr) throw Error(Fault::failed, fmt::format("{}: {}", name, last_error().message()));
    if (GetProcAddress(library, function) == nullptr)
        throw Error(Fault::failed, fmt::format("{} has no {}", name, function));
    std::wstring file(32768, L'\0');
    file.resize(GetModuleFileNameW(library, file.data(), static_cast<DWORD>(file.size())));
    return std::filesystem::path(file).string();
}

void set_variable(const std::string& name, const std::string& value) {
    _putenv_s(name.c_str(), value.c_str());
}

LevelZero list_level_zero() {
    return {};
}

void watch_children() {}

void become_probe() {
    // No dialog may wait for a click. The doctor's job object ends this process with the doctor.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
        TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
        return EXCEPTION_EXECUTE_HANDLER;
    });
    _setmode(_fileno(stdin), _O_BINARY);
}

bool any_awake(const std::set<std::int64_t>& processes) {
    static std::uint64_t last_total = 0;
    std::uint64_t total = 0;
    for (const std::int64_t id : processes) {
        const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(id)));
        FILETIME created{}, ended{}, kernel{}, user{};
        GetProcessTimes(process.get(), &created, &ended, &kernel, &user);
        total += std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user);
    }
    return std::exchange(last_total, total) != total;
}

std::string_view system_remedy(std::string_view id) {
    constexpr std::string_view reinstall =
        "Reinstall the driver from its vendor. If it is gone for good, delete its value in the registry.";
    constexpr std::string_view link_layer = "Other programs get the same by linking clgl's layer.";
    constexpr std::string_view move_gl =
        "Choose this GPU for the program in Settings > System > Display > Graphics. Or pick GL's GPU with "
        "--platform and --device.";
    constexpr std::string_view same_vendor =
        "Install the vendor's driver, so that GL and OpenCL both come from it.";
    constexpr std::string_view install_gl =
        "Install the GPU vendor's driver. Windows's own has only OpenGL 1.1, and so may a remote desktop.";
    static const std::map<std::string_view, std::string_view> remedies{
        {"context-refused", same_vendor},
        {"driver-crash", reinstall},
        {"driver-error", reinstall},
        {"driver-exit", reinstall},
        {"driver-hang", reinstall},
        {"driver-not-loaded", reinstall},
        {"drivers-conflict", "Switch off the drivers that you do not need: set their registry values to 1."},
        {"emulated", link_layer},
        {"gl-error", install_gl},
        {"known-defect", "clgl avoids this by itself. For other programs, update the driver."},
        {"no-device", "If its hardware is here, check in Device Manager that it has started."},
        {"no-display", "Run this in a desktop session."},
        {"no-driver", "Install the GPU vendor's driver, or Intel's CPU runtime for OpenCL."},
        {"no-sharing", link_layer},
        {"other-device", move_gl},
        {"other-gpu", move_gl},
        {"sharing-refused", same_vendor},
        {"sharing-unlisted", link_layer},
        {"software-gl", install_gl},
        {"strategy-error", "Update the driver."},
        {"variable-ignored", "A current GPU driver brings a loader that reads it."},
    };
    const auto found = remedies.find(id);
    return found != remedies.end() ? found->second : "";
}

std::string describe_signal(int number) {
    return number == 4   ? "illegal instruction"
           : number == 8 ? "division by zero"
                         : "access violation or other exception";
}

}  // namespace clgl::doctor
