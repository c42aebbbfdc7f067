target_sources(FroePasses PRIVATE AccessPrinter.cpp AccessRemarks.cpp
  Conditions.cpp DebugNames.cpp FortranTerms.cpp LoopRemarks.cpp
  Neighbours.cpp Obstacles.cpp Removals.cpp SourceTerms.cpp)
