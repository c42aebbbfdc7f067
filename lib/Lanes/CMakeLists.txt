target_sources(FroePasses PRIVATE Widener.cpp)
