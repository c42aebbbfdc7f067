# Every LLVM pass. It does not link LLVM: the host that loads it has its own.
add_library(FroePasses STATIC Froe.cpp Pipeline.cpp)
froe_configure_target(FroePasses)
target_include_directories(FroePasses INTERFACE ${PROJECT_SOURCE_DIR}/include)
add_library(Froe::passes ALIAS FroePasses)
target_precompile_headers(FroePasses PRIVATE Support/Precompiled.h)

add_subdirectory(Lower)
add_subdirectory(Support)
add_subdirectory(Utils)
add_subdirectory(Analysis)
add_subdirectory(Remarks)
add_subdirectory(Accessors)
add_subdirectory(Guards)
add_subdirectory(Steady)
add_subdirectory(Scans)
add_subdirectory(Lanes)
add_subdirectory(Unbox)

# What only the froe command uses.
if(FROE_BUILD_TOOLS)
  add_subdirectory(Report)
  add_subdirectory(Spirv)
endif()
