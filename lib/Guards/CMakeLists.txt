target_sources(FroePasses PRIVATE Adjacent.cpp ClosedRanges.cpp Dataflow.cpp
  FactSet.cpp KnownGuards.cpp KnownRemainders.cpp Merge.cpp MergedStores.cpp
  Wraparounds.cpp)
