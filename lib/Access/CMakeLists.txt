target_sources(FroePasses PRIVATE Access.cpp AccessPrinter.cpp AccessRemarks.cpp
  AccessTree.cpp Evaluator.cpp Facts.cpp Polynomial.cpp
  Symbols.cpp)
