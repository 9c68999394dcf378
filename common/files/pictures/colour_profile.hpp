// Brings a picture from the colour space of its ICC profile into sRGB.
#pragma once

#include "decoders.hpp"

namespace clgl {

/// False, with nothing changed, if the profile is damaged or is for another kind of picture.
bool convert_to_srgb(StoredPicture& picture);

}  // namespace clgl
