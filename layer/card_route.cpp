// Device copies have moved to core/transfer, which the layer does not use yet.
#include "route.hpp"

namespace clgl::layer {

std::unique_ptr<Route> make_card_route(const Gl& /*gl*/, const Context& /*context*/,
                                       std::unique_ptr<GlStore>& /*store*/) {
    return nullptr;
}

}  // namespace clgl::layer
