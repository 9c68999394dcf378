// Lets one kernel serve every strategy and device. clgl::Program puts it in front of each source, with
//   PICTURES_ARE_IMAGES  1 if a shared picture is an image, 0 if it is a buffer of 0xAARRGGBB
//   LANES                the pixels that one work-item does, side by side: 1, or 16 on a CPU
//
// A plain kernel does one pixel:                A wide one does LANES of them:
//   int2 pixel = this_pixel();                    floatN x = to_floatN(lane_x());
//   put_pixel(out, size, pixel, rgba);            put_rgb(out, size, red, green, blue);
//
// A source that names this_pixel, put_pixel or get_pixel is always built with one lane.
// The range may reach past the picture; the put_ functions drop what lies outside.

#if LANES == 1
typedef float floatN;
typedef int intN;
typedef uint uintN;
#define to_floatN(value) ((float)(value))
#define to_intN(value) ((int)(value))
#define as_floatN as_float
#define as_intN as_int
#define as_uintN as_uint
#define load_lanes(pointer) (*(pointer))
#define store_lanes(value, pointer) (*(pointer) = (value))
#define LANE_INDEX 0
#define COUNT(truth) (truth)
#else
// Clang warns that wide vectors change the calling convention, which matters only across binaries.
#pragma clang diagnostic ignored "-Wpsabi"
typedef float16 floatN;
typedef int16 intN;
typedef uint16 uintN;
#define to_floatN convert_float16
#define to_intN convert_int16
#define as_floatN as_float16
#define as_intN as_int16
#define as_uintN as_uint16
#define load_lanes(pointer) vload16(0, pointer)
#define store_lanes(value, pointer) vstore16(value, 0, pointer)
#define LANE_INDEX (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define COUNT(truth) (-(truth))  // 1 where a comparison held: for vectors, true is -1.
#endif

// PoCL leaves a built-in such as sqrt() as a call, which ends all vectorising, unless told to flatten.
#define INLINE static inline __attribute__((always_inline, flatten))
#define CLAMP(value, low, high) ((value) > (low) ? ((value) < (high) ? (value) : (high)) : (low))

/// The leftmost of this work-item's pixels.
INLINE int2 lane_origin(void) { return (int2)((int)get_global_id(0) * LANES, (int)get_global_id(1)); }
INLINE intN lane_x(void) { return (int)get_global_id(0) * LANES + LANE_INDEX; }
INLINE int lane_y(void) { return (int)get_global_id(1); }
INLINE bool is_outside(int2 size) { return (int)get_global_id(0) * LANES >= size.x || lane_y() >= size.y; }

/// Whether a comparison held in any lane. Folding halves is several times as fast as any() on a CPU.
INLINE bool any_lane(intN truth) {
#if LANES == 1
    return truth;
#else
    const long4 half_width = as_long4(truth.lo | truth.hi);
    const long2 quarter = half_width.lo | half_width.hi;
    return (quarter.x | quarter.y) != 0;
#endif
}

/// Pixels in a row of a buffer picture, as clgl::row_stride.
INLINE int row_stride(int width) { return (width + 15) & ~15; }

// By hand, because CPU drivers turn clamp() and convert_uchar4_sat_rte() into calls. NaN becomes 0.
#define TO_BYTE(type, to_int, value) \
    to_int(((value) > 0.0f ? ((value) < 1.0f ? (value) : (type)1.0f) : (type)0.0f) * 255.0f + 0.5f)
INLINE intN to_bytes(floatN value) { return TO_BYTE(floatN, to_intN, value); }
INLINE uintN pack_rgb(intN red, intN green, intN blue) { return as_uintN(red << 16 | green << 8 | blue) | 0xFF000000u; }

/// Between RGBA in 0..1 and 0xAARRGGBB.
INLINE uint pack_pixel(float4 rgba) {
    return TO_BYTE(float, (uint), rgba.w) << 24 | TO_BYTE(float, (uint), rgba.x) << 16 |
           TO_BYTE(float, (uint), rgba.y) << 8 | TO_BYTE(float, (uint), rgba.z);
}
INLINE float4 unpack_pixel(uint argb) {
    const float scale = 1.0f / 255;
    return (float4)((argb >> 16 & 255) * scale, (argb >> 8 & 255) * scale, (argb & 255) * scale, (argb >> 24) * scale);
}

