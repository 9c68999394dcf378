// Keeps results on disk between runs. Where that cannot be done, they are simply made again.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace clgl::vectoriser {

/// What `make` gave for the same key, in this version of the vectoriser; or else what it gives now.
std::string cached(std::string_view key, const std::function<std::string()>& make);

}  // namespace clgl::vectoriser
