#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// clang-format off: each needs the one before it.
#include <jerror.h>
#include <jpeglib.h>
// clang-format on

#include "decoders.hpp"
#include "orientation.hpp"

namespace clgl {
namespace {

/// libjpeg, with its errors as exceptions.
class JpegReader {
public:
    JpegReader() {
        jpeg.err = jpeg_std_error(&errors_);
        jpeg.client_data = this;
        errors_.error_exit = jump_back;
        // On these it would only warn, and make up the pixels. Its other warnings, such as for padding
        // between segments, cost none.
        errors_.emit_message = [](j_common_ptr common, int /*level*/) {
            for (const int code : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC})
                if (common->err->msg_code == code) jump_back(common);
        };
        call([this] { jpeg_create_decompress(&jpeg); });
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg); }

    /// A failure jumps out of `steps`, which must therefore hold nothing with a destructor.
    void call(const auto& steps) {
        if (setjmp(landing_) == 0) return steps();
        if (errors_.msg_code == JWRN_JPEG_EOF) throw truncated_picture("JPEG");
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg), message.data());
        throw damaged_picture("JPEG", message.data());
    }

    jpeg_decompress_struct jpeg{};

private:
    static void jump_back(j_common_ptr common) {
        std::longjmp(static_cast<JpegReader*>(common->client_data)->landing_, 1);
    }

    jpeg_error_mgr errors_{};
    std::jmp_buf landing_{};
};

}  // namespace

StoredPicture decode_jpeg(std::string_view bytes) {
    JpegReader reader;
    jpeg_decompress_struct& jpeg = reader.jpeg;
    StoredPicture picture;
    reader.call([&] {
        jpeg_mem_src(&jpeg, unsigned_bytes(bytes), static_cast<unsigned long>(bytes.size()));
        jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);  // EXIF
        jpeg_save_markers(&jpeg, JPEG_APP0 + 2, 0xFFFF);  // ICC
        jpeg_read_header(&jpeg, TRUE);
        JOCTET* profile = nullptr;
        if (unsigned length = 0; jpeg_read_icc_profile(&jpeg, &profile, &length) != 0)
            picture.icc_profile.assign(reinterpret_cast<const char*>(profile), length);
        std::free(profile);
    });
    for (const jpeg_marker_struct* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with("Exif") && picture.orientation == 1)
            picture.orientation = exif_orientation(data);
    }

    check_pixel_limit(jpeg.image_width, jpeg.image_height);
    Pixels& pixels = picture.pixels;
    pixels.size = {static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)};
    pixels.rgba.resize(pixels.size.pixels() * 4);
    picture.is_cmyk = jpeg.num_components == 4;
    jpeg.out_color_space = picture.is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    reader.call([&] {
        jpeg_start_decompress(&jpeg);
        while (jpeg.output_scanline < jpeg.output_height) {
            JSAMPROW row = &pixels.rgba[std::size_t{4} * jpeg.output_scanline * jpeg.output_width];
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_decompress(&jpeg);
    });
    return picture;
}

}  // namespace clgl
