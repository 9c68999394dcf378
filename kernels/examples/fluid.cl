// Keeps state: warm dye rises and cold dye sinks, in a fluid that each frame carries on from the last.
// Hold the left button to pour warm dye, and the right one for cold. R starts again.
//   clgl --kernel fluid.cl --set buoyancy=2

#pragma clgl parameter float buoyancy = 1 in 0..3  // how hard the dye pushes
#pragma clgl parameter float fade = 0.15 in 0..2   // the percentage of dye lost in a frame
#pragma clgl parameter int jets = 3 in 0..6        // at the top, and as many at the bottom

// The state: xy is the velocity in cells a frame, z the pressure, and w the dye, from -1 (cold) to 1 (warm).
// A cell is several pixels wide, so that pressure crosses the frame in the same time at any size.
int cell_side(Frame frame) { return max(frame.size.y / 120, 1); }

float4 state_between(Input input, float2 place) {
    const float2 whole = floor(place), part = place - whole;
    const int2 corner = convert_int2(whole);
    return mix(mix(state_at(input, corner), state_at(input, corner + (int2)(1, 0)), part.x),
               mix(state_at(input, corner + (int2)(0, 1)), state_at(input, corner + 1), part.x), part.y);
}

// Within `radius` of the nozzle, the fluid takes on its velocity and dye.
float4 pour(float4 state, float2 offset, float radius, float2 velocity, float dye) {
    const float share = max(1 - dot(offset, offset) / (radius * radius), 0.0f);
    return mix(state, (float4)(velocity, state.z, dye), share * share);
}

// Swings smoothly between -1 and 1, once in each unit of `phase`.
float swing(float phase) {
    const float ramp = fabs(phase - floor(phase) - 0.5f) * 2;
    return ramp * ramp * (6 - 4 * ramp) - 1;
}

float4 next_state(int2 pixel, Frame frame, Input input) {
    const int cell = cell_side(frame);
    const float2 here = convert_float2(pixel), size = convert_float2(frame.size);

    // What is here now was a little way upstream a frame ago.
    const float2 upstream = here - state_at(input, pixel).xy * cell;
    float4 state = state_between(input, upstream);
    const int2 near = convert_int2(upstream + 0.5f);
    const float4 left = state_at(input, near - (int2)(cell, 0)), right = state_at(input, near + (int2)(cell, 0));
    const float4 up = state_at(input, near - (int2)(0, cell)), down = state_at(input, near + (int2)(0, cell));
    const float4 mean = (left + right + up + down) / 4;

    // Pressure builds where the flow converges, and pushes it apart again.
    state.z = 0.999f * mix(state.z, mean.z, 0.9f) - 0.3f * (right.x - left.x + down.y - up.y);
    state.xy = 0.999f * mix(state.xy, mean.xy, 0.03f) - 0.3f * (float2)(right.z - left.z, down.z - up.z);
    state.y -= 0.005f * frame.buoyancy * state.w;
    state.xy = clamp(state.xy, -0.9f, 0.9f);
    state.w *= 1 - frame.fade / 100;

    // Jets stand in turn at the bottom and at the top. Only the nearest can reach this pixel.
    const float spacing = size.x / max(2 * frame.jets, 1), jet = floor(here.x / spacing);
    const float warmth = ((int)jet & 1) != 0 ? -1.0f : 1.0f;
    const float2 nozzle = (float2)((jet + 0.5f) * spacing, (0.5f + 0.42f * warmth) * size.y);
    const float2 aim = (float2)(0.3f * swing(frame.time * (0.23f + 0.05f * jet) + 0.37f * jet), -0.55f * warmth);
    if (frame.jets > 0) state = pour(state, here - nozzle, 0.04f * size.y, aim, warmth);
    if (frame.buttons != 0) {
        const float poured = (frame.buttons & 1) != 0 ? 1.0f : -1.0f;
        state = pour(state, here - frame.mouse, 0.05f * size.y, (float2)(0, -0.5f * poured), poured);
    }

    // Nothing flows through the walls.
    if (pixel.x < cell || pixel.x >= frame.size.x - cell) state.x = 0;
    if (pixel.y < cell || pixel.y >= frame.size.y - cell) state.y = 0;
    return state;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float dye = state_at(input, pixel).w;
    // Lit from the top left, as if the dye had a thickness.
    const float slope = fabs(state_at(input, pixel + 1).w) - fabs(state_at(input, pixel - 1).w);
    const float amount = fabs(dye) * clamp(1 + slope * frame.size.y / 150, 0.5f, 2.0f);
    const float3 tint = dye > 0 ? (float3)(6.0f, 0.5f + 2 * amount, 0.35f) : (float3)(0.2f, 1.0f + 2 * amount, 4.5f);
    const float3 light = tint * amount + amount * amount * amount * amount + (float3)(0.015f, 0.015f, 0.04f);
    return (float4)(1.25f * light / (1 + light), 1);
}
