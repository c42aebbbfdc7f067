target_sources(FroePasses PRIVATE Cost.cpp Forms.cpp Group.cpp Limits.cpp
  Memory.cpp Path.cpp Planner.cpp Reroll.cpp Rewrite.cpp Scans.cpp)
