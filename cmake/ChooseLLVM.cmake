# Finds the LLVM to build for: the one in LLVM_DIR, or else the newest. Inside
# another project, the plugin must suit that project's clang.
include(${CMAKE_CURRENT_LIST_DIR}/LLVMVersions.cmake)

set(wanted ${FROE_LLVM_VERSIONS})
string(REGEX MATCH "^[0-9]+" clang_major "${CMAKE_C_COMPILER_VERSION}")
if(NOT LLVM_DIR AND DEFINED ENV{LLVM_DIR})
  set(LLVM_DIR "$ENV{LLVM_DIR}" CACHE PATH "The folder with LLVMConfig.cmake")
endif()
if(LLVM_DIR)
  # CMake would quietly look elsewhere.
  if(NOT EXISTS "${LLVM_DIR}/LLVMConfig.cmake")
    message(FATAL_ERROR "LLVM_DIR is ${LLVM_DIR}, which has no LLVMConfig.cmake")
  endif()
  find_package(LLVM REQUIRED CONFIG)
else()
  if(NOT PROJECT_IS_TOP_LEVEL AND CMAKE_C_COMPILER_ID STREQUAL Clang AND clang_major IN_LIST wanted)
    set(wanted ${clang_major})
  endif()
  file(REAL_PATH "${CMAKE_C_COMPILER}" compiler)
  cmake_path(GET compiler PARENT_PATH compiler_folder)
  foreach(version IN LISTS wanted)
    # LLVM's version file matches on major and minor, and every release is N.1.
    find_package(LLVM ${version}.1 QUIET CONFIG
      HINTS /usr/lib/llvm-${version} ${compiler_folder}/..)
    if(LLVM_FOUND)
      break()
    endif()
  endforeach()
endif()

if(NOT LLVM_FOUND)
  list(JOIN wanted ", " wanted)
  message(FATAL_ERROR "No LLVM with its headers was found; tried ${wanted}. "
    "Install one (llvm-N-dev), or set LLVM_DIR.")
elseif(NOT LLVM_VERSION_MAJOR IN_LIST FROE_LLVM_VERSIONS)
  message(FATAL_ERROR "${LLVM_DIR} is LLVM ${LLVM_VERSION_MAJOR}, but Froe runs on "
    "LLVM ${FROE_OLDEST_LLVM} to ${FROE_NEWEST_LLVM}")
endif()
