target_sources(FroePasses PRIVATE NarrowSums.cpp Picks.cpp Rounding.cpp RowTests.cpp)
