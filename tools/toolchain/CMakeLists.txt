# Finding and running compilers. It needs only LLVM's Support library.
add_library(FroeToolchain STATIC Compilers.cpp Installation.cpp Process.cpp)
froe_configure_target(FroeToolchain)
target_include_directories(FroeToolchain PUBLIC ..)
target_compile_definitions(FroeToolchain PRIVATE
  FROE_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(FroeToolchain PUBLIC FroePasses)
