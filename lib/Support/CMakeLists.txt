target_sources(FroePasses PRIVATE
  DebugNames.cpp Host.cpp Options.cpp SourceTerms.cpp)
