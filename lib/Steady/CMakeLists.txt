target_sources(FroePasses PRIVATE Body.cpp Carried.cpp Choice.cpp Cost.cpp
  DryRun.cpp Entry.cpp ExitValues.cpp Expander.cpp Extremum.cpp Horizon.cpp
  InnerLoops.cpp Invariant.cpp Memory.cpp Outlook.cpp Periodic.cpp Pieces.cpp
  Planner.cpp Range.cpp Remarks.cpp Shape.cpp SteadyPass.cpp Tags.cpp Window.cpp)
