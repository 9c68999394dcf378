// Stands between pixels.h and a user's file, which defines shade(). The host defines
//   CLGL_PARAMETERS   the members of Frame that the file declares, and CLGL_VALUES, which reads them from `values`
//   CLGL_KEEPS_STATE  1 if the file defines next_state(). Otherwise, next_state and state_at are free names

typedef struct {
    int2 size;     // In pixels.
    int index;     // From 0.
    float time;    // In seconds.
    float2 mouse;  // In pixels from the top left.
    int buttons;   // The sum of 1 for the left, 2 for the right and 4 for the middle one.
    CLGL_PARAMETERS
} Frame;

typedef struct {
    int2 size;
    global const uint* rgba;
    int2 state_size;
    global const float4* state;
} Input;

/// The picture's RGBA in 0..1. Beyond its edges, the nearest pixel's.
INLINE float4 input_at(Input input, int2 pixel) {
    const int x = CLAMP(pixel.x, 0, input.size.x - 1);
    const int y = CLAMP(pixel.y, 0, input.size.y - 1);
    return unpack_pixel(input.rgba[y * input.size.x + x]).zyxw;
}

INLINE float4 shade(int2 pixel, Frame frame, Input input);

kernel void clgl_shade(OutPicture out, int2 size, int index, float time, float2 mouse, int buttons,
                       global const uint* restrict values, global const uint* restrict picture, int2 picture_size,
                       global const float4* restrict state) {
    if (is_outside(size)) return;
    const Frame frame = {size, index, time, mouse, buttons, CLGL_VALUES};
    const Input input = {picture_size, picture, size, state};
    put_pixel(out, size, this_pixel(), shade(this_pixel(), frame, input));
}

#if CLGL_KEEPS_STATE

/// What next_state returned: in next_state a frame ago, and in shade just now. Beyond the edges, the nearest pixel's.
INLINE float4 state_at(Input input, int2 pixel) {
    const int x = CLAMP(pixel.x, 0, input.state_size.x - 1);
    const int y = CLAMP(pixel.y, 0, input.state_size.y - 1);
    return input.state[y * input.state_size.x + x];
}

INLINE float4 next_state(int2 pixel, Frame frame, Input input);

kernel void clgl_next_state(global float4* restrict out, int2 size, int index, float time, float2 mouse, int buttons,
                            global const uint* restrict values, global const uint* restrict picture, int2 picture_size,
                            global const float4* restrict state) {
    if (is_outside(size)) return;
    const Frame frame = {size, index, time, mouse, buttons, CLGL_VALUES};
    const Input input = {picture_size, picture, size, state};
    out[this_pixel().y * size.x + this_pixel().x] = next_state(this_pixel(), frame, input);
}

#endif

// From here on, the names of pixels.h are the user's: its macros go, and the rest are stepped around.
#undef as_floatN
#undef as_intN
#undef as_uintN
#undef CLAMP
#undef COUNT
#undef INLINE
#undef InPicture
#undef LANE_INDEX
#undef LANES
#undef load_lanes
#undef OutPicture
#undef PICTURES_ARE_IMAGES
#undef store_lanes
#undef TO_BYTE
#undef to_floatN
#undef to_intN
#define any_lane any_lane_
#define floatN floatN_
#define get_packed get_packed_
#define get_pixel get_pixel_
#define intN intN_
#define is_outside is_outside_
#define lane_origin lane_origin_
#define lane_x lane_x_
#define lane_y lane_y_
#define pack_pixel pack_pixel_
#define pack_rgb pack_rgb_
#define put_bytes put_bytes_
#define put_packed put_packed_
#define put_pixel put_pixel_
#define put_rgb put_rgb_
#define row_stride row_stride_
#define this_pixel this_pixel_
#define to_bytes to_bytes_
#define uintN uintN_
#define unpack_pixel unpack_pixel_
