target_sources(FroePasses PRIVATE Planner.cpp Remarks.cpp SteadyPass.cpp
  Emit/Body.cpp Emit/Bypass.cpp Emit/Entry.cpp Emit/ExitValues.cpp
  Emit/KeepSelects.cpp Emit/Pieces.cpp Emit/WindowCode.cpp
  Plan/Invariants.cpp Plan/Printer.cpp Plan/Removals.cpp Plan/Window.cpp
  Predict/Borders.cpp Predict/BranchPredictor.cpp Predict/Bypass.cpp
  Predict/Cost.cpp Predict/LoopModel.cpp Predict/Regions.cpp
  Predict/SteadyModel.cpp Predict/StockModel.cpp Predict/Strides.cpp
  Predict/Throughput.cpp Predict/Trips.cpp
  Solve/Conditions.cpp Solve/Extremum.cpp Solve/Finish.cpp Solve/Inductions.cpp
  Solve/InnerLoops.cpp Solve/Ranges.cpp Solve/Solver.cpp Solve/Tags.cpp
  Solve/Walk.cpp)

# A new kind of assumption needs only its file, and a line in Assumptions.def.
file(GLOB assumptions CONFIGURE_DEPENDS Solve/Assumptions/*.cpp)
target_sources(FroePasses PRIVATE ${assumptions})
