# CC=froe-cc CXX=froe-c++ FC=froe-flang cmake -B build -DCMAKE_BUILD_TYPE=Release
cmake_minimum_required(VERSION 3.24)
project(Example C CXX Fortran)

add_executable(smooth ../src/smooth.c)
add_executable(mask ../src/mask.cpp)
add_executable(peaks ../src/peaks.f90)
