# Gives a target the settings that all of Froe's C++ is compiled with.
function(froe_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  # rustc's LLVM has no type information, so the plugin must not refer to any.
  target_compile_options(${target} PRIVATE -fno-rtti -Wall -Wextra
    -Wno-unused-parameter $<$<BOOL:${FROE_WERROR}>:-Werror>)
  # A timestamp in the precompiled header would defeat ccache.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  target_compile_definitions(${target} PRIVATE FROE_VERSION="${PROJECT_VERSION}")
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)

  # An LLVM outside the loader's own folders must still be found after
  # installing, and so must a newer C++ library that came with it.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE AND NOT LLVM_LIBRARY_DIR MATCHES "^/usr/lib")
    target_link_directories(${target} PRIVATE ${LLVM_LIBRARY_DIR})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  endif()
endfunction()
