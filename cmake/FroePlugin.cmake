# Sets `result` to a generator expression: whether `language` is compiled by
# clang or flang `version`.
function(_froe_is_compiled_by result language version)
  set(own "$<${language}_COMPILER_VERSION>")
  math(EXPR next "${version} + 1")
  set(${result} "$<AND:$<${language}_COMPILER_ID:Clang,LLVMFlang>,$<VERSION_GREATER_EQUAL:${own},${version}>,$<VERSION_LESS:${own},${next}>>"
    PARENT_SCOPE)
endfunction()

# Sets `result` to a generator expression: whether the target uses LTO. That can
# be asked for by a property, by the target's flags, or by the project's.
function(_froe_uses_lto result)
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
  set(${result} "$<OR:${lto}>" PARENT_SCOPE)
endfunction()

# Has the compilers and the linker of LLVM `version` load its plugin.
function(_froe_use_plugin root version)
  set(plugin "${root}/lib/libFroe-${version}.so")
  # Ninja knows a file that it builds by its relative path.
  set(dependency "${plugin}")
  if(CMAKE_GENERATOR MATCHES "^Ninja" AND TARGET Froe)
    cmake_path(RELATIVE_PATH dependency BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
  endif()

  set(options "$<TARGET_PROPERTY:FROE_OPTIONS>")
  set(options "$<$<BOOL:${options}>:-mllvm=$<JOIN:${options},$<SEMICOLON>-mllvm=>>")
  string(REPLACE "-mllvm=" "-Wl$<COMMA>--mllvm=" link_options "${options}")
  _froe_uses_lto(lto)
  foreach(language IN ITEMS C CXX Fortran)
    _froe_is_compiled_by(fits ${language} ${version})
    set(flags "-fpass-plugin=${plugin}")
    # ccache hashes the file that -fplugin names, and the entry in the
    # dependency file makes a new plugin recompile.
    if(NOT language STREQUAL Fortran)
      list(APPEND flags "-fplugin=${plugin}" "-Xclang=-fdepfile-entry=${dependency}" "${options}")
    endif()
    foreach(flag IN LISTS flags)
      target_compile_options(Froe::plugin INTERFACE
        "$<$<AND:$<COMPILE_LANGUAGE:${language}>,${fits}>:${flag}>")
    endforeach()
    # With ThinLTO, loops are optimized only in the linker.
    foreach(flag IN ITEMS -fuse-ld=lld "-Wl$<COMMA>--load-pass-plugin=${plugin}"
        "-Wl$<COMMA>--mllvm=-load=${plugin}" "@${root}/lib/cmake/Froe/cache-key-${version}.rsp"
        "${link_options}")
      target_link_options(Froe::plugin INTERFACE
        "$<$<AND:${lto},$<LINK_LANGUAGE:${language}>,${fits}>:${flag}>")
    endforeach()
  endforeach()
endfunction()

# Defines Froe::plugin, which compiles whatever links it with Froe. `root` is an
# installed tree or a build folder, and the versions of its plugins follow.
function(froe_add_plugin_target root)
  add_library(Froe::plugin INTERFACE IMPORTED GLOBAL)
  foreach(version IN LISTS ARGN)
    _froe_use_plugin("${root}" ${version})
  endforeach()

  # Only a target that has no plugin for its compiler is stopped.
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LLVMVersions.cmake")
  foreach(language IN ITEMS C CXX Fortran)
    set(any 0)
    foreach(version IN LISTS ARGN)
      _froe_is_compiled_by(fits ${language} ${version})
      string(APPEND any ",${fits}")
    endforeach()
    set(lacks "$<AND:$<COMPILE_LANGUAGE:${language}>,$<NOT:$<OR:${any}>>>")
    if(language STREQUAL Fortran)
      # flang has no -include. It stops here, and names the plugin that it lacks.
      set(lacks "$<AND:${lacks},$<Fortran_COMPILER_ID:LLVMFlang>>")
      string(REGEX MATCH "^[0-9]+" own "${CMAKE_Fortran_COMPILER_VERSION}")
      set(flags "-fpass-plugin=${root}/lib/libFroe-${own}.so")
    else()
      set(flags "-include${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WrongCompiler.h" "-DFROE_PREFIX=\"${root}\"" $<$<TARGET_EXISTS:Froe>:-DFROE_IS_SUBPROJECT>
        -DFROE_OLDEST_LLVM=${FROE_OLDEST_LLVM} -DFROE_NEWEST_LLVM=${FROE_NEWEST_LLVM})
    endif()
    foreach(flag IN LISTS flags)
      target_compile_options(Froe::plugin INTERFACE "$<${lacks}:${flag}>")
    endforeach()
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
