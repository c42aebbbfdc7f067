# The installed tree and the .deb. The layout is fixed, and is that of the build
# folder, because Froe's programs find the plugin from their own path.

# Plugins that `make plugin` has added to the build folder go along.
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/ DESTINATION lib FILES_MATCHING
  REGEX "/(libFroe-[0-9]+[.]so|cache-key-[0-9]+[.]rsp)$"
  REGEX "-${LLVM_VERSION_MAJOR}[.](so|rsp)$" EXCLUDE
  REGEX "/lib/([A-Z][A-Za-z]*|froe)$" EXCLUDE)
install(TARGETS Froe DESTINATION lib COMPONENT plugin)
install(FILES ${PROJECT_BINARY_DIR}/lib/cmake/Froe/cache-key-${LLVM_VERSION_MAJOR}.rsp
  DESTINATION lib/cmake/Froe COMPONENT plugin)
add_subdirectory(cmake/programs)

set(FROE_PACKAGE_MAINTAINER "Froe project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME froe)
set(CPACK_PACKAGE_CONTACT ${FROE_PACKAGE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "LLVM optimizer for loops and memory accesses")
set(CPACK_PACKAGE_DESCRIPTION
  "A pass plugin for clang, flang, lld and rustc on LLVM ${LLVM_VERSION_MAJOR}, with drop-in
compilers that load it and a command that reports what it did.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}, lld-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "flang-${LLVM_VERSION_MAJOR}, linux-perf, llvm-${LLVM_VERSION_MAJOR}-dev")
set(CPACK_STRIP_FILES ON)
include(CPack)
