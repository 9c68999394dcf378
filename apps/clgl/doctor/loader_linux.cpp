#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cl_api.hpp"
#include "input_file.hpp"
#include "loader.hpp"
#include "system.hpp"

namespace clgl::doctor {
namespace {

namespace fs = std::filesystem;

/// It is opened by name, because the sharing layer exports the same functions.
constexpr const char* loader_name = "libOpenCL.so.1";

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        if (!part.empty()) parts.push_back(part);
    }
    return parts;
}

/// No call tells which variables a loader reads or which folder it was built for. Its strings do.
class LoaderStrings {
public:
    explicit LoaderStrings(const std::string& path) : strings_(split(read_file(path, 64), '\0')) {}

    [[nodiscard]] bool reads(std::string_view name) const {
        return std::ranges::any_of(strings_, [&](const std::string& text) { return text.ends_with(name); });
    }
    [[nodiscard]] std::string folder() const {
        const auto found = std::ranges::find_if(strings_, [](const std::string& text) {
            return text.starts_with('/') && text.find("/vendors") != std::string::npos;
        });
        return found != strings_.end() ? *found : "/etc/OpenCL/vendors";
    }

private:
    std::vector<std::string> strings_;
};

Driver read_icd_file(const fs::path& file, bool ignored) {
    Driver driver{.source = file, .ignored = ignored};
    driver.failure = attempt([&] { driver.library = read_file(file, 1); });
    if (driver.library.ends_with('\n')) driver.library.pop_back();  // Loaders trim no more than this.
    if (!driver.failure && driver.library.empty()) driver.failure = {Trouble::error, "the file is empty"};
    return driver;
}

void add_icd_folder(std::vector<Driver>& drivers, const fs::path& folder, bool ignored) {
    std::error_code missing;
    std::vector<fs::path> files(fs::directory_iterator(folder, missing), {});
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        if (file.extension() == ".icd") drivers.push_back(read_icd_file(file, ignored));
    }
}

std::vector<Driver> find_drivers(Loader& loader, const LoaderStrings& strings) {
    std::vector<Driver> drivers;
    const std::string vendors = variable("OCL_ICD_VENDORS");
    std::error_code missing;
    const bool is_folder = fs::is_directory(vendors, missing);
    if (!vendors.empty() && !is_folder && !loader.name.starts_with("ocl-icd"))
        loader.ignored.emplace("OCL_ICD_VENDORS", "this loader takes only a folder there");
    // Old loaders join folder and file name as they are, which is why their own folder ends in a slash.
    if (is_folder && !vendors.ends_with('/') && strings.folder().ends_with('/'))
        loader.ignored.emplace("OCL_ICD_VENDORS", "this loader needs a slash at the end of the folder");

    const bool ignored = loader.ignored.contains("OCL_ICD_VENDORS");
    if (is_folder) {
        add_icd_folder(drivers, vendors, ignored);
    } else if (vendors.ends_with(".icd")) {
        const fs::path in_folder = fs::path(loader.folder) / vendors;
        drivers.push_back(
            read_icd_file(fs::exists(in_folder, missing) ? in_folder.string() : vendors, ignored));
    } else if (!vendors.empty()) {
        drivers.push_back({.source = "OCL_ICD_VENDORS", .library = vendors, .ignored = ignored});
    }
    if (vendors.empty() || !strings.reads("OCL_ICD_VENDORS")) add_icd_folder(drivers, loader.folder, false);

    for (const std::string& library : split(variable("OCL_ICD_FILENAMES"), ':')) {
        drivers.push_back({.source = "OCL_ICD_FILENAMES",
                           .library = library,
                           .ignored = loader.ignored.contains("OCL_ICD_FILENAMES")});
    }
    std::ranges::stable_sort(drivers, {}, &Driver::ignored);
    return drivers;
}

}  // namespace

/// ocl-icd and recent Khronos loaders answer this query.
std::string ask_loader_name() {
    const auto find = reinterpret_cast<void* (*)(const char*)>(
        dlsym(dlopen(loader_name, RTLD_LAZY), "clGetExtensionFunctionAddress"));
    const auto query = reinterpret_cast<cl_int (*)(cl_uint, std::size_t, void*, std::size_t*)>(
        find("clGetICDLoaderInfoOCLICD"));
    if (query == nullptr) return {};
    const auto text = [&](cl_uint key) {
        std::array<char, 128> value{};
        query(key, value.size() - 1, value.data(), nullptr);
        return std::string(value.data());
    };
    constexpr cl_uint version = 2;
    constexpr cl_uint name = 3;
    return (text(name) == "OpenCL ICD Loader" ? "ocl-icd" : text(name)) + ' ' + text(version);
}

void inspect_loader(Report& report, const Options& options) {
    Loader& loader = report.loader;
    loader.path = load_library(loader_name, "clGetExtensionFunctionAddress");

    // Even this question makes a loader start its drivers, so give it none.
    Environment bare = only_driver("/dev/null");
    bare["OPENCL_LAYERS"] = "";
    run_probes({{bare,
                 Job::loader,
                 {},
                 [&](const Outcome& outcome) { loader.name = outcome.facts.value("name", ""); }}},
               options);
    if (loader.name.empty()) loader.name = "unnamed (CUDA's, ROCm's, or an old one from Khronos)";

    const LoaderStrings strings(loader.path);
    loader.layers = strings.reads("OPENCL_LAYERS");
    loader.folder = strings.reads("OPENCL_VENDOR_PATH") ? variable("OPENCL_VENDOR_PATH") : "";
    if (loader.folder.empty()) loader.folder = strings.folder();
    for (const char* name : {"OCL_ICD_FILENAMES", "OCL_ICD_VENDORS", "OPENCL_LAYERS", "OPENCL_VENDOR_PATH"}) {
        if (!variable(name).empty() && !strings.reads(name))
            loader.ignored[name] = "this loader never reads it";
    }
    for (const std::string& layer : split(variable("OPENCL_LAYERS"), ':')) report.layers.push_back({layer});
    report.drivers = find_drivers(loader, strings);
}

Environment only_driver(const std::string& library) {
    // ocl-icd obeys the first. Khronos's loader finds no folder there, and obeys the second.
    return {{"OCL_ICD_VENDORS", library}, {"OCL_ICD_FILENAMES", library}};
}

}  // namespace clgl::doctor
