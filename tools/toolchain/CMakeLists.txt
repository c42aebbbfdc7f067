# Finding and running compilers. It needs only LLVM's Support library.
add_library(FroeToolchain STATIC Compilers.cpp Installation.cpp Interruption.cpp
  Process.cpp)
froe_configure_target(FroeToolchain)
target_include_directories(FroeToolchain PUBLIC ..)
target_compile_definitions(FroeToolchain PRIVATE
  FROE_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(FroeToolchain PUBLIC FroePasses)

# Reading their command lines, which needs LLVM's Option library as well.
find_library(FROE_CLANG_OPTIONS clangOptions
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(NOT FROE_CLANG_OPTIONS)
  message(FATAL_ERROR "Froe's programs need clang's headers and libraries "
    "(libclang-22-dev). -DFROE_BUILD_TOOLS=OFF builds the plugin alone.")
endif()
add_library(FroeDriverArguments STATIC DriverArguments.cpp)
froe_configure_target(FroeDriverArguments)
target_link_libraries(FroeDriverArguments PUBLIC FroeToolchain ${FROE_CLANG_OPTIONS})
