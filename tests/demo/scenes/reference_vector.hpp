// Three numbers, as a place, a direction or a colour, for the scenes' references.
#pragma once

#include <cmath>

namespace clgl::test {

struct Triple {
    double x = 0, y = 0, z = 0;

    friend Triple operator+(Triple a, Triple b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Triple operator-(Triple a, Triple b) { return a + b * -1; }
    friend Triple operator*(Triple a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
    friend double dot(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Triple mix(Triple a, Triple b, double share) { return a + (b - a) * share; }

    [[nodiscard]] double length() const { return std::hypot(x, y, z); }
    [[nodiscard]] Triple unit() const { return *this * (1 / length()); }
};

}  // namespace clgl::test
