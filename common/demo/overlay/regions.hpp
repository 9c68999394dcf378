// Rectangles of pixels.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

namespace clgl {

/// From the top left. `right` and `bottom` are just outside.
struct Region {
    int left = 0, top = 0, right = 0, bottom = 0;

    [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
    bool operator==(const Region&) const = default;
};

inline Region intersection(const Region& a, const Region& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

/// The least that holds both.
inline Region hull(const Region& a, const Region& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

/// The same area, cut into horizontal bands in which nothing overlaps.
inline std::vector<Region> disjoint(std::vector<Region> regions) {
    std::ranges::sort(regions, {}, &Region::left);
    std::set<int> edges;
    for (const Region& region : regions) edges.insert({region.top, region.bottom});

    std::vector<Region> pieces;
    for (int top = 0; const int bottom : edges) {
        for (int reached = 0; const Region& region : regions) {
            const Region piece{std::max(region.left, reached), top, region.right, bottom};
            if (piece.empty() || region.top > top || region.bottom < bottom) continue;
            pieces.push_back(piece);
            reached = region.right;
        }
        top = bottom;
    }
    return pieces;
}

}  // namespace clgl
