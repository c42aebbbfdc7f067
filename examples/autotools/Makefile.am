bin_PROGRAMS = smooth mask peaks
smooth_SOURCES = ../src/smooth.c
mask_SOURCES = ../src/mask.cpp
peaks_SOURCES = ../src/peaks.f90
AM_FCFLAGS = -O2
