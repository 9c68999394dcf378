// Scene `volume` on every strategy, against a simulation and a ray marcher in plain C++.
#include "reference_filters.hpp"
#include "reference_vector.hpp"

namespace clgl::test {
namespace {

class Coral {
public:
    static constexpr int side = 24;

    explicit Coral(std::uint32_t seed) {
        for_each_cell([&](int x, int y, int z) {
            std::uint32_t bits = (z / 4 << 20 | y / 4 << 10 | x / 4) + seed * 0x9E3779B1U;
            bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
            bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
            cells_.push_back({0.8, (bits >> 16) % 10 == 0 ? 0.4 : 0});
        });
    }

    void simulate(int steps, double seconds) {
        const double turn = 0.35 * seconds;
        const Triple tilt = Triple{0.8 * std::sin(turn), std::cos(turn), 0.6 * std::sin(turn)} * 0.003;
        for (int step = 0; step < steps; ++step) {
            std::vector<Cell> next;
            for_each_cell([&](int x, int y, int z) {
                const Triple place = Triple{x + 0.5, y + 0.5, z + 0.5} * (2.0 / side) - Triple{1, 1, 1};
                if (place.length() >= 1 - 2.0 / side) return next.push_back({});
                const auto spread = [&](double Cell::*what) {
                    return at(x - 1, y, z).*what + at(x + 1, y, z).*what + at(x, y - 1, z).*what +
                           at(x, y + 1, z).*what + at(x, y, z - 1).*what + at(x, y, z + 1).*what -
                           6 * at(x, y, z).*what;
                };
                const auto [food, coral] = at(x, y, z);
                const double eaten = food * coral * coral;
                const double supply = 1 - 3 * std::max(dot(place, place) - 0.86, 0.0);
                next.push_back({food + 0.098 * spread(&Cell::food) - eaten + feed * (supply - food),
                                coral + 0.037 * spread(&Cell::coral) + eaten -
                                    (feed + kill + dot(place, tilt)) * coral});
                if (dot(place, place) < 0.02) next.back().coral = 0.3;
            });
            cells_ = next;
        }
    }

    /// Above 0 inside the coral.
    [[nodiscard]] double density(Triple place) const {
        return trilinear(place, [&](int x, int y, int z) { return Triple{at(x, y, z).coral}; }).x - 0.22;
    }

    [[nodiscard]] Triple normal(Triple place) const {
        return trilinear(place,
                         [&](int x, int y, int z) {
                             const auto slope = [&](int dx, int dy, int dz) {
                                 return std::clamp(
                                     at(x - dx, y - dy, z - dz).coral - at(x + dx, y + dy, z + dz).coral,
                                     -0.3175, 0.3175);
                             };
                             return Triple{slope(1, 0, 0), slope(0, 1, 0), slope(0, 0, 1)};
                         })
            .unit();
    }

private:
    // It grows fastest at these.
    static constexpr double feed = 0.05;
    static constexpr double kill = 0.058;
    struct Cell {
        double food = 0, coral = 0;
    };

    static void for_each_cell(const auto& visit) {
        for (int i = 0; i < side * side * side; ++i) visit(i % side, i / side % side, i / side / side);
    }

    [[nodiscard]] Cell at(int x, int y, int z) const {
        const auto within = [](int index) { return std::clamp(index, 0, side - 1); };
        return cells_[(within(z) * side + within(y)) * side + within(x)];
    }

    static Triple trilinear(Triple place, const auto& value) {
        const Triple cell = (place + Triple{1, 1, 1}) * (side / 2.0) - Triple{0.5, 0.5, 0.5};
        Triple sum;
        for (int corner = 0; corner < 8; ++corner) {
            const int x = static_cast<int>(std::floor(cell.x)) + corner % 2;
            const int y = static_cast<int>(std::floor(cell.y)) + corner / 2 % 2;
            const int z = static_cast<int>(std::floor(cell.z)) + corner / 4;
            sum = sum + value(x, y, z) * ((1 - std::abs(cell.x - x)) * (1 - std::abs(cell.y - y)) *
                                          (1 - std::abs(cell.z - z)));
        }
        return sum;
    }

