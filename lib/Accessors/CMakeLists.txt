target_sources(FroePasses PRIVATE Accessors.cpp)
