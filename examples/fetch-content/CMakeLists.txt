# CC=clang CXX=clang++ cmake -B build -DCMAKE_BUILD_TYPE=Release -DFROE_URL=file:///a/clone/of/froe
cmake_minimum_required(VERSION 3.25)
project(Example C)

include(FetchContent)
FetchContent_Declare(Froe GIT_REPOSITORY "${FROE_URL}" GIT_TAG main)
FetchContent_MakeAvailable(Froe)

add_executable(smooth ../src/smooth.c)
target_link_libraries(smooth PRIVATE Froe::plugin)
