"""A PyOpenCL kernel paints a GL texture, and a window shows it.

    clgl exec -- python3 gradient.py [FRAMES]

Needs pyopencl, PyOpenGL and glfw. After FRAMES frames, it prints the window's top right pixel and ends.
"""
import sys

import glfw
import pyopencl as cl
from OpenGL import GL
from pyopencl.tools import get_gl_sharing_context_properties

SIZE = 256
SOURCE = """
kernel void gradient(write_only image2d_t out, int frame) {
    const int2 p = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, p, (float4)(p.x, 255 - p.y, frame % 256, 255) / 255);
}"""

if not glfw.init():
    sys.exit("there is no display")
glfw.window_hint(glfw.RESIZABLE, False)
window = glfw.create_window(SIZE, SIZE, "gradient", None, None)
glfw.make_context_current(window)

# The GL context must be current by now: these properties name it.
platform = cl.get_platforms()[0]
properties = [(cl.context_properties.PLATFORM, platform), *get_gl_sharing_context_properties()]
context = cl.Context(platform.get_devices()[:1], properties)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, SOURCE).build().gradient

texture = int(GL.glGenTextures(1))
GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA8, SIZE, SIZE, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, None)
GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_NEAREST)  # Or it would need mipmaps.
image = cl.GLTexture(context, cl.mem_flags.WRITE_ONLY, GL.GL_TEXTURE_2D, 0, texture, 2)

framebuffer = GL.glGenFramebuffers(1)
GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, framebuffer)
GL.glFramebufferTexture2D(GL.GL_READ_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_TEXTURE_2D, texture, 0)

frame = 0
while not glfw.window_should_close(window):
    frame += 1
    GL.glFinish()  # With cl_khr_gl_event, which the layer has, this and queue.finish() can go.
    cl.enqueue_acquire_gl_objects(queue, [image])
    kernel(queue, (SIZE, SIZE), None, image, cl.cltypes.int(frame))
    cl.enqueue_release_gl_objects(queue, [image])
    queue.finish()

    width, height = glfw.get_framebuffer_size(window)
    GL.glBlitFramebuffer(0, 0, SIZE, SIZE, 0, 0, width, height, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
    if sys.argv[1:] == [str(frame)]:
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, 0)
        print("pixel", *GL.glReadPixels(width - 1, height - 1, 1, 1, GL.GL_RGB, GL.GL_UNSIGNED_BYTE))
        break
    glfw.swap_buffers(window)
    glfw.poll_events()

image.release()  # Before its GL context goes.
glfw.terminate()
