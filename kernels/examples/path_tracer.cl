// Keeps state: each frame traces one more path of light through every pixel, and the noise averages away.
// Drag to look from elsewhere.
//   clgl --kernel path_tracer.cl --set aperture=0.2

#pragma clgl parameter float aperture = 0.1 in 0..0.4  // blurs what is out of focus
#pragma clgl parameter float roughness = 0.12 in 0..1   // of the gold
#pragma clgl parameter int bounces = 6 in 1..12
#pragma clgl parameter float exposure = 1 in 0.1..4

enum { MATTE, METAL, GLASS, LAMP };
typedef struct {
    float x, z, radius;  // It lies on the floor.
    int material;
    float red, green, blue;
} Ball;

#define BALLS 8
constant Ball balls[BALLS] = {
    {0.0f, 0.0f, 1.0f, GLASS, 0.96f, 0.99f, 0.99f},  {2.15f, -0.8f, 1.0f, METAL, 1.0f, 0.72f, 0.3f},
    {-2.15f, -0.7f, 1.0f, MATTE, 0.75f, 0.07f, 0.05f}, {-1.2f, 1.5f, 0.4f, METAL, 0.9f, 0.92f, 0.95f},
    {1.35f, 1.5f, 0.45f, MATTE, 0.03f, 0.35f, 0.55f},  {0.2f, 2.2f, 0.25f, LAMP, 4.0f, 1.6f, 0.4f},
    {-3.0f, 1.1f, 0.3f, LAMP, 0.5f, 2.0f, 4.0f},        {2.7f, 1.3f, 0.3f, GLASS, 0.55f, 0.95f, 0.6f}};

// In 0..1.
float random(uint* seed) {
    uint bits = *seed += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return (bits >> 8) / 16777216.0f;
}

float3 random_direction(uint* seed) {
    const float height = 2 * random(seed) - 1, angle = 2 * M_PI_F * random(seed);
    const float across = sqrt(1 - height * height);
    return (float3)(across * cos(angle), height, across * sin(angle));
}

// Dusk, and a large warm light behind the viewer's left shoulder. SUN_EDGE is the cosine of its radius.
#define SUN (float3)(-0.64f, 0.6f, 0.48f)
#define SUN_EDGE 0.96f
float3 sky(float3 direction) {
    const float3 dusk = mix((float3)(0.3f, 0.15f, 0.16f), (float3)(0.02f, 0.05f, 0.14f), sqrt(clamp(3 * direction.y, 0.0f, 1.0f)));
    return dot(direction, SUN) > SUN_EDGE ? (float3)(11.0f, 9.5f, 7.5f) : dusk;
}

