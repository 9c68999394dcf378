// Scene `kernel`: the user's own shade(), built again whenever they save it.
#include <fmt/core.h>

#include <bit>
#include <future>

#include "console.hpp"
#include "device_memory.hpp"
#include "first_launch.hpp"
#include "kernel_versions.hpp"
#include "shade_source.hpp"

namespace clgl {
namespace {

/// A file that has built.
struct BuiltShade {
    /// With its headers inlined, to build again for another strategy whatever happens on disk.
    KernelFile file;
    ShadeInterface wants;
    Program program;
};

std::string explained_log(const KernelFile& file, const std::string& log) {
    const auto says = [&](std::string_view text) { return log.find(text) != std::string::npos; };
    if (says("'shade' has internal linkage") || says("Unresolved external reference to \"shade\""))
        return "it must define float4 shade(int2 pixel, Frame frame, Input input)";
    const bool is_about_state = says("'state_at'") || says("'next_state'");
    return readable_build_log(file, log) +
           (is_about_state
                ? "\nstate_at reads the results of float4 next_state(int2 pixel, Frame frame, Input input)"
                : "");
}

BuiltShade build_shade(Session& session, const KernelFile& file, const BuildOptions& options) {
    ShadeInterface wants = shade_interface(file);
    const auto build = [&] {
        return BuiltShade{with_headers_inlined(file), wants, {session, shade_source(file, wants), options}};
    };
    try {
        return build();
    } catch (const Error& error) {
        if (error.fault() != Fault::bad_input) throw;
        try {
            // Only the compiler knows whether the names of the state are left out by an #if, or made by a
            // macro.
            if (std::exchange(wants.keeps_state, false)) return build();
        } catch (const Error&) {  // The first error is the one to show.
        }
        throw Error(
            Fault::bad_input,
            fmt::format("'{}' does not build:\n{}", file.path.string(), explained_log(file, error.what())),
            error.code());
    }
}

/// A float4 for each pixel, twice: next_state reads one and writes the other.
class PixelState {
public:
    PixelState(const Session& session, Size size) : size_(size) {
        const std::size_t bytes = size.pixels() * sizeof(cl_float4);
        const cl_ulong limit = cl::Device(session.device().id, true).getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
        if (bytes > limit) {
            throw Error(Fault::bad_input,
                        fmt::format("the state of {}x{} pixels takes {} bytes, and {} allocates at most {}",
                                    size.width, size.height, bytes, session.device().name, limit));
        }
        newest_ = device_buffer(session, bytes);
        spare_ = device_buffer(session, bytes);
        cl::CommandQueue(session.queue(), true).enqueueFillBuffer(newest_, cl_float4{}, 0, bytes);
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] cl_mem newest() const { return newest_(); }
    [[nodiscard]] cl_mem spare() const { return spare_(); }
    void swap() { std::swap(newest_, spare_); }

private:
    Size size_;
    cl::Buffer newest_, spare_;
};

class UserKernel final : public Painter {
public:
    UserKernel(const SceneSetup& setup, BuildOptions build)
        : setup_(setup), options_(std::move(build)), input_(setup), tried_(look()), seen_(tried_) {
        options_.wide = false;  // shade() does one pixel.
    }
    ~UserKernel() override { abandoned_ = true; }

    void paint(cl_mem picture, const Frame& frame) override {
        const bool is_buffer = cl::Memory(picture, true).getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_BUFFER;
        const Storage storage = is_buffer ? Storage::buffer : Storage::image;
        if (!running_ || options_.storage != storage) start(storage);
        BuiltShade& shade = running_.value();
        upload_values(shade.wants.parameters);

        const auto run = [&](const char* kernel, cl_mem out) {
            shade.program.run(
                kernel, shade.program.over(frame.size),
                {out, frame.size, frame.index, frame.seconds, cl_float2{{frame.pointer.x, frame.pointer.y}},
                 frame.pointer.buttons, values_buffer_(), input_.rgba(), input_.size,
                 state_ ? state_->newest() : nullptr});
        };
        if (shade.wants.keeps_state) {
            const bool is_new = !state_ || state_->size() != frame.size;
            PixelState& state = is_new ? state_.emplace(setup_.session, frame.size) : *state_;
            if (is_new || !frame.paused) {
                run("clgl_next_state", state.spare());
                state.swap();
            }
        }
        run("clgl_shade", picture);
    }

