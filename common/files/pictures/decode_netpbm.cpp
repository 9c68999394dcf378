// PGM and PPM. stb_image reads only their binary forms, and ignores the maximum value.
#include <algorithm>
#include <charconv>

#include "decoders.hpp"

namespace clgl {
namespace {

struct NetpbmReader {
    std::string_view format;
    std::string_view rest;

    void skip_to(std::size_t place) {
        if (place >= rest.size()) throw truncated_picture(format);
        rest.remove_prefix(place);
    }

    int decimal() {
        constexpr std::string_view spaces = " \t\r\n\v\f";
        for (skip_to(rest.find_first_not_of(spaces)); rest[0] == '#'; skip_to(rest.find_first_not_of(spaces)))
            skip_to(rest.find_first_of("\r\n"));
        int value = -1;
        rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), value).ptr - rest.data());
        if (value < 0) throw damaged_picture(format, "a value is not a whole number from 0");
        return value;
    }
};

}  // namespace

StoredPicture decode_netpbm(std::string_view bytes) {
    const bool is_grey = bytes[1] == '2' || bytes[1] == '5';
    const bool is_text = bytes[1] < '4';
    NetpbmReader reader{is_grey ? "PGM" : "PPM", bytes.substr(2)};
    const Size size{reader.decimal(), reader.decimal()};
    const int white = reader.decimal();
    if (white < 1 || white > 65535)
        throw damaged_picture(reader.format, "the maximum is not from 1 to 65535");
    check_pixel_limit(size.width, size.height);

    const std::size_t sample_bytes = is_text || white < 256 ? 1 : 2;
    const std::size_t data_bytes = size.pixels() * (is_grey ? 1 : 3) * sample_bytes;
    if (reader.rest.size() <= data_bytes) throw truncated_picture(reader.format);
    // One space ends the header, but some programs on Windows write two.
    const bool has_crlf = reader.rest.starts_with("\r\n") && reader.rest.size() > data_bytes + 1;
    const unsigned char* data = unsigned_bytes(reader.rest) + (has_crlf ? 2 : 1);

    std::vector<std::uint8_t> levels(white + 1);
    for (int value = 0; value <= white; ++value)
        levels[value] = static_cast<std::uint8_t>((value * 255 + white / 2) / white);
    const auto next_sample = [&] {
        int value = is_text ? reader.decimal() : *data++;
        if (sample_bytes == 2) value = value << 8 | *data++;
        return levels[std::min(value, white)];
    };
    Pixels pixels{size, std::vector<std::uint8_t>(size.pixels() * 4, 255)};
    for (auto pixel = pixels.rgba.begin(); pixel != pixels.rgba.end(); pixel += 4) {
        pixel[0] = next_sample();
        pixel[1] = is_grey ? pixel[0] : next_sample();
        pixel[2] = is_grey ? pixel[0] : next_sample();
    }
    return {std::move(pixels)};
}

}  // namespace clgl
