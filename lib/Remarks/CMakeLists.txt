target_sources(FroePasses PRIVATE AccessPrinter.cpp AccessRemarks.cpp
  Conditions.cpp DebugNames.cpp Removals.cpp SourceTerms.cpp)
