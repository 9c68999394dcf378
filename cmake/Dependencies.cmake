# Everything that clgl takes from the system. The library needs only the first group.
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
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
  pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
  pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET libjpeg)
  pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
  pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebpdemux libwebp)

  # conda-forge describes Dear ImGui to CMake, and Debian to pkg-config.
  find_package(imgui CONFIG QUIET)
  if(NOT imgui_FOUND)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    target_include_directories(PkgConfig::imgui INTERFACE ${imgui_INCLUDEDIR}/backends)
    add_library(imgui::imgui ALIAS PkgConfig::imgui)
  endif()
endif()
