// Marches each pixel's ray through the ball of coral, to where it is first dense enough, and lights that place.
// With MARCH 0, it draws only the backdrop.

uniform sampler3D coral, surface;
uniform float stride;  // Between samples. The ball's radius is 1.
flat in vec3 eye, key_light;
in vec3 ray;
out vec4 colour;

const float level = 0.22;  // The density at the coral's surface.
const float core = 0.64;   // The radius of the glowing ball inside, where rays end.
const float bound = 0.93;  // The coral stays within this radius.
const vec3 ember = vec3(1.0, 0.3, 0.05);

float density(vec3 place) { return textureLod(coral, place * 0.5 + 0.5, 0.0).r - level; }

vec3 lit(vec3 place, vec3 direction) {
    vec3 normal = normalize(textureLod(surface, place * 0.5 + 0.5, 0.0).xyz - 128.0 / 255.0 + 1e-5);
    float radius = length(place);
    // Daylight fades on its way in, and the core's glow on its way out.
    float height = clamp((radius - core) / (0.88 - core), 0.0, 1.0);
    float key = max(dot(normal, key_light), 0.0) * clamp(0.7 + dot(place, key_light), 0.1, 1.0);
    float rim = 1.0 - abs(dot(normal, direction));
    float gloss = max(dot(normal, normalize(key_light - direction)) * 12.0 - 11.0, 0.0);
    vec3 tint = mix(vec3(0.01, 0.1, 0.35), vec3(0.03, 0.6, 0.7), height * height);
    vec3 day = tint * (0.1 + key) + 0.6 * key * gloss * gloss * gloss + rim * rim * rim * vec3(0.1, 0.2, 0.45);
    float glow = (1.02 - height) * (1.02 - height) * (0.6 - 0.55 * height * dot(normal, place) / radius);
    return day * height * height + 1.3 * glow * ember;
}

void main() {
    vec3 direction = normalize(ray);
    float middle = -dot(eye, direction);          // How far along the ray it passes the centre...
    float miss = dot(eye, eye) - middle * middle;  // ...and the square of how closely.
    float halo = 1.0 / (1.0 + miss * miss);
    vec3 light = vec3(0.001, 0.002, 0.006) + halo * vec3(0.004, 0.014, 0.04) + halo * halo * halo * halo * 0.05 * ember;
#if MARCH
    float end = middle + sqrt(max(bound * bound - miss, 0.0));
    float along = 2.0 * middle - end;
    if (miss < core * core) end = middle - sqrt(core * core - miss);
    float before = -level, here = -level;
    while (here < 0.0 && along < end) {
        before = here;
        along += stride;
        here = density(eye + along * direction);
    }
    if (miss < core * core) light = ember * 0.9 + vec3(0.6, 0.5, 0.2) * (1.0 - miss / (core * core));
    if (here >= 0.0) along -= stride * here / (here - before);  // Between the last two samples.
    if (here >= 0.0 && along < end) light = lit(eye + along * direction, direction);
#endif
    colour = vec4(sqrt(light), 1.0);  // The root stands in for the screen's gamma.
}
