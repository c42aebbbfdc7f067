cmake_minimum_required(VERSION 3.25)
project(Froe VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An optimizer for loops and memory accesses")

option(FROE_WERROR "Treat compiler warnings as errors" OFF)
option(FROE_BUILD_TOOLS "Build froe and the compiler wrappers" ${PROJECT_IS_TOP_LEVEL})
option(FROE_BUILD_TESTS "Build the test suite" ${PROJECT_IS_TOP_LEVEL})
option(FROE_SANITIZE "Build Froe itself with ASan and UBSan, for its tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS)
  # -O2, and assertions stay on: a wrong program is worse than a stopped build.
  set(CMAKE_CXX_FLAGS -O2)
endif()

include(cmake/ChooseLLVM.cmake)

# The generator expression keeps a multi-configuration build from adding a folder.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/FroeTarget.cmake)
if(FROE_SANITIZE)
  include(cmake/Sanitize.cmake)
endif()

add_subdirectory(lib)
add_subdirectory(tools)
if(FROE_BUILD_TOOLS)
  include(cmake/Install.cmake)
endif()
if(FROE_BUILD_TESTS)
  add_subdirectory(test)
endif()