    bool reload() override {
        if (!running_) return false;
        if (building_.valid()) {
            if (building_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
            adopt([this] { return building_.get(); });
            return true;
        }
        // The text is compared, so it does not matter how an editor saves. It must be the same twice
        // running, because in the middle of a save the file may be missing or half written.
        const KernelVersion version = look();
        if (std::exchange(seen_, version) != version || version == tried_) return false;
        tried_ = version;
        abandoned_ = false;
        building_ = std::async(
            std::launch::async, [this, version, options = options_, device = setup_.session.device()] {
                BuiltShade built = build(version, options);
                launch_elsewhere(setup_.files.kernel, device, options.storage.value(), abandoned_);
                return built;
            });
        return false;
    }

    [[nodiscard]] std::string problem() const override { return problem_; }

private:
    [[nodiscard]] KernelVersion look() const { return KernelVersion::read(setup_.files.kernel); }

    [[nodiscard]] BuiltShade build(const KernelVersion& version, const BuildOptions& options) const {
        if (!version.unreadable.empty()) throw Error(Fault::bad_input, version.unreadable);
        return build_shade(setup_.session, version.file, options);
    }

    /// The same file, built for another strategy, keeps its state.
    void install(BuiltShade shade) {
        if (!running_ || running_->file.source != shade.file.source) {
            state_.reset();
            setup_.parameters.declare(shade.wants.parameters);
            if (const std::string warnings = readable_build_log(shade.file, shade.program.warnings());
                !warnings.empty())
                say("{}", warnings);
        }
        *setup_.files.last_good_kernel = shade.file;
        running_ = std::move(shade);
    }

    /// Runs the build of `tried_` from now on, or else says what is wrong with it.
    bool adopt(const auto& built) {
        try {
            install(built());
            problem_.clear();
        } catch (const Error& error) {
            if (!setup_.interactive) throw;
            if (std::exchange(problem_, error.what()) != error.what()) say("{}", problem_);
        }
        return problem_.empty();
    }

    /// The first build, and another whenever a strategy brings the other kind of picture.
    void start(Storage storage) {
        abandoned_ = true;
        building_ = {};
        options_.storage = storage;
        if (adopt([this] { return build(tried_, options_); })) return;
        try {
            if (const KernelFile last_good = *setup_.files.last_good_kernel; !last_good.source.empty())
                return install(build({last_good}, options_));
        } catch (const Error&) {  // It was good on another device.
        }
        install(build(KernelVersion::read({}), options_));
    }

    /// A change makes a new buffer, because frames in flight still read the old one.
    void upload_values(std::span<const Parameter> declared) {
        std::vector<cl_int> values;
        for (const Parameter& parameter : declared) {
            values.push_back(std::holds_alternative<Parameter::Integers>(parameter.values)
                                 ? setup_.parameters.integer(parameter.name)
                                 : std::bit_cast<cl_int>(setup_.parameters.real(parameter.name)));
        }
        if (values.empty() || values == values_) return;
        values_buffer_ = device_buffer(setup_.session, std::span(values).size_bytes(), values.data());
        values_ = values;
    }

    SceneSetup setup_;
    BuildOptions options_;
    InputPicture input_;
    KernelVersion tried_;  ///< The last that went to the compiler.
    KernelVersion seen_;   ///< At the last look.
    std::optional<BuiltShade> running_;
    std::optional<PixelState> state_;
    std::vector<cl_int> values_;
    cl::Buffer values_buffer_;
    std::string problem_;
    std::atomic<bool> abandoned_ = false;  ///< Nobody wants the result of `building_`.
    std::future<BuiltShade> building_;     ///< Last, so that its thread ends before what it uses.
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
