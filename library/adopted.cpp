// A GL object of the program's own. Either the driver shares it, or it is copied to OpenCL and back.
#include <fmt/core.h>

#include <clgl/adopted.hpp>

#include "cl_errors.hpp"
#include "khronos_memory.hpp"
#include "session_state.hpp"
#include "texture_target.hpp"
#include "transfer.hpp"

namespace clgl {
namespace {

/// From this size on, two copies on the GPU cost more than the driver's own acquire and release.
constexpr std::size_t native_wins_from = std::size_t{96} << 20;

class AdoptedObject final : public SharedObject {
public:
    AdoptedObject(SessionState& session, GlName object)
        : session_(session), interop_(session.interop), object_(object) {
        set_up(Native::if_best);
    }

    ~AdoptedObject() override {
        // Nothing may still be running on the memory that is about to go.
        clFinish(interop_.queue());
    }

    void prepare(Access access) override {
        store().verify(interop_.gl);
        if (access != Access::read && shape().format.read_only) {
            throw Error(Fault::unsupported, fmt::format("OpenCL cannot write {} exactly: acquire it with "
                                                        "Access::read, or use GL_DEPTH_COMPONENT32F",
                                                        format_name(shape().internal_format)));
        }
        if (strategy_ != &session_.picker.current() || automatic_ != session_.picker.is_automatic())
            set_up(Native::if_best);
    }

    cl_mem acquire(Batch& batch, Access access) override {
        if (!transfer_ && !native_) native_ = share_natively(*native_store_);
        if (!transfer_ && !native_) set_up(Native::never);
        if (native_) return native_->acquire(batch, true);
        if (access != Access::write) {
            batch.transfers.push_back(transfer_.get());
        } else if (transfer_->imported() != nullptr) {
            batch.external.push_back(transfer_->imported());
        }
        return copy_.get();
    }

    void release(Batch& batch, Access access) override {
        if (native_) return native_->release(batch, access != Access::read);
        if (access != Access::read) batch.transfers.push_back(transfer_.get());
    }

    void after_release() override {
        if (native_) native_->wait();
        let_go_if_mutable();
    }

    [[nodiscard]] Storage storage() const override { return is_buffer() ? Storage::buffer : Storage::image; }
    [[nodiscard]] Extent extent() const override { return is_buffer() ? Extent{} : shape().extent; }

private:
    enum class Native { never, if_best };

    [[nodiscard]] bool is_buffer() const { return object_.target == GL_ARRAY_BUFFER; }
    [[nodiscard]] GlStore& store() const { return transfer_ ? transfer_->store() : *native_store_; }
    [[nodiscard]] const Shape& shape() const { return store().shape(); }

    /// GL has the contents, so a change of strategy only replaces OpenCL's side.
    void set_up(Native choice) {
        const Gl& gl = interop_.gl;
        std::unique_ptr<GlStore> opened = open_store(gl, object_);
        opened->choose_format(interop_.context(), CL_MEM_READ_WRITE, FormatRule::widen);

        std::unique_ptr<KhronosMemory> native =
            choice == Native::if_best && prefers_native(*opened) ? share_natively(*opened) : nullptr;
        std::unique_ptr<Transfer> transfer = native ? nullptr : make_transfer(opened);
        icd::Owned<cl_mem> copy =
            native ? nullptr : transfer->create_memory(interop_.context(), CL_MEM_READ_WRITE);
        interop_.queue.finish();
        native_ = std::move(native);
        copy_ = std::move(copy);
        transfer_ = std::move(transfer);
        native_store_ = std::move(opened);
        strategy_ = &session_.picker.current();
        automatic_ = session_.picker.is_automatic();
        let_go_if_mutable();
    }

    /// The program may redefine such an object between two acquires. While a driver shares it, NVIDIA's
    /// ignores that, and others go on with the old storage. So it is shared anew each time.
    void let_go_if_mutable() {
        if (!native_ || !interop_.gl.is_current() || native_store_->is_immutable(interop_.gl)) return;
        interop_.queue.finish();
        native_.reset();
    }

