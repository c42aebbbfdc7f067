target_sources(FroePasses PRIVATE Host.cpp LoopLocations.cpp Options.cpp
  RemarkFiles.cpp SkipList.cpp SymbolNames.cpp)
