//===- Main.cpp - froe opt, with LLVM loaded ------------------------------===//
//
// The program libexec/froe/froe-opt, which takes any input. `froe opt` becomes
// it for all but a single shader.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "Spirv/Optimizer.h"
#include "opt/Ir.h"
#include "opt/Request.h"
#include "opt/Tree.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace froe::opt;

static Expected<Outcome> optimizeContent(const Job &J, std::string &Bytes) {
  return froe::spirv::hasMagicNumber(Bytes) ? optimizeShader(J, Bytes)
                                            : optimizeIr(J, Bytes);
}

int main(int Argc, const char **Argv) {
  froe::Program Self(Argc, Argv);
  std::optional<Request> Asked = parseRequest(Self.Args);
  if (!Asked)
    return 1;
  const Job &J = Asked->Work;
  if (J.Input != "-" && sys::fs::is_directory(J.Input))
    return runTree(J, Asked->Threads, optimizeContent) ? 0 : 1;
  return report(J, run(J, optimizeContent)) ? 0 : 1;
}
