add_library(clgl_test_support STATIC scratch.cpp $<$<BOOL:${LINUX}>:process.cpp>)
target_include_directories(clgl_test_support PUBLIC .)
target_link_libraries(clgl_test_support PUBLIC clgl_base)
