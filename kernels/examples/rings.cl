// The smallest kind of kernel: a colour from a place and a time. Change a number, and save.
//   clgl --kernel rings.cl

float4 shade(int2 pixel, Frame frame, Input input) {
    // (0, 0) is the centre, and the frame is 1 high.
    const float2 place = convert_float2(2 * pixel - frame.size) / (2 * frame.size.y);
    const float2 source = (float2)(0.25f + 0.1f * sin(frame.time * 0.5f), 0);

    // Two sets of ripples, which cancel in some places and add up in others.
    const float wave = sin(60 * distance(place, source) - 4 * frame.time) +
                       sin(60 * distance(place, -source) - 4 * frame.time);
    const float light = wave * wave / 4;
    return (float4)(light * light, 0.05f + 0.8f * light, 0.15f + 0.85f * sqrt(light), 1);
}
