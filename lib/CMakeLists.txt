# Every LLVM pass. It does not link LLVM: the host that loads it has its own.
add_library(FroePasses STATIC Froe.cpp)
froe_configure_target(FroePasses)
target_precompile_headers(FroePasses PRIVATE Support/Precompiled.h)

add_subdirectory(Support)
add_subdirectory(Steady)
