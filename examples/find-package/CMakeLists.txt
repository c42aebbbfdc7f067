# CC=clang cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=/where/froe/is
cmake_minimum_required(VERSION 3.20)
project(Example C)

find_package(Froe REQUIRED)

add_executable(smooth ../src/smooth.c)
target_link_libraries(smooth PRIVATE Froe::plugin)
