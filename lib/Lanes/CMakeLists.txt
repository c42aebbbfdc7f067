target_sources(FroePasses PRIVATE Cost.cpp Feedback.cpp LanesPass.cpp Model.cpp Nest.cpp Ranges.cpp Remarks.cpp
  Switches.cpp Widener.cpp Emit/Group.cpp Emit/Groups.cpp Emit/Lockstep.cpp Emit/Scout.cpp
  Emit/Tiles.cpp
  Solve/Conditions.cpp Solve/Dependences.cpp Solve/Forms.cpp Solve/Placement.cpp
  Solve/Shapes.cpp Solve/Structure.cpp Solve/Periods.cpp)
