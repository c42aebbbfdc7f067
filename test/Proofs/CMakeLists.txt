find_library(FROE_Z3_LIBRARY z3)
find_path(FROE_Z3_INCLUDE_DIR z3++.h PATH_SUFFIXES z3)
if(NOT FROE_Z3_LIBRARY OR NOT FROE_Z3_INCLUDE_DIR)
  message(WARNING "Z3 is missing, so the tests in test/Proofs will fail")
  return()
endif()

add_executable(prove Prove.cpp LaneProofs.cpp PlanProofs.cpp Prover.cpp
  SumProofs.cpp WindowProofs.cpp)
froe_configure_target(prove)
target_include_directories(prove SYSTEM PRIVATE ${FROE_Z3_INCLUDE_DIR})
target_link_libraries(prove PRIVATE FroePasses LLVM ${FROE_Z3_LIBRARY})
