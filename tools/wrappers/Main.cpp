//===- Main.cpp - froe-cc, froe-c++ and froe-flang ------------------------===//

#include "Wrapper.h"
#include "toolchain/Process.h"

using namespace froe;

int main(int Argc, const char **Argv) {
  return reportError(FROE_DRIVER.Wrapper,
                     runCompiler(FROE_DRIVER, {Argv + 1, Argv + Argc}));
}
