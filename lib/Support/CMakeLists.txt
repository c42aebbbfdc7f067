target_sources(FroePasses PRIVATE Options.cpp)
