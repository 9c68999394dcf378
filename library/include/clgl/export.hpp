// CLGL_API marks what the shared library exports. Its GL loader and OpenCL wrappers stay hidden.
#pragma once

#if !defined(_WIN32)
#define CLGL_API __attribute__((visibility("default")))
#define CLGL_EXCEPTION CLGL_API
#elif defined(CLGL_BUILDING_LIBRARY)
#define CLGL_API __declspec(dllexport)
#define CLGL_EXCEPTION
#else
#define CLGL_API __declspec(dllimport)
#define CLGL_EXCEPTION
#endif
