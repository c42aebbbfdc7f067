//===- RustcHook.cpp - Loading the plugin into a stable rustc -------------===//
//
// rustc takes a plugin only when it acts as a nightly compiler, and then it
// builds another program: cfg! sees unstable features, and symbols are mangled
// differently. So this library is preloaded instead. It stands in for the LLVM
// function that rustc calls right after it would have loaded plugins.
//
// It also passes through rustup and the user's scripts, which have no LLVM, so
// it refers to none of LLVM's symbols, and serves every version alike.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>

namespace llvm {
class PassBuilder;
} // namespace llvm

/// PassBuilder::registerModuleAnalyses(ModuleAnalysisManager &)
#define HOOKED                                                                 \
  "_ZN4llvm11PassBuilder22registerModuleAnalysesERNS_15AnalysisManagerINS_"    \
  "6ModuleEJEEE"

extern "C" void hook(llvm::PassBuilder &Builder, void *Analyses) asm(HOOKED);

static decltype(&hook) Original;
static const char *PluginPath;

[[noreturn]] static void fail(const char *Cause) {
  fprintf(stderr, "froe: error: rustc cannot load Froe: %s\n", Cause);
  _Exit(1);
}

static int isRustcLibrary(dl_phdr_info *Library, size_t, void *) {
  return strstr(Library->dlpi_name, "librustc_driver") != nullptr;
}

[[gnu::constructor]] static void start() {
  Original = reinterpret_cast<decltype(&hook)>(dlsym(RTLD_NEXT, HOOKED));
  const char *Path = getenv("FROE_RUSTC_PLUGIN");
  char *Preloaded = getenv("LD_PRELOAD");
  if (!Path || !Preloaded || !dl_iterate_phdr(isRustcLibrary, nullptr))
    return;
  if (!Original)
    fail("its LLVM is not a shared library");
  PluginPath = strdup(Path);

  // Macros and the linker get the user's environment. The wrapper added this
  // library to the end of the list.
  unsetenv("FROE_RUSTC_PLUGIN");
  if (char *Last = strrchr(Preloaded, ':'))
    *Last = '\0';
  else
    unsetenv("LD_PRELOAD");
}

static auto loadPlugin() {
  void *Plugin = dlopen(PluginPath, RTLD_LAZY | RTLD_GLOBAL);
  void *Entry = Plugin ? dlsym(Plugin, "froeRegisterPasses") : nullptr;
  if (!Entry)
    fail(dlerror());
  return reinterpret_cast<void (*)(llvm::PassBuilder &)>(Entry);
}

void hook(llvm::PassBuilder &Builder, void *Analyses) {
  if (PluginPath) {
    static const auto Register = loadPlugin();
    Register(Builder);
  }
  Original(Builder, Analyses);
}
