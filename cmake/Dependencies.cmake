# Everything that clgl takes from the system. The library needs only the first group.
# scripts/packages-run lists them for Debian, and vcpkg.json for Visual Studio.
find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED)
if(NOT TARGET fmt::fmt) # A project around this one may build its own.
  find_package(fmt REQUIRED)
endif()
find_package(Threads REQUIRED)

if(CLGL_BUILD_APPS)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(glfw3 3.3 REQUIRED)
  find_package(JPEG REQUIRED)
  list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR}/modules)
  find_package(deflate REQUIRED)
  find_package(exif REQUIRED)
  find_package(lcms2 REQUIRED)
  find_package(stb REQUIRED)
  find_package(webp REQUIRED)
  find_package(imgui REQUIRED)
endif()
