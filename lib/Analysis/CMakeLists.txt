target_sources(FroePasses PRIVATE Effects.cpp)
