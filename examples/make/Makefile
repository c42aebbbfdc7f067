# make CC=froe-cc CXX=froe-c++ FC=froe-flang

VPATH = ../src
CFLAGS = -O2
CXXFLAGS = -O2
FFLAGS = -O2

all: smooth mask peaks

peaks: peaks.f90
	$(FC) $(FFLAGS) $< -o $@
