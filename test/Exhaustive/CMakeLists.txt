add_executable(compare-loops CompareLoops.cpp Interpreter.cpp Native.cpp Operations.cpp)
froe_configure_target(compare-loops)
target_link_libraries(compare-loops PRIVATE FroePasses LLVM)
# It runs billions of instructions, even in a debug build.
target_compile_options(compare-loops PRIVATE -O2)
