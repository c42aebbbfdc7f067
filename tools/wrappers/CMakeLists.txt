# A wrapper starts once for every file that is compiled, and has to explain a
# missing LLVM, so it does not load the shared LLVM library.
function(froe_add_wrapper target)
  add_executable(${target} ${ARGN})
  froe_configure_target(${target})
  target_link_libraries(${target} PRIVATE FroeWrapper FroeToolchain FroeOptions
    $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
  target_link_options(${target} PRIVATE LINKER:--gc-sections)
endfunction()

add_library(FroeWrapper STATIC Linker.cpp Wrapper.cpp)
froe_configure_target(FroeWrapper)
target_link_libraries(FroeWrapper PRIVATE FroeDriverArguments
  $<TARGET_FILE:LLVMOption> $<TARGET_FILE:LLVMBinaryFormat>
  $<TARGET_FILE:LLVMSupport>)

# ccache knows a compiler by its file, so a new plugin must make a new file.
set(digest ${CMAKE_CURRENT_BINARY_DIR}/PluginDigest.c)
add_custom_command(OUTPUT ${digest} DEPENDS Froe VERBATIM
  COMMAND ${CMAKE_COMMAND} -DINPUT=$<TARGET_FILE:Froe> -DOUTPUT=${digest}
    "-DTEXT=__attribute__((used, retain)) const char *FroeDigest(void) { return \"DIGEST\"$<SEMICOLON> }"
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteDigest.cmake)
add_library(FroeDigest OBJECT ${digest})
set_target_properties(FroeDigest PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(wrappers froe-cc froe-c++ froe-flang)
set(drivers CDriver CxxDriver FortranDriver)
foreach(wrapper driver IN ZIP_LISTS wrappers drivers)
  froe_add_wrapper(${wrapper} Main.cpp $<TARGET_OBJECTS:FroeDigest>)
  target_compile_definitions(${wrapper} PRIVATE FROE_DRIVER=${driver})
endforeach()

# Tools such as clippy recognize the compiler by the name rustc.
froe_add_wrapper(froe-rustc Rustc.cpp)
set_target_properties(froe-rustc PROPERTIES OUTPUT_NAME rustc
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/libexec/froe>)

# It is preloaded into scripts and rustup too, so it links neither LLVM nor a
# sanitizer's runtime.
add_library(FroeRustcHook MODULE RustcHook.cpp)
froe_configure_target(FroeRustcHook)
target_link_libraries(FroeRustcHook PRIVATE ${CMAKE_DL_LIBS})
target_link_options(FroeRustcHook PRIVATE LINKER:--as-needed)
if(FROE_SANITIZE)
  target_compile_options(FroeRustcHook PRIVATE -fno-sanitize=all)
  target_link_options(FroeRustcHook PRIVATE -fno-sanitize=all)
endif()
set_target_properties(FroeRustcHook PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/libexec/froe>)
add_dependencies(froe-rustc FroeRustcHook)
