target_sources(FroePasses PRIVATE Aggregates.cpp BoxPlan.cpp BoxUses.cpp Diagram.cpp
  Encodings.cpp HeapBoxes.cpp Words.cpp)
