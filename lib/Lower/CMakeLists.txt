target_sources(FroePasses PRIVATE LowerGep.cpp)
