# Defines Froe::plugin, which compiles whatever links it with Froe. `root` is an
# installed tree or a build folder.
function(froe_add_plugin_target root)
  set(plugin "${root}/lib/libFroe.so")
  add_library(Froe::plugin INTERFACE IMPORTED GLOBAL)

  # Ninja knows a file that it builds by its relative path.
  set(dependency "${plugin}")
  if(CMAKE_GENERATOR MATCHES "^Ninja" AND TARGET Froe)
    cmake_path(RELATIVE_PATH dependency BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
  endif()

  set(options "$<TARGET_PROPERTY:FROE_OPTIONS>")
  set(options "$<$<BOOL:${options}>:-mllvm=$<JOIN:${options},$<SEMICOLON>-mllvm=>>")
  foreach(language IN ITEMS C CXX)
    set(version "$<${language}_COMPILER_VERSION>")
    set(fits "$<AND:$<${language}_COMPILER_ID:Clang>,$<VERSION_GREATER_EQUAL:${version},22>,$<VERSION_LESS:${version},23>>")
    set(used "$<COMPILE_LANGUAGE:${language}>")
    # ccache hashes the file that -fplugin names, and the entry in the
    # dependency file makes a new plugin recompile.
    foreach(flag IN ITEMS "-fpass-plugin=${plugin}" "-fplugin=${plugin}"
        "-Xclang=-fdepfile-entry=${dependency}" "${options}")
      target_compile_options(Froe::plugin INTERFACE "$<$<AND:${used},${fits}>:${flag}>")
    endforeach()
    # Only a target that uses the plugin with the wrong compiler is stopped.
    target_compile_options(Froe::plugin INTERFACE
      "$<$<AND:${used},$<NOT:${fits}>>:-include${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WrongCompiler.h>")
  endforeach()
  target_compile_options(Froe::plugin INTERFACE
    "$<$<COMPILE_LANG_AND_ID:Fortran,LLVMFlang>:-fpass-plugin=${plugin}>")

  # With ThinLTO, loops are optimized only in the linker. LTO can be asked for
  # by a property, by the target's flags, or by the project's.
  set(lto "$<BOOL:$<TARGET_PROPERTY:INTERPROCEDURAL_OPTIMIZATION>>"
    "$<BOOL:$<FILTER:$<TARGET_PROPERTY:COMPILE_OPTIONS>,INCLUDE,^-flto>>")
  foreach(config IN ITEMS RELEASE RELWITHDEBINFO)
    list(APPEND lto "$<AND:$<CONFIG:${config}>,$<BOOL:$<TARGET_PROPERTY:INTERPROCEDURAL_OPTIMIZATION_${config}>>>")
  endforeach()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
  if("${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS_${config}} ${CMAKE_CXX_FLAGS_${config}}" MATCHES "-flto")
    list(APPEND lto 1)
  endif()
  list(JOIN lto "," lto)
  string(REPLACE "-mllvm=" "-Wl$<COMMA>--mllvm=" options "${options}")
  foreach(flag IN ITEMS -fuse-ld=lld "-Wl$<COMMA>--load-pass-plugin=${plugin}"
      "-Wl$<COMMA>--mllvm=-load=${plugin}" "@${root}/lib/cmake/Froe/cache-key.rsp" "${options}")
    target_link_options(Froe::plugin INTERFACE "$<$<OR:${lto}>:${flag}>")
  endforeach()
endfunction()

# Has Froe leave alone what `list` names in `target`. The list's digest goes
# among the flags, so that builds and caches notice when it changes.
function(froe_skip target list)
  cmake_path(ABSOLUTE_PATH list)
  file(SHA256 "${list}" digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
  set_property(TARGET ${target} APPEND PROPERTY FROE_OPTIONS
    "-froe-skip=${list}" "-froe-cache-key=${digest}")
  # This keeps source positions, which `src:` needs to match a header.
  target_compile_options(${target} BEFORE PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-Rpass-analysis=froe-skip>")
endfunction()
