add_subdirectory(plugin)
add_subdirectory(froe)
