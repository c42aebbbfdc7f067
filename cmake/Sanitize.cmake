# Builds everything with ASan and UBSan. The compilers that load the plugin have
# no sanitizer of their own, so the runtime is a library that the tests preload.
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
  OUTPUT_VARIABLE FROE_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS ${FROE_SANITIZER_RUNTIME})
  message(FATAL_ERROR "FROE_SANITIZE needs clang and its ${FROE_SANITIZER_RUNTIME}")
endif()

# vptr needs the type information that Froe is built without.
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
add_compile_options(${sanitizers})
cmake_path(GET FROE_SANITIZER_RUNTIME PARENT_PATH runtime_folder)
add_link_options(${sanitizers} -shared-libasan -Wl,-rpath,${runtime_folder})
