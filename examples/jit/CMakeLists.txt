# cmake -B build -DCMAKE_PREFIX_PATH=/where/froe/is && cmake --build build
# clang -O2 -Xclang -disable-llvm-passes -c -emit-llvm ../src/smooth.c && build/jit smooth.bc
cmake_minimum_required(VERSION 3.20)
project(Example C CXX)

find_package(Froe REQUIRED)
find_package(LLVM ${Froe_LLVM_VERSION}.1 REQUIRED CONFIG HINTS /usr/lib/llvm-${Froe_LLVM_VERSION})

add_executable(jit Jit.cpp)
target_compile_features(jit PRIVATE cxx_std_17)
target_include_directories(jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(jit PRIVATE Froe::passes LLVM)
# An LLVM from conda-forge needs the C++ library that came with it.
target_link_directories(jit PRIVATE ${LLVM_LIBRARY_DIR})
