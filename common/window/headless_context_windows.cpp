// WGL has no context without a window, so this one has a hidden window. Windows chooses the GPU.
#include "headless_context.hpp"
#include "window.hpp"

namespace clgl {

HeadlessContext::HeadlessContext(bool debug, const std::function<bool()>& /*suits*/)
    : context_(new Window({.size = {1, 1}, .debug = debug})) {}

HeadlessContext::~HeadlessContext() {
    delete static_cast<Window*>(context_);
}

}  // namespace clgl
