add_library(Froe MODULE Plugin.cpp)
froe_configure_target(Froe)
target_link_libraries(Froe PRIVATE FroePasses)
set_target_properties(Froe PROPERTIES OUTPUT_NAME Froe-${LLVM_VERSION_MAJOR})

set(key_file ${PROJECT_BINARY_DIR}/lib/cmake/Froe/cache-key-${LLVM_VERSION_MAJOR}.rsp)
# One file under two names, so that a compiler that is given both loads it once.
set(plain_name ${PROJECT_BINARY_DIR}/lib/libFroe.so)
add_custom_command(TARGET Froe POST_BUILD BYPRODUCTS ${key_file} ${plain_name} VERBATIM
  COMMAND ln -f $<TARGET_FILE:Froe> ${plain_name}
  COMMAND ${CMAKE_COMMAND} -DINPUT=$<TARGET_FILE:Froe> -DOUTPUT=${key_file}
    -DTEXT=-Wl,--mllvm=-froe-cache-key=DIGEST
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteDigest.cmake)

include(${PROJECT_SOURCE_DIR}/cmake/FroePlugin.cmake)
froe_add_plugin_target(${PROJECT_BINARY_DIR} ${LLVM_VERSION_MAJOR})
# Ninja compiles a target's sources before the libraries that it depends on are
# linked, but after any custom target.
add_custom_target(FroePluginReady)
add_dependencies(FroePluginReady Froe)
add_dependencies(Froe::plugin FroePluginReady)
