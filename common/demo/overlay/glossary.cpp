#include "glossary.hpp"

#include <map>

namespace clgl::ui {

std::string_view meaning_of(std::string_view term) {
    static const std::map<std::string_view, std::string_view> meanings{
        {"emulated",
         "This driver cannot share memory with OpenGL, so clgl's layer answers the same standard calls, and "
         "copies where it must. The code is what you would ship; the times are the layer's."},
        {"frame time",
         "The median time from one swap to the next, over the last second. Under vsync it is the monitor's "
         "period."},
        {"p99", "99 frames in 100 took no longer than this. Far above the median, it means stutter."},
        {"copied", "What each frame copies between OpenCL's memory and OpenGL's. Drawing is not counted."},
        {"CPU", "Processor time for each frame, summed over all threads, the drivers' included."},
        {"in flight",
         "Room for frames that are started and not yet shown. With two, OpenCL computes one while OpenGL "
         "shows the other: faster, but a frame later."},

        {"Host", "The thread that makes the calls. Hatching is time spent waiting."},
        {"OpenCL",
         "The kernels in the command queue, by OpenCL's profiling events, and the hand-over that follows "
         "them."},
        {"OpenGL",
         "Uploads and drawing, by timestamp queries. A software renderer works while the host waits, and is "
         "timed by the host's clock."},
        {"acquire", "The host waits until OpenGL has finished with the memory, and passes it to OpenCL."},
        {"enqueue", "The host sets the kernels' arguments and enqueues them. They run later."},
        {"kernel", "The scene's kernels, running on the OpenCL device."},
        {"release", "The host asks for the memory to go back to OpenGL once the kernels have ended."},
        {"wait", "The host has nothing to do until OpenCL has finished this frame."},
        {"hand-over",
         "Passing the memory back to OpenGL, after the kernels have ended. A read-back, or the layer's copy, "
         "happens here."},
        {"present",
         "OpenGL's work for the scene, and the swap. Under vsync, most of it is the wait for the monitor."},
        {"render input", "OpenGL draws what the kernels are about to read."},
        {"draw", "OpenGL puts the frame into the window's framebuffer."},
        {"upload + draw",
         "OpenGL copies the pixels from the shared buffer into a texture, and puts that into the window's "
         "framebuffer."},
        {"overlay",
         "These panels. They are drawn anew four times a second, or as you use them, and blended over every "
         "frame."},
        {"swap", "The window system takes the frame. Under vsync this waits for the monitor."},

        {"tutorial-texture",
         "glFinish, acquire a shared texture, kernel, release, clFinish, draw a triangle."},
        {"tutorial-event", "A shared texture with no glFinish: cl_khr_gl_event orders the two APIs."},
        {"tutorial-pbo",
         "glFinish, acquire a shared pixel buffer, kernel, release, clFinish, upload, draw a triangle."},
        {"tutorial-map",
         "No sharing: a pixel buffer is mapped, and wrapped in a new CL_MEM_USE_HOST_PTR buffer, every "
         "frame."},
        {"textbook",
         "No sharing: the kernel writes an OpenCL image, which is mapped and uploaded with glTexSubImage2D."},
        {"like for like",
         "The best tutorial loop's kernel and triangle, and one frame in flight. Only the sharing is clgl's, "
         "so this is what the sharing alone gains."},
        {"wide kernel",
         "The same kernel source, built so that a work-item does 16 pixels in the CPU's vector registers."},
        {"no triangle",
         "The picture is copied into the framebuffer, instead of being read by a fragment shader."},
        {"frames in flight",
         "OpenCL computes the next frame while OpenGL shows this one. Each frame is shown that much later."},
        {"kernel-alone", "The kernels with nothing shown. No strategy can be faster."},
        {"present-alone", "Showing one frame over and over, with nothing computed."},
    };
    const auto found = meanings.find(term);
    return found != meanings.end() ? found->second : "";
}

void explain_term(Box box, std::string_view term) {
    explain(box, term, meaning_of(term));
}

}  // namespace clgl::ui
