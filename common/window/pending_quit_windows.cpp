#include "pending_quit.hpp"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace clgl {

bool quit_is_pending(GLFWwindow* window) {
    // Only the window's own thread can see its messages, so look at the keyboard. For the close button of a
    // window that has stopped responding, Windows itself offers to end the program.
    HWND front = GetForegroundWindow();
    const bool is_ours = front == glfwGetWin32Window(window);
    return is_ours && GetAsyncKeyState(VK_ESCAPE) != 0;
}

}  // namespace clgl
