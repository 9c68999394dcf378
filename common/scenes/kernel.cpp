// Scene `kernel`: the user's own shade(), built again whenever they save it.
#include <fmt/core.h>

#include <future>

#include "device_memory.hpp"
#include "embedded/lens.cl.hpp"
#include "shade_source.hpp"

namespace clgl {
namespace {

class UserKernel final : public Painter {
public:
    UserKernel(const SceneSetup& setup, BuildOptions build)
        : session_(setup.session),
          path_(setup.files.kernel),
          interactive_(setup.interactive),
          options_(std::move(build)),
          input_(setup),
          tried_(look()),
          seen_(tried_) {
        options_.wide = false;  // shade() does one pixel. A CPU driver vectorises across work-items.
    }

    void paint(cl_mem picture, const Frame& frame) override {
        const bool is_buffer = cl::Memory(picture, true).getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_BUFFER;
        const Storage storage = is_buffer ? Storage::buffer : Storage::image;
        if (!program_ || options_.storage != storage) start(storage);
        Program& program = program_.value();
        program.run("clgl_shade", program.over(frame.size),
                    {picture, frame.size, frame.index, static_cast<float>(frame.seconds),
                     cl_float2{{frame.pointer.x, frame.pointer.y}}, input_.rgba(), input_.size});
    }

    bool reload() override {
        if (!program_) return false;
        if (building_.valid()) {
            if (building_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
            adopt([this] { return building_.get(); });
            return true;
        }
        // The text is compared, so it does not matter how an editor saves. It must be the same twice
        // running, because in the middle of a save the file may be missing or half written.
        const Version version = look();
        if (std::exchange(seen_, version) != version || version == tried_) return false;
        tried_ = version;
        building_ = std::async(std::launch::async,
                               [this, version, options = options_] { return build(version, options); });
        return false;
    }

    [[nodiscard]] std::string problem() const override { return problem_; }

private:
    /// The file at one moment: its source, or why it could not be read.
    struct Version {
        KernelFile file;
        std::string unreadable;
        bool operator==(const Version& other) const {
            return file.source == other.file.source && unreadable == other.unreadable;
        }
    };

    static Version example() { return {{"lens.cl", std::string(embedded::lens_cl)}}; }

    [[nodiscard]] Version look() const {
        try {
            return path_.empty() ? example() : Version{read_kernel_file(path_)};
        } catch (const std::runtime_error& error) {
            return {.unreadable = error.what()};
        }
    }

    [[nodiscard]] Program build(const Version& version, const BuildOptions& options) const {
        if (!version.unreadable.empty()) throw Error(Fault::bad_input, version.unreadable);
        try {
            return {session_, shade_source(version.file), options};
        } catch (const Error& error) {
            if (error.fault() != Fault::bad_input) throw;
            const std::string log = readable_build_log(version.file, error.what());
            const bool lacks_shade = log.find("'shade' has internal linkage") != std::string::npos;
            throw Error(
                Fault::bad_input,
                fmt::format(
                    "'{}' does not build:\n{}", path_.string(),
                    lacks_shade ? "it must define float4 shade(int2 pixel, Frame frame, Input input)" : log),
                error.code());
        }
    }

    /// Runs the build of `tried_` from now on, or else says what is wrong with it.
    void adopt(const auto& built) {
        try {
            program_ = built();
            good_ = tried_;
            problem_.clear();
        } catch (const Error& error) {
            if (!interactive_) throw;
            if (std::exchange(problem_, error.what()) != error.what())
                fmt::print(stderr, "clgl: {}\n", problem_);
        }
    }

    /// The first build, and another whenever a strategy brings the other kind of picture.
    void start(Storage storage) {
        building_ = {};
        program_.reset();
        options_.storage = storage;
        adopt([this] { return build(tried_, options_); });
        if (program_) return;
        try {
            program_ = build(good_, options_);
        } catch (const Error&) {
            // The mistake is in a header, which the last good version includes too.
            program_ = build(example(), options_);
        }
    }

    Session& session_;
    std::filesystem::path path_;
    bool interactive_;
    BuildOptions options_;
    InputPicture input_;
    Version tried_;  ///< The last that went to the compiler.
    Version seen_;   ///< At the last look.
    Version good_ = example();
    std::optional<Program> program_;
    std::string problem_;
    std::future<Program> building_;  ///< Last, so that its thread ends before what it uses.
};

}  // namespace

const SceneInfo& kernel_scene() {
    static const SceneInfo info{
        .name = "kernel",
        .summary = "your own shade() from --kernel, reloaded when you save; or an example",
        .make_painter = painter_of<UserKernel>};
    return info;
}

}  // namespace clgl
