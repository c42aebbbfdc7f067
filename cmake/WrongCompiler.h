// Froe::plugin includes this in place of loading Froe, which would crash.
// clang-format off
#error "Froe was built for LLVM 22, and only clang 22 can load it. Configure with CC=clang-22 CXX=clang++-22."
