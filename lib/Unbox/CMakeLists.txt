target_sources(FroePasses PRIVATE BoxPlan.cpp Diagram.cpp Encodings.cpp
  HeapBoxes.cpp Words.cpp)
