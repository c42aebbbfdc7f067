# Installs all that is not a plugin. A tree has it for one LLVM, the newest that
# was installed there. These rules have a folder of their own so that return()
# skips only them.
install(CODE "set(own ${LLVM_VERSION_MAJOR})")
install(CODE [[
  set(link "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/libFroe.so")
  if(IS_SYMLINK "${link}" AND EXISTS "${link}")
    file(READ_SYMLINK "${link}" plugin)
    string(REGEX MATCH "[0-9]+" present "${plugin}")
    if(present GREATER own)
      message(STATUS "Keeping the programs for LLVM ${present}. To replace them, remove ${link}")
      return()
    endif()
  endif()
  file(CREATE_LINK libFroe-${own}.so "${link}" SYMBOLIC)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_PREFIX}/lib/libFroe.so")
]])

set(source ${PROJECT_SOURCE_DIR})
install(TARGETS froe froe-cc froe-c++ froe-flang DESTINATION bin)
install(TARGETS froe-builds froe-opt froe-rustc FroeRustcHook DESTINATION libexec/froe)
install(TARGETS FroePasses DESTINATION lib)
install(DIRECTORY ${source}/include/froe DESTINATION include)
install(FILES ${source}/LICENSE DESTINATION share/doc/froe RENAME copyright)
install(DIRECTORY ${source}/docs ${source}/examples DESTINATION share/doc/froe
  USE_SOURCE_PERMISSIONS PATTERN froe.1 EXCLUDE)
foreach(program IN ITEMS froe froe-cc froe-c++ froe-flang)
  install(FILES ${source}/docs/froe.1 DESTINATION share/man/man1 RENAME ${program}.1)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(FroeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(../FroeConfig.cmake.in FroeConfig.cmake @ONLY)
install(FILES ../FroePlugin.cmake ../LLVMVersions.cmake ../llvm-versions.txt ../WrongCompiler.h
  ${CMAKE_CURRENT_BINARY_DIR}/FroeConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/FroeConfigVersion.cmake
  DESTINATION lib/cmake/Froe)
