# ruby extconf.rb && make CC=froe-cc
require "mkmf"
create_makefile("blur")
