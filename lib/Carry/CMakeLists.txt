target_sources(FroePasses PRIVATE Chains.cpp)
