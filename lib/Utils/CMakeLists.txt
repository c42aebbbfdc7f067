target_sources(FroePasses PRIVATE Cloning.cpp Dereferenceable.cpp)
