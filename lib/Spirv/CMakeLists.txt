# The shader optimizer. It is part of the froe command, and not of the plugin.
add_library(FroeSpirv STATIC
  Binary.cpp ByValue.cpp ControlFlow.cpp DeadCode.cpp DeadStores.cpp
  Expression.cpp Forward.cpp Hoist.cpp Locals.cpp Memory.cpp Module.cpp
  Opcodes.cpp Optimizer.cpp Paths.cpp Promote.cpp ReachingWrites.cpp Types.cpp
  Unwritten.cpp)
froe_configure_target(FroeSpirv)
target_precompile_headers(FroeSpirv PRIVATE Module.h)

set(FROE_SPIRV_PREFIX "" CACHE PATH
  "Where a newer SPIRV-Tools than the system's is installed")
find_package(SPIRV-Headers REQUIRED CONFIG)
find_path(tools_headers spirv-tools/libspirv.h
  HINTS ${FROE_SPIRV_PREFIX}/include NO_CACHE REQUIRED)
find_library(tools_library NAMES libSPIRV-Tools.a SPIRV-Tools NAMES_PER_DIR
  HINTS ${FROE_SPIRV_PREFIX}/lib NO_CACHE REQUIRED)

# conda-forge only has a shared library. Froe takes a copy along, which also
# keeps the other libraries of that prefix off its search path.
if(FROE_SPIRV_PREFIX AND NOT tools_library MATCHES "\\.a$")
  set(copy ${PROJECT_BINARY_DIR}/lib/froe/libSPIRV-Tools.so)
  configure_file(${tools_library} ${copy} COPYONLY)
  install(FILES ${copy} DESTINATION lib/froe)
  set(tools_library ${copy})
endif()

target_include_directories(FroeSpirv SYSTEM PRIVATE ${tools_headers})
target_link_libraries(FroeSpirv PRIVATE
  ${tools_library} SPIRV-Headers::SPIRV-Headers)
