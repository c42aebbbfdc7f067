file(READ Page.html FROE_PAGE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page.html)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(@FROE_PAGE@)page\"" @ONLY)

add_library(FroeReport STATIC Html.cpp Json.cpp Profile.cpp RecordFiles.cpp
  Records.cpp Report.cpp Text.cpp)
target_link_libraries(FroeReport PRIVATE FroePasses)
froe_configure_target(FroeReport)
target_include_directories(FroeReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
