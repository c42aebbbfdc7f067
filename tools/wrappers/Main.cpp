//===- Main.cpp - froe-cc, froe-c++ and froe-flang ------------------------===//

#include "Wrapper.h"

using namespace froe;

int main(int Argc, const char **Argv) {
  llvm::Expected<int> Status =
      runCompiler(FROE_DRIVER, {Argv + 1, Argv + Argc});
  return Status ? *Status
                : reportError(FROE_DRIVER.Wrapper, Status.takeError());
}
