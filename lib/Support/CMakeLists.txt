target_sources(FroePasses PRIVATE Host.cpp LoopLocations.cpp Options.cpp)
