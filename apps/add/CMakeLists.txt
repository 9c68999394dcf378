add_executable(add add.cpp)
target_link_libraries(add PRIVATE OpenCL::OpenCL)
