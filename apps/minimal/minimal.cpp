// A whole program on the clgl library: an OpenCL kernel paints a GLFW window. See docs/library.md.
// `minimal N` stops after N frames, and prints the bottom left pixel of the last one.
#include <GLFW/glfw3.h>

#include <clgl/clgl.hpp>
#include <cstdio>
#include <cstdlib>

constexpr const char* source = R"(
kernel void ripples(OutPicture out, int2 size, float time) {
    const floatN x = to_floatN(lane_x()) / (float)size.x;
    const floatN y = (float)lane_y() / size.y;
    put_rgb(out, size, x, y, 0.5f + 0.5f * native_cos(40.0f * (x * x + y * y) - 4.0f * time));
})";

// A function of its own, so that clgl's objects die before the GL context does.
void animate(GLFWwindow* window, long frames) {
    clgl::Session session;  // Adopts the current GL context, then picks a device and a strategy.
    clgl::SharedPicture picture(session, {1, 1});
    clgl::Program program(session, source, {.wide = true});
    std::printf("%s on %s\n", std::string(session.strategy().name).c_str(), session.device().name.c_str());

    for (long frame = 1; glfwWindowShouldClose(window) == GLFW_FALSE; ++frame, glfwPollEvents()) {
        clgl::Size size;
        glfwGetFramebufferSize(window, &size.width, &size.height);
        if (!size.empty()) picture.resize(size);  // A minimised window may have no size.

        program.paint("ripples", picture.acquire(), static_cast<float>(frame) / 60);
        glViewport(0, 0, size.width, size.height);
        picture.draw();

        if (frame == frames) {
            unsigned char rgba[4] = {};
            glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
            std::printf("pixel %d %d %d\n", rgba[0], rgba[1], rgba[2]);
            return;
        }
        glfwSwapBuffers(window);
    }
}

int main(int argc, char** argv) try {
    glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "GLFW: %s\n", message); });
    if (glfwInit() == GLFW_FALSE) return 3;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(800, 600, "clgl minimal", nullptr, nullptr);
    if (window == nullptr) return 3;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    animate(window, argc > 1 ? std::atol(argv[1]) : 0);
} catch (const clgl::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return static_cast<int>(error.fault());
}
