target_sources(froe PRIVATE
  Files.cpp Ir.cpp Job.cpp OptCommand.cpp Recovery.cpp Tree.cpp)
target_link_libraries(froe PRIVATE FroeSpirv)
# Where lib/Spirv puts a shared SPIRV-Tools, in the build and when installed.
set_property(TARGET froe APPEND PROPERTY BUILD_RPATH "$ORIGIN/../lib/froe")
set_property(TARGET froe APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../lib/froe")
