configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(run.in run @ONLY)

# A folder whose tests need a program of their own builds it.
file(GLOB test_programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS test_programs)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
