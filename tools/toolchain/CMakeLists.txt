# Finding and running compilers. It needs only LLVM's Support library.
add_library(FroeToolchain STATIC Compilers.cpp Installation.cpp Interruption.cpp
  Process.cpp)
froe_configure_target(FroeToolchain)
target_include_directories(FroeToolchain PUBLIC ..)
target_compile_definitions(FroeToolchain PRIVATE
  FROE_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}"
  FROE_OLDEST_LLVM=${FROE_OLDEST_LLVM} FROE_NEWEST_LLVM=${FROE_NEWEST_LLVM})
target_link_libraries(FroeToolchain PUBLIC FroeOptions)

# Reading their command lines, which needs LLVM's Option library as well. The
# table of options was once a part of the driver.
find_library(FROE_CLANG_OPTIONS NAMES clangOptions clangDriver
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(NOT FROE_CLANG_OPTIONS)
  message(FATAL_ERROR "Froe's programs need clang's headers and libraries "
    "(libclang-${LLVM_VERSION_MAJOR}-dev). -DFROE_BUILD_TOOLS=OFF builds the plugin alone.")
endif()
add_library(FroeDriverArguments STATIC DriverArguments.cpp)
froe_configure_target(FroeDriverArguments)
target_link_libraries(FroeDriverArguments PUBLIC FroeToolchain ${FROE_CLANG_OPTIONS})
