add_library(Froe MODULE Plugin.cpp)
froe_configure_target(Froe)
target_link_libraries(Froe PRIVATE FroePasses)
