# find_package(Froe) defines:
#
#   Froe::plugin   compiles the targets that link it with Froe
#   Froe::passes   froe::registerPasses, for a program that links LLVM 22 itself

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(Froe_FOUND FALSE)
  set(Froe_NOT_FOUND_MESSAGE "Froe needs CMake 3.20 or later")
  return()
endif()
if(TARGET Froe::plugin)
  return()
endif()

get_filename_component(_froe_root "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
include("${CMAKE_CURRENT_LIST_DIR}/FroePlugin.cmake")
froe_add_plugin_target("${_froe_root}")

add_library(Froe::passes STATIC IMPORTED GLOBAL)
set_target_properties(Froe::passes PROPERTIES
  IMPORTED_LOCATION "${_froe_root}/lib/libFroePasses.a"
  IMPORTED_LINK_INTERFACE_LANGUAGES CXX
  INTERFACE_INCLUDE_DIRECTORIES "${_froe_root}/include")
unset(_froe_root)