    std::vector<Cell> cells_;
};

constexpr double core_radius = 0.64;
constexpr Triple ember{1, 0.3, 0.05};

Triple lit_coral(Triple place, Triple normal, Triple direction, Triple key_light) {
    const double height = std::clamp((place.length() - core_radius) / (0.88 - core_radius), 0.0, 1.0);
    const double key =
        std::max(dot(normal, key_light), 0.0) * std::clamp(0.7 + dot(place, key_light), 0.1, 1.0);
    const double gloss = std::pow(std::max(12 * dot(normal, (key_light - direction).unit()) - 11, 0.0), 3);
    const Triple day = mix(Triple{0.01, 0.1, 0.35}, {0.03, 0.6, 0.7}, height * height) * (0.1 + key) +
                       Triple{1, 1, 1} * (0.6 * key * gloss) +
                       Triple{0.1, 0.2, 0.45} * std::pow(1 - std::abs(dot(normal, direction)), 3);
    return day * (height * height) +
           ember * (1.3 * std::pow(1.02 - height, 2) * (0.6 - 0.55 * height * dot(normal, place.unit())));
}

Triple light_along(const Coral& coral, Triple eye, Triple direction, Triple key_light) {
    const double middle = -dot(eye, direction);
    const double miss = (eye + direction * middle).length();
    const auto half_chord = [&](double radius) {
        return std::sqrt(std::max(radius * radius - miss * miss, 0.0));
    };
    const double end = miss < core_radius ? middle - half_chord(core_radius) : middle + half_chord(0.93);
    constexpr double stride = 2.5 / Coral::side;
    for (double along = middle - half_chord(0.93), before = -0.22; along < end; along += stride) {
        const double after = coral.density(eye + direction * (along + stride));
        if (after >= 0) {
            along += stride * before / (before - after);
            const Triple place = eye + direction * along;
            if (along >= end) break;
            return lit_coral(place, coral.normal(place), direction, key_light);
        }
        before = after;
    }
    if (miss < core_radius)
        return ember * 0.9 + Triple{0.6, 0.5, 0.2} * (1 - std::pow(miss / core_radius, 2));
    const double halo = 1 / (1 + std::pow(miss, 4));
    return Triple{0.001, 0.002, 0.006} + Triple{0.004, 0.014, 0.04} * halo +
           ember * (0.05 * std::pow(halo, 4));
}

Pixels marched(const Coral& coral, Size size, double seconds) {
    const double yaw = 0.2 * seconds;
    const double pitch = 0.3;
    const Triple right{std::cos(yaw), 0, std::sin(yaw)};
    const Triple level{-std::sin(yaw), 0, std::cos(yaw)};
    const Triple back = level * std::cos(pitch) + Triple{0, std::sin(pitch), 0};
    const Triple up = level * -std::sin(pitch) + Triple{0, std::cos(pitch), 0};
    return make_pixels(size, [&](int x, int y) {
        const Triple ray =
            right * (x + 0.5 - size.width / 2.0) - up * (y + 0.5 - size.height / 2.0) - back * size.height;
        const Triple light =
            light_along(coral, back * 2.25, ray.unit(), right * -0.48 + up * 0.64 + back * 0.6);
        const auto shown = [](double value) { return to_byte(255 * std::sqrt(value)); };
        return Rgba{shown(light.x), shown(light.y), shown(light.z), 255};
    });
}

TEST(Volume, MarchesThroughTheNewestStepOfTheSimulation) {
    const Size size{97, 80};
    Coral coral(7);
    coral.simulate(64, 0);
    coral.simulate(16, 0);
    const Pixels stale = marched(coral, size, 1 / 60.0);
    coral.simulate(16, 1 / 60.0);
    const Pixels expected = marched(coral, size, 1 / 60.0);
    // A ray that grazes the coral may hit or miss it by a rounding error.
    constexpr int tolerance = 4;
    constexpr std::size_t grazing_rays = 30;
    ASSERT_FALSE(looks_like(stale, expected, tolerance, 4 * grazing_rays)) << "a stale volume would pass";
    for (const Configuration& config : configurations()) {
        const Pixels shown = render(
            config, {"--scene", "volume", "--size", size_text(size), "--frames", "2", "--set", "side=24",
                     "--set", "steps=16", "--set", "seed=7", "--set", "feed=0.05", "--set", "kill=0.058"});
        EXPECT_TRUE(looks_like(shown, expected, tolerance, grazing_rays)) << config.name;
    }
}

}  // namespace
}  // namespace clgl::test
