// aurora_reference WIDTH HEIGHT FRAME FILE.png: the samples' picture, in plain C++ and double precision.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>

#include "picture_file.hpp"

namespace {

using Rgb = std::array<double, 3>;

double unit(double v) {
    return std::clamp(v, 0.0, 1.0);
}

double bell(double v) {
    return std::pow(1 + v * v / 2, -2);
}

double hash(double whole) {
    std::uint32_t bits = static_cast<std::uint32_t>(std::llround(whole)) * 0x9E3779B1U;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA77U;
    return std::ldexp(bits >> 8, -24);
}

double jagged(double x) {
    const double cell = std::floor(x);
    return std::lerp(hash(cell), hash(cell + 1), x - cell);
}

double smooth(double x) {
    const double cell = std::floor(x), f = x - cell;
    return std::lerp(hash(cell), hash(cell + 1), f * f * (3 - 2 * f));
}

double ridge(double x) {
    return 0.62 * jagged(x) + 0.24 * jagged(2.7 * x) + 0.1 * jagged(7.3 * x) + 0.04 * jagged(23 * x);
}

double star(double x, double y, double time) {
    const double column = std::floor(40 * x), row = std::floor(40 * y), id = 4 * (column + 1000 * row);
    const double distance =
        std::hypot(40 * x - (column + 0.2 + 0.6 * hash(id)), 40 * y - (row + 0.2 + 0.6 * hash(id + 1)));
    const double size = hash(id + 2), twinkle = 0.3 + smooth(1.5 * time + 99 * size);
    return std::pow(unit(1 - 160 * distance * distance), 2) * unit(3 * size - 2) * size * twinkle;
}

Rgb sky(double x, double y, double time) {
    Rgb sum{0.002, 0.004, 0.02};
    const auto shine = [&](double amount, const Rgb& colour) {
        for (int i = 0; i < 3; ++i) sum[i] += amount * colour[i];
    };
    shine(bell(6 * y), {0.01, 0.06, 0.12});
    shine(star(x + 0.002 * time, y, time), {0.8, 0.9, 1});
    for (const auto& [height, slope, seed] : {std::array{0.3, 0.16, 3.0}, std::array{0.19, -0.1, 17.0}}) {
        const double along = x / (1.5 - y) + seed, fold = smooth(7 * along + 0.3 * time);
        const double above = y - (height + slope * x + 0.16 * smooth(3 * along - 0.12 * time) + 0.06 * fold);
        const double rays = 0.6 * smooth(34 * along + 5 * fold - 0.9 * time) +
                            0.4 * smooth(110 * along + 14 * fold + 1.3 * time);
        const double strength = 0.12 + smooth(2.6 * along + 0.2 * time + 40);
        const double hem = bell(above * (above < 0 ? 60 : 24 - 17 * rays));
        shine(strength * strength * (0.35 + rays) * hem, {0.05, 1, 0.3});
        shine(strength * rays * unit(7 * above) * bell(7 * above - rays), {0.2, 0.02, 0.36});
        shine(strength * bell(7 * above), {0, 0.035, 0.04});
    }
    return sum;
}

Rgb scene(double x, double y, double pixel, double time) {
    double white = 0.2;
    if (y < 0) {
        const double depth = -y;
        const double ripple = smooth(9 / (depth + 0.06) + 2 * smooth(5 * x + 60 * depth) + 1.4 * time) - 0.5;
        x += 0.05 * depth * ripple;
        y = depth * (1.5 + 0.2 * ripple);
        white = 0.3 + depth;
    }
    const double mist = bell(22 * y), valley = 1 - 0.6 * bell(3 * x - 0.4);
    const double far_cover = unit((0.24 * valley * ridge(4.5 * x + 20) - y) / pixel);
    const double near_cover = unit((0.5 * (valley - 0.66) * ridge(3.3 * x + 51) - y) / pixel);
    const Rgb far_range{0.006, 0.025 + 0.06 * mist, 0.05 + 0.08 * mist};
    const Rgb near_range{0.001, 0.003 + 0.012 * mist, 0.008 + 0.02 * mist};
    Rgb colour = sky(x, y, time);
    for (int i = 0; i < 3; ++i) {
        const double light =
            std::lerp(std::lerp(colour[i], far_range[i], far_cover), near_range[i], near_cover);
        colour[i] = light / (light + white);
    }
    return colour;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 5) return 2;
    const int width = std::stoi(argv[1]), height = std::stoi(argv[2]);
    const double time = std::stoi(argv[3]) / 60.0, pixel = 1.0 / height;
    clgl::Pixels picture{{width, height}};
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const double x = (column + 0.5 - width / 2.0) * pixel, y = 0.72 - (row + 0.5) * pixel;
            for (const double channel : scene(x, y, pixel, time))
                picture.rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * channel)));
            picture.rgba.push_back(255);
        }
    }
    clgl::save_png(argv[4], picture);
}