float3 trace(float3 origin, float3 direction, Frame frame, uint* seed) {
    float3 filter = 1;  // How much of the light from here on reaches the eye.
    for (int bounce = 0; bounce <= frame.bounces; ++bounce) {
        float nearest = direction.y < 0 ? -origin.y / direction.y : 1e9f;
        int hit = -1;
        for (int i = 0; i < BALLS; ++i) {
            const float3 offset = (float3)(balls[i].x, balls[i].radius, balls[i].z) - origin;
            const float along = dot(offset, direction);
            const float square = along * along - dot(offset, offset) + balls[i].radius * balls[i].radius;
            if (square <= 0) continue;
            const float half_chord = sqrt(square);
            const float reach = along - half_chord > 0.002f ? along - half_chord : along + half_chord;
            if (reach > 0.002f && reach < nearest) nearest = reach, hit = i;
        }
        // Far away, the floor fades into the sky.
        if (hit < 0 && nearest > 12 + 30 * random(seed)) return filter * sky(direction);
        origin += nearest * direction;

        float3 normal = (float3)(0, 1, 0);
        float3 colour = (((int)floor(origin.x) + (int)floor(origin.z)) & 1) != 0 ? 0.5f : 0.1f;
        int material = MATTE;
        if (hit >= 0) {
            const Ball ball = balls[hit];
            normal = normalize(origin - (float3)(ball.x, ball.radius, ball.z));
            colour = (float3)(ball.red, ball.green, ball.blue);
            material = ball.material;
        }
        if (material == LAMP) return filter * colour;

        const bool is_inside = dot(direction, normal) > 0;
        if (is_inside) normal = -normal;
        const float facing = -dot(direction, normal), grazing = 1 - facing;
        const float3 mirrored = direction + 2 * facing * normal;
        const float ratio = is_inside ? 1.5f : 1 / 1.5f;
        const float refracted = 1 - ratio * ratio * (1 - facing * facing);  // The cosine, squared.
        if (material == METAL) {
            direction = normalize(mirrored + 0.99f * (hit == 1 ? frame.roughness : 0) * random_direction(seed));
        } else if (refracted < 0 || random(seed) < 0.04f + 0.96f * grazing * grazing * grazing * grazing * grazing) {
            direction = mirrored;  // Varnish and glass reflect most at a grazing angle (Schlick).
            colour = 1;
        } else if (material == GLASS) {
            direction = ratio * direction + (ratio * facing - sqrt(refracted)) * normal;
        } else {
            // Half of the paths aim at the light, which few would find by chance. Weights undo that bias.
            const float3 anywhere = random_direction(seed);
            const float height = dot(anywhere, SUN), cosine = mix(SUN_EDGE, 1.0f, 0.5f + 0.5f * height);
            const float3 sunward = cosine * SUN + sqrt(max(1 - cosine * cosine, 0.0f)) * normalize(anywhere - height * SUN);
            direction = random(seed) < 0.5f ? sunward : normalize(normal + 0.999f * anywhere);
            const float density = dot(direction, normal) / M_PI_F;
            if (density <= 0) return 0;
            colour *= 2 * density / (density + (dot(direction, SUN) > SUN_EDGE ? 1 / (2 * M_PI_F * (1 - SUN_EDGE)) : 0));
        }
        filter *= colour;
    }
    return 0;
}

// The state is the sum of the light in xyz, and the number of paths in w. Pixel (0, 0) keeps something else:
// the view, as its turn, its rise and a digest of the parameters, so that a change can start the sums again.
float4 next_state(int2 pixel, Frame frame, Input input) {
    const float2 size = convert_float2(frame.size);
    const float4 old_view = state_at(input, (int2)(0, 0));
    const float2 look = frame.buttons != 0 ? frame.mouse / size - 0.5f : old_view.xy;
    const float4 view = (float4)(look, frame.aperture + 7 * frame.roughness, frame.bounces);
    if (pixel.x == 0 && pixel.y == 0) return view;

    const float turn = -6 * look.x, rise = clamp(0.24f + look.y, 0.0f, 1.2f), focus = 7.5f;
    const float3 back = (float3)(sin(turn) * cos(rise), sin(rise), cos(turn) * cos(rise));
    const float3 right = (float3)(cos(turn), 0, -sin(turn)), up = cross(back, right);
    const float3 centre = (float3)(0, 0.7f, 0) + 0.5f * back;

    uint seed = pixel.y * frame.size.x + pixel.x;
    seed = as_uint(random(&seed)) * 0x2C1B3C6Du + frame.index * 0x297A2D39u;
    const float2 place = (convert_float2(pixel) + (float2)(random(&seed), random(&seed)) - size / 2) / size.y;
    const float3 lens = frame.aperture * random_direction(&seed);
    const float3 eye = centre + focus * back + lens.x * right + lens.y * up;
    const float3 target = centre + 4.3f * (place.x * right - place.y * up);

    const float4 path = (float4)(trace(eye, normalize(target - eye), frame, &seed), 1);
    return all(view == old_view) ? state_at(input, pixel) + path : path;
}

float4 shade(int2 pixel, Frame frame, Input input) {
    const float4 sum = state_at(input, pixel.x == 0 && pixel.y == 0 ? (int2)(1, 0) : pixel);
    const float3 light = frame.exposure * sum.xyz / sum.w;
    // Bright light rolls off towards white, and the root stands in for the screen's gamma.
    return (float4)(sqrt(1 - exp(-1.3f * light)), 1);
}
