# Finds the LLVM to build for: the one in LLVM_DIR, or else the newest. Inside
# another project, the plugin must suit that project's clang.
include(${CMAKE_CURRENT_LIST_DIR}/LLVMVersions.cmake)

set(wanted ${FROE_LLVM_VERSIONS})
# Other builds use the variable in the environment too, so it counts only if it
# names an LLVM that will do.
foreach(folder IN ITEMS "$ENV{LLVM_DIR}" "$ENV{LLVM_DIR}/lib/cmake/llvm")
  if(NOT LLVM_DIR AND NOT "$ENV{LLVM_DIR}" STREQUAL "" AND EXISTS "${folder}/LLVMConfig.cmake")
    list(JOIN wanted "|" any)
    file(STRINGS "${folder}/LLVMConfig.cmake" fits REGEX "^set.LLVM_VERSION_MAJOR (${any})[)]")
    if(fits)
      set(LLVM_DIR "${folder}" CACHE PATH "The folder with LLVMConfig.cmake" FORCE)
    endif()
  endif()
endforeach()
if(LLVM_DIR)
  # CMake would quietly look elsewhere.
  if(NOT EXISTS "${LLVM_DIR}/LLVMConfig.cmake")
    message(FATAL_ERROR "LLVM_DIR is ${LLVM_DIR}, which has no LLVMConfig.cmake")
  endif()
  find_package(LLVM REQUIRED CONFIG)
else()
  set(compiler "${CMAKE_C_COMPILER}")
  # The last that is a clang or a flang decides.
  foreach(language IN ITEMS Fortran C CXX)
    string(REGEX MATCH "^[0-9]+" major "${CMAKE_${language}_COMPILER_VERSION}")
    if(CMAKE_${language}_COMPILER_ID MATCHES "^(Clang|LLVMFlang)$" AND major IN_LIST FROE_LLVM_VERSIONS)
      set(compiler "${CMAKE_${language}_COMPILER}")
      if(NOT PROJECT_IS_TOP_LEVEL)
        set(wanted ${major})
      endif()
    endif()
  endforeach()
  file(REAL_PATH "${compiler}" compiler)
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
