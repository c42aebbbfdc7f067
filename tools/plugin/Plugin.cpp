//===- Plugin.cpp - The entry point that compilers load -------------------===//

#include "Support/Compat.h"
#include "froe/Froe.h"

#include FROE_PASS_PLUGIN_H

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Froe", FROE_VERSION, froe::registerPasses};
}

/// For RustcHook.cpp, which serves every version of LLVM, and so cannot know
/// the layout of PassPluginLibraryInfo.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT void
froeRegisterPasses(llvm::PassBuilder &PB) {
  froe::registerPasses(PB);
}
