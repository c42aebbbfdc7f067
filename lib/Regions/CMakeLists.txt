target_sources(FroePasses PRIVATE Cutter.cpp Emit.cpp RegionsPass.cpp)
