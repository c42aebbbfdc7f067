# cmake -B build -DCMAKE_PREFIX_PATH=/where/froe/is && cmake --build build
# clang-22 -O2 -Xclang -disable-llvm-passes -c -emit-llvm ../src/smooth.c && build/jit smooth.bc
cmake_minimum_required(VERSION 3.20)
project(Example C CXX)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Froe REQUIRED)

add_executable(jit Jit.cpp)
target_compile_features(jit PRIVATE cxx_std_17)
target_include_directories(jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(jit PRIVATE Froe::passes LLVM)
