# The froe command is three programs; Main.cpp says why. The libraries here name
# no LLVM to link, since one program takes it static and the others shared.
add_library(FroeOutput STATIC Output.cpp)
froe_configure_target(FroeOutput)
target_include_directories(FroeOutput PUBLIC .)

add_executable(froe Main.cpp)
froe_configure_target(froe)
target_link_libraries(froe PRIVATE FroeOptJobs
  $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
target_link_options(froe PRIVATE LINKER:--gc-sections)

# A program in libexec/froe, which froe becomes for some of its commands.
function(froe_add_command_program target)
  add_executable(${target} ${ARGN})
  froe_configure_target(${target})
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/libexec/froe>)
  add_dependencies(froe ${target})
endfunction()

froe_add_command_program(froe-builds
  BuildsMain.cpp Cargo.cpp CargoReport.cpp Compare.cpp CompareFunctions.cpp
  Compilations.cpp Database.cpp Doctor.cpp Perf.cpp PrecompiledHeaders.cpp
  Report.cpp)
# The name without a version is in a package of its own.
find_library(FROE_CLANG_LIBRARY REQUIRED PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH
  NAMES libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
target_link_libraries(froe-builds PRIVATE
  FroeDriverArguments FroeOutput FroeReport FroeToolchain FroePasses
  ${FROE_CLANG_LIBRARY} LLVM)

add_subdirectory(opt)
