# find_package(clgl) defines clgl::clgl.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
include("${CMAKE_CURRENT_LIST_DIR}/clgl-targets.cmake")
