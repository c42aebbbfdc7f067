target_sources(FroePasses PRIVATE Collapse.cpp Cursors.cpp Guesses.cpp Pixels.cpp Reroll.cpp Tables.cpp
  Versions.cpp)
