# All that one shader needs.
add_library(FroeOptJobs STATIC Input.cpp Job.cpp Recovery.cpp Request.cpp)
froe_configure_target(FroeOptJobs)
target_link_libraries(FroeOptJobs PUBLIC FroeOutput FroeSpirv)

froe_add_command_program(froe-opt Ir.cpp Main.cpp Tree.cpp)
target_link_libraries(froe-opt PRIVATE FroeOptJobs FroePasses LLVM)

# Where lib/Spirv puts a shared SPIRV-Tools, in the build and when installed.
foreach(property IN ITEMS BUILD_RPATH INSTALL_RPATH)
  set_property(TARGET froe APPEND PROPERTY ${property} "$ORIGIN/../lib/froe")
  set_property(TARGET froe-opt APPEND PROPERTY ${property} "$ORIGIN/../../lib/froe")
endforeach()
