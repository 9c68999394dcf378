// clgl: OpenCL results on the screen through OpenGL, by the fastest strategy that works.
//
//   clgl::Session session;                       // adopts the current GL context
//   clgl::SharedPicture picture(session, {1280, 720});
//   clgl::Program program(session, source);
//   while (running) {
//       program.paint("my_kernel", picture.acquire(), time);
//       picture.draw();
//       swap_buffers();
//   }
//
// Call everything, destructors too, on the thread where the GL context is current.
#pragma once

#include <clgl/adopted.hpp>
#include <clgl/devices.hpp>
#include <clgl/error.hpp>
#include <clgl/program.hpp>
#include <clgl/session.hpp>
#include <clgl/shared.hpp>
