add_library(Froe MODULE Plugin.cpp)
froe_configure_target(Froe)
target_link_libraries(Froe PRIVATE FroePasses)

set(key_file ${PROJECT_BINARY_DIR}/lib/cmake/Froe/cache-key.rsp)
add_custom_command(TARGET Froe POST_BUILD BYPRODUCTS ${key_file} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DINPUT=$<TARGET_FILE:Froe> -DOUTPUT=${key_file}
    -DTEXT=-Wl,--mllvm=-froe-cache-key=DIGEST
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteDigest.cmake)

include(${PROJECT_SOURCE_DIR}/cmake/FroePlugin.cmake)
froe_add_plugin_target(${PROJECT_BINARY_DIR})
# Ninja compiles a target's sources before the libraries that it depends on are
# linked, but after any custom target.
add_custom_target(FroePluginReady)
add_dependencies(FroePluginReady Froe)
add_dependencies(Froe::plugin FroePluginReady)
