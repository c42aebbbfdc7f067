# The installed tree and the .deb. The layout is fixed, and is that of the build
# folder, because Froe's programs find the plugin from their own path.

install(TARGETS froe froe-cc froe-c++ froe-flang DESTINATION bin)
install(TARGETS froe-builds froe-opt froe-rustc DESTINATION libexec/froe)
install(TARGETS Froe FroePasses DESTINATION lib)
install(DIRECTORY include/froe DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/froe RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/froe USE_SOURCE_PERMISSIONS
  PATTERN froe.1 EXCLUDE)
foreach(program IN ITEMS froe froe-cc froe-c++ froe-flang)
  install(FILES docs/froe.1 DESTINATION share/man/man1 RENAME ${program}.1)
endforeach()

# An LLVM outside the loader's own folders must still be found after installing.
if(NOT LLVM_LIBRARY_DIR MATCHES "^/usr/lib")
  set_property(TARGET froe-builds froe-opt APPEND PROPERTY
    INSTALL_RPATH ${LLVM_LIBRARY_DIR})
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/Froe)
write_basic_package_version_file(${package_folder}/FroeConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES cmake/FroeConfig.cmake cmake/FroePlugin.cmake cmake/WrongCompiler.h
  ${package_folder}/FroeConfigVersion.cmake ${package_folder}/cache-key.rsp
  DESTINATION lib/cmake/Froe)

set(FROE_PACKAGE_MAINTAINER "Froe project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME froe)
set(CPACK_PACKAGE_CONTACT ${FROE_PACKAGE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "LLVM optimizer for loops and memory accesses")
set(CPACK_PACKAGE_DESCRIPTION
  "A pass plugin for clang, flang, lld and rustc on LLVM 22, with drop-in
compilers that load it and a command that reports what it did.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "flang-22, linux-perf, llvm-22-dev")
set(CPACK_STRIP_FILES ON)
include(CPack)
