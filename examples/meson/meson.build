# CC=froe-cc CXX=froe-c++ meson setup build --buildtype=release
project('example', 'c', 'cpp')

executable('smooth', '../src/smooth.c')
executable('mask', '../src/mask.cpp')
