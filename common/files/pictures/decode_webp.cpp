#include <libexif/exif-utils.h>
#include <webp/demux.h>

#include <memory>

#include "decoders.hpp"
#include "orientation.hpp"

namespace clgl {
namespace {

std::string_view webp_chunk(const WebPDemuxer* file, const char* type) {
    WebPChunkIterator found{};
    if (WebPDemuxGetChunk(file, type, 1, &found) == 0) return {};
    const std::string_view data(reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return data;
}

}  // namespace

StoredPicture decode_webp(std::string_view bytes) {
    const WebPData data{unsigned_bytes(bytes), bytes.size()};
    if (exif_get_long(data.bytes + 4, EXIF_BYTE_ORDER_INTEL) > data.size - 8) throw truncated_picture("WebP");
    Size size;
    if (WebPGetInfo(data.bytes, data.size, &size.width, &size.height) == 0)
        throw damaged_picture("WebP", "bad header");
    check_pixel_limit(size.width, size.height);

    // To this decoder a still picture is an animation of one frame.
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::uint8_t* rgba = nullptr;
    if (int time = 0; !decoder || WebPAnimDecoderGetNext(decoder.get(), &rgba, &time) == 0)
        throw damaged_picture("WebP", "bad data");
    const WebPDemuxer* file = WebPAnimDecoderGetDemuxer(decoder.get());
    return {.pixels = {size, {rgba, rgba + size.pixels() * 4}},
            .icc_profile = std::string(webp_chunk(file, "ICCP")),
            .orientation = exif_orientation(webp_chunk(file, "EXIF"))};
}

}  // namespace clgl
