add_executable(froe Cargo.cpp Compilations.cpp Doctor.cpp Main.cpp Report.cpp)
froe_configure_target(froe)
target_include_directories(froe PRIVATE .)
target_link_libraries(froe PRIVATE FroeReport FroeToolchain FroePasses LLVM)
