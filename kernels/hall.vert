// Repeats one bay of the hall, from just behind the eye onwards.

uniform vec3 eye, rightward, upward, forward;  // A pixel's ray is forward + x rightward + y upward.
uniform float first_bay;
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
out vec3 place, normal;

void main() {
    place = corner + vec3(0.0, 0.0, (first_bay + float(gl_InstanceID)) * BAY);
    normal = corner_normal;
    vec3 seen = place - eye;
    float away = dot(seen, forward);
    // The top goes into row 0, as in a picture. Depth is 1 - 0.1 / away.
    gl_Position = vec4(dot(seen, rightward) / dot(rightward, rightward), -dot(seen, upward) / dot(upward, upward),
                       away - 0.2, away);
}
