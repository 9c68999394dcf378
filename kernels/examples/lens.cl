// Reads the picture: a magnifying glass wanders over it, until the mouse takes over.
//   clgl --kernel lens.cl --image photo.jpg

// Swings smoothly between -1 and 1, once in each unit of `phase`.
float swing(float phase) {
    const float ramp = fabs(phase - floor(phase) - 0.5f) * 2;
    return ramp * ramp * (6 - 4 * ramp) - 1;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float2 size = convert_float2(frame.size);
    const float2 wander = size * (0.5f + 0.3f * (float2)(swing(frame.time / 13 + 0.2f), swing(frame.time / 9 + 0.3f)));
    const float2 centre = frame.mouse.x + frame.mouse.y > 0 ? frame.mouse : wander;

    // `edge` is 0 in the middle of the glass and 1 on its rim.
    const float2 offset = convert_float2(pixel) + 0.5f - centre;
    const float edge = (offset.x * offset.x + offset.y * offset.y) / (0.06f * size.y * size.y);
    const float2 seen = centre + offset * (edge < 1 ? 0.45f + 0.55f * edge * edge * edge : 1);

    // The picture covers the frame, and keeps its shape.
    const float2 picture = convert_float2(input.size);
    const float scale = min(picture.x / size.x, picture.y / size.y);
    const float4 colour = input_at(input, convert_int2((seen - size / 2) * scale + picture / 2));

    const float rim = max(1 - fabs(edge - 1) * 30, 0.0f);
    return colour + (1 - colour) * rim;
}
