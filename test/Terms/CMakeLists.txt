add_executable(print-terms PrintTerms.cpp)
froe_configure_target(print-terms)
target_link_libraries(print-terms PRIVATE FroePasses LLVM)
