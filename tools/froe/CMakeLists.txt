add_executable(froe Main.cpp)
froe_configure_target(froe)
target_include_directories(froe PRIVATE .)
target_link_libraries(froe PRIVATE FroePasses LLVM)
