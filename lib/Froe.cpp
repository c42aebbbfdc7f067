//===- Froe.cpp - Where each pass joins the pipeline ----------------------===//

#include "froe/Froe.h"
#include "Support/Host.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void froe::registerPasses(PassBuilder &PB) {
  if (!joinHost(PB))
    return;
}
