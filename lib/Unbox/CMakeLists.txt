target_sources(FroePasses PRIVATE Aggregates.cpp Bdd.cpp BoxPlan.cpp BoxUses.cpp
  Encodings.cpp HeapBoxes.cpp TaggedValues.cpp)
