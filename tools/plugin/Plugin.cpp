//===- Plugin.cpp - The entry point that compilers load -------------------===//

#include "froe/Froe.h"

#include "llvm/Plugins/PassPlugin.h"

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Froe", FROE_VERSION, froe::registerPasses};
}
