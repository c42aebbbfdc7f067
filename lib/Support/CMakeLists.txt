target_sources(FroePasses PRIVATE
  Conditions.cpp DebugNames.cpp Host.cpp LoopLocations.cpp
  Options.cpp SourceTerms.cpp)
