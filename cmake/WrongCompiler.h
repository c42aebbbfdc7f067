// Froe::plugin includes this in place of loading a plugin that would crash.
// clang-format off
#define FROE_QUOTED(Text) #Text
#define FROE_TEXT(Macro) FROE_QUOTED(Macro)
#if !defined(__clang__)
#error "Only clang can load Froe. Configure with CC=clang CXX=clang++."
#elif __clang_major__ < FROE_OLDEST_LLVM || __clang_major__ > FROE_NEWEST_LLVM
#pragma GCC error "Only clang " FROE_TEXT(FROE_OLDEST_LLVM) " to " FROE_TEXT(FROE_NEWEST_LLVM) " can load Froe."
#elif defined(FROE_IS_SUBPROJECT)
#pragma GCC error "Froe is being built for another LLVM. Set LLVM_DIR to that of LLVM " FROE_TEXT(__clang_major__) "."
#else
#pragma GCC error "Froe's plugin for this clang is missing. In Froe's source folder, run: make plugin LLVM=" FROE_TEXT(__clang_major__) " PREFIX='" FROE_PREFIX "'"
#endif
