// A camera that circles the origin. Drag to turn it, and turn the wheel to come closer.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "gl_objects.hpp"
#include "scene.hpp"

namespace clgl {

struct Orbit {
    float yaw = 0;
    float pitch = 0;
    float distance = 1;

    /// A vertex shader that may call turned() and projected().
    static std::string shader(std::string_view body) {
        return std::string(R"(#version 330 core
            uniform vec3 orbit;
            uniform vec2 lens;
            vec2 rotated(vec2 v, float angle) { return v * cos(angle) + vec2(-v.y, v.x) * sin(angle); }
            // Into the camera's axes: x to the right, y up, and z towards the viewer.
            vec3 turned(vec3 v) {
                v.zx = rotated(v.zx, orbit.x);
                v.yz = rotated(v.yz, orbit.y);
                return v;
            }
            // From 0.1 away to infinity.
            vec4 projected(vec3 place) {
                vec3 seen = turned(place);
                float away = orbit.z - seen.z;
                return vec4(seen.xy * lens, away - 0.2, away);
            })")
            .append(body);
    }

    void follow(const Frame& frame) {
        const float per_pixel = 3.0F / frame.size.height;
        yaw += frame.pointer.drag_x * per_pixel;
        pitch = std::clamp(pitch + frame.pointer.drag_y * per_pixel, -1.57F, 1.57F);
        distance = std::clamp(distance * std::pow(0.9F, frame.pointer.wheel), 1.0F, 100.0F);
    }

    /// For the program in use. `up` is as Canvas::up.
    void set_uniforms(const Gl& gl, const GlProgram& program, Size size, float up) const {
        constexpr float focal_length = 2;
        gl.Uniform3f(program.uniform("orbit"), yaw, pitch, distance);
        gl.Uniform2f(program.uniform("lens"), focal_length * size.height / size.width, focal_length * up);
    }
};

}  // namespace clgl
