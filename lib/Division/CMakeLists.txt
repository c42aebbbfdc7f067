target_sources(FroePasses PRIVATE DivisionPass.cpp Reciprocal.cpp)
