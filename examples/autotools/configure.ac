# autoreconf -i && ./configure CC=froe-cc CXX=froe-c++ FC=froe-flang
AC_INIT([example], [1])
AM_INIT_AUTOMAKE([foreign subdir-objects])
AC_PROG_CC
AC_PROG_CXX
AC_PROG_FC
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
