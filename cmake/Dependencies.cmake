# Everything that clgl takes from the system. The library needs only the first group.
find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

if(CLGL_BUILD_APPS)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(glfw3 3.3 REQUIRED)
  find_package(PkgConfig REQUIRED)
endif()
