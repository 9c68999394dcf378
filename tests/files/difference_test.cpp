#include "difference.hpp"

#include <cmath>

#include "samples.hpp"

namespace clgl::test {

TEST(Difference, AgreesWithThePlainDefinition) {
    std::mt19937 random(1);
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Pixels a =
            noise({1 + static_cast<int>(random() % 200), 1 + static_cast<int>(random() % 90)}, seed);
        Pixels b = a;
        for (unsigned change = 0; change < 1U << (seed % 16); ++change)
            b.rgba[random() % b.rgba.size()] = random();
        const int tolerance = static_cast<int>(random() % 100);

        const Pixels marked = difference_picture(a, b, tolerance);
        Difference expected;
        double squares = 0;
        for (std::size_t at = 0; at < a.rgba.size(); at += 4) {
            int worst = 0;
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const int error = std::abs(a.rgba[at + channel] - b.rgba[at + channel]);
                worst = std::max(worst, error);
                if (channel < 3) squares += error * error;
            }
            expected.max_error = std::max(expected.max_error, worst);
            if (worst > tolerance) ++expected.differing_pixels;
            ASSERT_EQ(marked.rgba[at] == 255, worst > tolerance);
        }
        const Difference found = compare_pixels(a, b, tolerance);
        EXPECT_EQ(found.max_error, expected.max_error);
        EXPECT_EQ(found.differing_pixels, expected.differing_pixels);
        EXPECT_FLOAT_EQ(found.psnr_db, 20 * std::log10(255 / std::sqrt(squares / 3 / a.size.pixels())));
    }
}

TEST(Difference, BlackAgainstWhiteDoesNotOverflow) {
    const Size size{512, 512};
    const Difference found = compare_pixels({size, std::vector<std::uint8_t>(size.pixels() * 4, 0)},
                                            {size, std::vector<std::uint8_t>(size.pixels() * 4, 255)});
    EXPECT_EQ(found.differing_pixels, size.pixels());
    EXPECT_DOUBLE_EQ(found.psnr_db, 0);
}

}  // namespace clgl::test
