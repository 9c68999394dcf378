// clgl compare: how two pictures differ.
#include <fmt/core.h>

#include <clgl/error.hpp>
#include <cmath>
#include <future>
#include <memory>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "difference.hpp"
#include "picture_file.hpp"
#include "results.hpp"

namespace clgl {
namespace {

struct CompareOptions {
    std::string first;
    std::string second;
    int tolerance = 0;
    int max_differing = 0;
    std::filesystem::path diff;
};

int compare_files(const CompareOptions& options) {
    declare_files({options.first, options.second}, {{"--diff", options.diff, ".png"}});
    auto loading =
        std::async(std::launch::async, [&] { return load_picture(options.second, Colours::stored); });
    const Pixels a = load_picture(options.first, Colours::stored);
    const Pixels b = loading.get();

    const Difference difference = compare_pixels(a, b, options.tolerance);
    save_result(options.diff, [&] { return encode_png(difference_picture(a, b, options.tolerance)); });
    print_out("size              {}x{}\n", a.size.width, a.size.height);
    print_out("maximum error     {} of 255\n", difference.max_error);
    print_out("differing pixels  {} of {} (tolerance {})\n", difference.differing_pixels, a.size.pixels(),
              options.tolerance);
    print_out("PSNR              {}\n",
              std::isinf(difference.psnr_db) ? "infinite" : fmt::format("{:.2f} dB", difference.psnr_db));
    return std::cmp_less_equal(difference.differing_pixels, options.max_differing)
               ? 0
               : static_cast<int>(Fault::failed);
}

}  // namespace

Action define_compare(CLI::App& command) {
    const auto options = std::make_shared<CompareOptions>();
    command.add_option("A", options->first, fmt::format("A {} picture", picture_formats))
        ->required()
        ->type_name("FILE");
    command.add_option("B", options->second, "The picture to compare it with")->required()->type_name("FILE");
    command
        .add_option("--tolerance", options->tolerance,
                    "The largest error in a channel that still counts as equal")
        ->check(CLI::Range(0, 255));
    command.add_option("--max-differing", options->max_differing, "So many pixels may differ in a match")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""))
        ->type_name("N");
    command.add_option("--diff", options->diff, "Write a PNG with the differing pixels in red and yellow")
        ->type_name("FILE.png");
    command.footer("Exit status: 0 they match, 1 they differ, 2 bad arguments or an unreadable picture.");
    return [options] { return compare_files(*options); };
}

}  // namespace clgl
