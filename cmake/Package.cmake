# `cmake --build build --target package` makes the Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The clgl contributors")
set(CPACK_PACKAGE_DESCRIPTION
    "A demo of the ways in which OpenCL and OpenGL share pixels, tools that test and
time them, a layer that adds cl_khr_gl_sharing to any driver, and a C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# dpkg-shlibdeps finds the libraries that are linked. Drivers are opened at run time, so it misses them.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-15, llvm-15, libvulkan1, ocl-icd-opencl-dev | opencl-dev")
include(CPack)
