// The light that leaves the hall's surfaces, with no upper limit. The host defines FLOOR, STONE or LANTERN.

uniform vec3 eye;
in vec3 place, normal;
out vec4 colour;

const vec3 sun = vec3(1.0, SUN_RISE, SUN_AHEAD);
const vec3 flame = vec3(1.0, 0.42, 0.12);

vec3 tint(vec2 pane) {
    float hue = glass(pane.x, pane.y);
    return vec3(glass_red(hue), glass_green(hue), glass_blue(hue));
}

/// 0 on lines of `width` at the whole numbers, and 1 between. Far away, they blur to their mean.
float between_lines(vec2 cell, float width) {
    vec2 pixel = fwidth(cell) + 1e-4;
    vec2 clear = clamp((0.5 - abs(fract(cell) - 0.5) - width) / pixel + 0.5, 0.0, 1.0);
    clear = mix(clear, vec2(1.0 - 2.0 * width), min(2.0 * pixel, 1.0));
    return clear.x * clear.y;
}

/// What comes through the windows from `direction`.
vec3 daylight(vec3 direction, float sharpness) {
    vec2 pane = place.yz + direction.yz * (HALF_WIDTH - place.x) / max(direction.x, 1e-3);
    return window(pane.x, pane.y, sharpness) * tint(pane);
}

/// From the nearest lantern, and from all that the sun has lit nearby.
vec3 indoor_light(vec3 facing) {
    vec3 lantern = vec3(-place.x, 4.4 - place.y, (0.5 - wrapped(place.z / BAY)) * BAY);
    float nearness = inversesqrt(dot(lantern, lantern));
    float day = within_0_1(1.6 - 4.5 * abs(wrapped(place.z / (12.0 * BAY) + 0.23) - 0.5));
    vec3 bounced = mix(vec3(0.5, 0.36, 0.3), vec3(0.16, 0.2, 0.42), within_0_1(place.y * 0.16));
    return flame * (0.22 * max(dot(facing, lantern), 0.0) * nearness * nearness * nearness) +
           (0.012 + 0.6 * day * day) * bounced * (0.6 + 0.25 * facing.x - 0.3 * facing.z);
}

void main() {
    vec3 seen = place - eye;
    float away = length(seen);
#if defined(LANTERN)
    vec3 light = flame * (0.5 + 2.5 * max(-dot(normal, seen) / away, 0.0));
#elif defined(FLOOR)
    vec2 tile = vec2(place.x + place.z, place.x - place.z) * (2.0 / BAY);
    vec2 wave = clamp((abs(fract(tile * 0.5) - 0.5) - 0.25) / (0.5 * fwidth(tile)), -1.0, 1.0);
    vec3 marble = mix(vec3(0.1, 0.1, 0.13), vec3(0.5, 0.46, 0.4), 0.5 + 0.5 * wave.x * wave.y);
    vec3 light = marble * (indoor_light(vec3(0.0, 1.0, 0.0)) + 9.0 * daylight(sun, 14.0));
    // It is polished, and mirrors the windows best at a grazing angle.
    float grazing = 1.0 + seen.y / away;
    light += (0.1 + 2.0 * grazing * grazing * grazing * grazing) * within_0_1(8.0 * seen.x / away - 1.3) *
             daylight(seen * vec3(1.0, -1.0, 1.0), 4.0);
#else
    vec3 facing = normalize(normal);
    float course = place.y * 2.0 + (place.y > 5.0 ? (HALF_WIDTH - abs(place.x)) * 1.5 : 0.0);
    bool is_window_wall = place.x > HALF_WIDTH - 0.01;
    vec2 block = is_window_wall && window(place.y, place.z, 1.0) > 0.45
                     ? vec2(place.z * 2.5 + place.y * 1.6, place.z * 2.5 - place.y * 1.6)
                     : vec2(place.z + 0.5 * floor(course), course);
    float joints = between_lines(block, 0.03);
    vec3 stone = vec3(0.5, 0.45, 0.4) * (0.55 + 0.45 * joints);
    vec3 through = daylight(is_window_wall ? vec3(1.0, 0.0, 0.0) : sun, is_window_wall ? 300.0 / away : 14.0);
    vec3 light = stone * indoor_light(facing) + through * (is_window_wall ? 5.0 * joints * joints * joints : 4.0 * max(dot(facing, sun), 0.0));
#endif
    // The far end is lost in the dark.
    float clear = within_0_1(1.25 - away / 48.0);
    colour = vec4(light * clear * clear, 1.0);
}