    [[nodiscard]] bool prefers_native(const GlStore& opened) const {
        const Shape& shape = opened.shape();
        // The layer would make the same copies as we do, but could not leave any out.
        if (interop_.info.sharing != Sharing::native || shape.format.match == Match::widened) return false;
        // NVIDIA's driver takes these two, and then works on another image of the texture.
        if (object_.level != 0 || is_cube_face(object_.target)) return false;
        StrategyPicker& picker = session_.picker;
        const bool faster = picker.is_automatic() && &picker.current() == &external_strategy &&
                            shape.bytes() >= native_wins_from && opened.is_immutable(interop_.gl);
        return (picker.current().uses_gl_sharing || faster) &&
               picker.works(is_buffer() ? buffer_strategy : texture_strategy);
    }

    /// Null where the driver refuses: many share only some targets and formats.
    [[nodiscard]] std::unique_ptr<KhronosMemory> share_natively(const GlStore& opened) const {
        const Gl& gl = interop_.gl;
        const auto [target, name, level] = object_;
        const auto shared = [&](cl::Memory memory) {
            return std::make_unique<KhronosMemory>(interop_, std::move(memory), object_.name);
        };
        try {
            opened.require_complete(gl);
            gl.Finish();  // The driver must have made the object before OpenCL looks it up.
            if (is_buffer()) return shared(cl::BufferGL(interop_.context, CL_MEM_READ_WRITE, name));
            if (target == GL_RENDERBUFFER)
                return shared(cl::BufferRenderGL(interop_.context, CL_MEM_READ_WRITE, name));
            // Some of Intel's drivers ask GL for the size of whichever texture is bound.
            const BoundTexture bound(gl, find_target(target).value().binding, name);
            return shared(cl::ImageGL(interop_.context, CL_MEM_READ_WRITE, target, level, name));
        } catch (const cl::Error&) {
            return nullptr;
        } catch (const Error&) {
            return nullptr;
        }
    }

    [[nodiscard]] std::unique_ptr<Transfer> make_transfer(std::unique_ptr<GlStore>& opened) const {
        if (&session_.picker.current() != &copy_strategy && session_.picker.works(external_strategy)) {
            try {
                if (auto transfer = make_device_transfer(interop_.gl, interop_.context(), opened))
                    return transfer;
            } catch (const Error&) {
                // The GPU has no room for the imported memory, which a host copy does without.
            }
        }
        return make_host_transfer(interop_.gl, interop_.context(), std::move(opened), Pinning::off);
    }

    SessionState& session_;
    Interop& interop_;
    GlName object_;
    // What it was set up for.
    const Strategy* strategy_ = nullptr;
    bool automatic_ = false;
    // Either these two,
    std::unique_ptr<GlStore> native_store_;
    std::unique_ptr<KhronosMemory> native_;
    // or these.
    std::unique_ptr<Transfer> transfer_;
    icd::Owned<cl_mem> copy_;
};

std::shared_ptr<SharedObject> adopt(SessionState& session, GlName object) {
    return naming_cl_errors([&] { return std::make_shared<AdoptedObject>(session, object); });
}

}  // namespace

AdoptedTexture::AdoptedTexture(Session& session, unsigned target, unsigned name, int level)
    : Adopted(session) {
    if (target == GL_ARRAY_BUFFER) throw Error(Fault::bad_input, "a GL buffer is adopted by AdoptedBuffer");
    if (target == GL_RENDERBUFFER && level != 0)
        throw Error(Fault::bad_input, "a renderbuffer has only level 0");
    object() = adopt(current_session(), {target, name, level});
}

AdoptedBuffer::AdoptedBuffer(Session& session, unsigned name) : Adopted(session) {
    object() = adopt(current_session(), {GL_ARRAY_BUFFER, name});
}

}  // namespace clgl
