target_sources(FroePasses PRIVATE MemoPass.cpp Rewrite.cpp)
