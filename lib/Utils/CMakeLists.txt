target_sources(FroePasses PRIVATE Cloning.cpp Dereferenceable.cpp Expander.cpp Marks.cpp
  FalseMarks.cpp Hiding.cpp Saturation.cpp TripCount.cpp)
