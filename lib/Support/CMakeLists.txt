set(options Options.cpp SkipList.cpp SymbolNames.cpp)
target_sources(FroePasses PRIVATE Host.cpp LoopLocations.cpp RemarkFiles.cpp ${options})

# For programs that only check options. From the passes' archive, the linker could
# take any member that happens to hold a template, and then need all of LLVM.
if(FROE_BUILD_TOOLS)
  add_library(FroeOptions STATIC ${options})
  froe_configure_target(FroeOptions)
endif()