// For each kind of picture:
//   clgl_put, clgl_get      put_pixel and get_pixel, for this file's own use at any width
//   put_packed, get_packed  LANES pixels as 0xAARRGGBB. put_packed writes this work-item's own.
//                           get_packed starts anywhere inside; lanes past the right edge are undefined,
//                           and must not pass row_stride.
#if PICTURES_ARE_IMAGES

#define OutPicture write_only image2d_t
#define InPicture read_only image2d_t

INLINE void clgl_put(OutPicture out, int2 size, int2 pixel, float4 rgba) {
    if (pixel.x < size.x && pixel.y < size.y) write_imagef(out, pixel, rgba);
}
INLINE float4 clgl_get(InPicture in, int2 size, int2 pixel) {
    const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    return read_imagef(in, nearest, pixel);
}
INLINE void put_packed(OutPicture out, int2 size, uintN argb) {
    uint each[LANES];
    store_lanes(argb, each);
    for (int i = 0; i < LANES; ++i) clgl_put(out, size, lane_origin() + (int2)(i, 0), unpack_pixel(each[i]));
}
INLINE uintN get_packed(InPicture in, int2 size, int2 pixel) {
    uint each[LANES];
    for (int i = 0; i < LANES; ++i) each[i] = pack_pixel(clgl_get(in, size, pixel + (int2)(i, 0)));
    return load_lanes(each);
}

#else

#define OutPicture global uint* restrict
#define InPicture global const uint* restrict

INLINE void clgl_put(OutPicture out, int2 size, int2 pixel, float4 rgba) {
    if (pixel.x < size.x && pixel.y < size.y) out[(size_t)pixel.y * row_stride(size.x) + pixel.x] = pack_pixel(rgba);
}
INLINE float4 clgl_get(InPicture in, int2 size, int2 pixel) {
    return unpack_pixel(in[(size_t)pixel.y * row_stride(size.x) + pixel.x]);
}
INLINE void put_packed(OutPicture out, int2 size, uintN argb) {
    if (!is_outside(size)) ((global uintN*)(out + get_global_id(1) * row_stride(size.x)))[get_global_id(0)] = argb;
}
INLINE uintN get_packed(InPicture in, int2 size, int2 pixel) {
    return load_lanes(in + (size_t)pixel.y * row_stride(size.x) + pixel.x);
}

#endif

#if LANES == 1
INLINE int2 this_pixel(void) { return lane_origin(); }
/// One pixel as RGBA in 0..1. get_pixel must stay inside the picture.
INLINE void put_pixel(OutPicture out, int2 size, int2 pixel, float4 rgba) { clgl_put(out, size, pixel, rgba); }
INLINE float4 get_pixel(InPicture in, int2 size, int2 pixel) { return clgl_get(in, size, pixel); }
#else
// Program cannot see them in an included header, where they would do one pixel in 16.
#define CLGL_NOT_WIDE __attribute__((unavailable("it does one pixel, so build this program without .wide")))
CLGL_NOT_WIDE int2 this_pixel(void);
CLGL_NOT_WIDE void put_pixel(OutPicture out, int2 size, int2 pixel, float4 rgba);
CLGL_NOT_WIDE float4 get_pixel(InPicture in, int2 size, int2 pixel);
#endif

/// Writes this work-item's pixels, opaque, from channels in 0..255.
INLINE void put_bytes(OutPicture out, int2 size, intN red, intN green, intN blue) {
#if PICTURES_ARE_IMAGES && LANES == 1
    clgl_put(out, size, lane_origin(), (float4)(red, green, blue, 255.0f) * (1.0f / 255));
#else
    put_packed(out, size, pack_rgb(red, green, blue));
#endif
}

/// The same from channels in 0..1.
INLINE void put_rgb(OutPicture out, int2 size, floatN red, floatN green, floatN blue) {
#if PICTURES_ARE_IMAGES && LANES == 1
    clgl_put(out, size, lane_origin(), (float4)(red, green, blue, 1.0f));
#else
    put_bytes(out, size, to_bytes(red), to_bytes(green), to_bytes(blue));
#endif
}
