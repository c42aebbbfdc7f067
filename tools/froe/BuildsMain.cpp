//===- BuildsMain.cpp - The commands that run compilers -------------------===//
//
// The program libexec/froe/froe-builds, which `froe` becomes for them.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"

using namespace froe;

int main(int Argc, const char **Argv) {
  Program Self(Argc, Argv);
  if (Self.Command == "report")
    return reportCommand(Self.Args);
  if (Self.Command == "cargo")
    return cargoCommand(Self.Args);
  if (Self.Command == "compare")
    return compareCommand(Self.Args);
  if (Self.Command == "doctor")
    return doctorCommand(Self.Args);
  return Self.refuseCommand();
}
