target_sources(FroePasses PRIVATE Adjacent.cpp ClosedRanges.cpp Flow.cpp
  Knowledge.cpp KnownGuards.cpp Merge.cpp Remarks.cpp)
