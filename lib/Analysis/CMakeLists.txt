target_sources(FroePasses PRIVATE Access.cpp AccessTree.cpp BitRules.cpp Counters.cpp
  Effects.cpp Evaluator.cpp FormBits.cpp LoopFacts.cpp NestAccesses.cpp
  Overlap.cpp Polynomial.cpp Reloads.cpp Symbols.cpp TimeShares.cpp Vectorizable.cpp)
