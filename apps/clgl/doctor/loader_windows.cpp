// Finds drivers where Khronos's loader does: in OCL_ICD_FILENAMES, and in the registry.
#include <filesystem>
#include <sstream>

#include "input_file.hpp"
#include "loader.hpp"
#include "sharing_layer_ext.hpp"
#include "system.hpp"

// After our headers, because Windows defines macros with ordinary names.
#include <windows.h>
// These need windows.h first.
#include <devguid.h>
#include <setupapi.h>

namespace clgl::doctor {
namespace {

constexpr const char* vendors_key = R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)";
constexpr DWORD longest_name = 16384;

using Key = std::unique_ptr<std::remove_pointer_t<HKEY>, decltype(&RegCloseKey)>;

std::string utf8(const wchar_t* text) {
    return std::filesystem::path(text).string();
}

std::vector<std::string> listed_in(const char* name) {
    std::vector<std::string> parts;
    std::istringstream list(variable(name));
    for (std::string part; std::getline(list, part, ';');) {
        if (!part.empty()) parts.push_back(part);
    }
    return parts;
}

/// Each value is named for a library. Any number but 0 switches it off.
void add_vendors(std::vector<Driver>& drivers) {
    HKEY opened = nullptr;
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Khronos\OpenCL\Vendors)", 0, KEY_READ, &opened) !=
        ERROR_SUCCESS)
        return;
    const Key key(opened, RegCloseKey);
    std::wstring name(longest_name, L'\0');
    for (DWORD index = 0;; ++index) {
        DWORD length = longest_name, type = 0, off = 0, size = sizeof off;
        const LSTATUS status = RegEnumValueW(key.get(), index, name.data(), &length, nullptr, &type,
                                             reinterpret_cast<BYTE*>(&off), &size);
        if (status != ERROR_SUCCESS && status != ERROR_MORE_DATA) return;
        if (status == ERROR_SUCCESS && type == REG_DWORD)
            drivers.push_back({.source = vendors_key, .library = utf8(name.c_str()), .ignored = off != 0});
    }
}

/// A current GPU driver names its library in the key of its adapter, or of a software component of that.
void add_devices(std::vector<Driver>& drivers, const GUID& device_class) {
    HDEVINFO devices = SetupDiGetClassDevsW(&device_class, nullptr, nullptr, DIGCF_PRESENT);
    if (devices == INVALID_HANDLE_VALUE) return;
    const std::unique_ptr<void, decltype(&SetupDiDestroyDeviceInfoList)> owner(devices,
                                                                               SetupDiDestroyDeviceInfoList);
    SP_DEVINFO_DATA device{.cbSize = sizeof device};
    for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device); ++index) {
        HKEY opened = SetupDiOpenDevRegKey(devices, &device, DICS_FLAG_GLOBAL, 0, DIREG_DRV, KEY_READ);
        if (opened == INVALID_HANDLE_VALUE) continue;
        const Key key(opened, RegCloseKey);
        std::wstring library(longest_name, L'\0');
        DWORD size = longest_name;
        if (RegGetValueW(key.get(), nullptr, L"OpenCLDriverName", RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                         nullptr, library.data(), &size) == ERROR_SUCCESS) {
            drivers.push_back({.source = "a device's OpenCLDriverName", .library = utf8(library.c_str())});
        }
    }
}

}  // namespace

std::string ask_loader_name() {
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr
               ? "Wine's bridge to Linux"
               : "OpenCL.dll";
}

void inspect_loader(Report& report, const Options& options) {
    Loader& loader = report.loader;
    loader.path = load_library("OpenCL.dll", "clGetExtensionFunctionAddress");
    loader.name = ask_loader_name();
    loader.folder = vendors_key;
    loader.layers = read_file(loader.path, 64).find("OPENCL_LAYERS") != std::string::npos;
    if (!loader.layers && !variable("OPENCL_LAYERS").empty())
        loader.ignored["OPENCL_LAYERS"] = "this loader never reads it";
    for (const std::string& layer : listed_in("OPENCL_LAYERS")) report.layers.push_back({layer});

    const bool is_wine = loader.name.starts_with("Wine");
    for (const std::string& library : listed_in("OCL_ICD_FILENAMES"))
        report.drivers.push_back({.source = "OCL_ICD_FILENAMES", .library = library, .ignored = is_wine});
    constexpr GUID software_components{
        0x5c4c3332, 0x344d, 0x483c, {0x87, 0x39, 0x25, 0x9e, 0x93, 0x4c, 0x9c, 0xc8}};
    add_devices(report.drivers, GUID_DEVCLASS_DISPLAY);
    add_devices(report.drivers, software_components);
    add_vendors(report.drivers);

    // Wine's drivers are Linux's, and Microsoft's OpenCLOn12 is an app package. Only the loader knows of
    // those.
    if (!is_wine && !report.drivers.empty()) return;
    run_probes({{{},
                 Job::driver,
                 loader.path,
                 [&](const Outcome& outcome) {
                     if (outcome.failure.fatal() || !outcome.facts.value("platforms", Json()).empty())
                         report.drivers.push_back({.source = "the loader", .library = loader.path});
                 }}},
               options);
}

Environment only_driver(const std::string& library) {
    // Nothing keeps this loader from starting every driver, so the sharing layer hides the others' platforms.
    return {{only_driver_variable, library}};
}

}  // namespace clgl::doctor
