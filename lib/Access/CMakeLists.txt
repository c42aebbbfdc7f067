target_sources(FroePasses PRIVATE Access.cpp Evaluator.cpp Facts.cpp Polynomial.cpp
  Symbols.cpp)
