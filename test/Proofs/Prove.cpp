//===- Prove.cpp - Proves windows, or the plans for a module's loops ------===//

#include "Prover.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace froe::test;

static cl::opt<std::string> InputFile(cl::Positional, cl::init("-"),
                                      cl::desc("<module>"));
static cl::opt<bool> Windows("windows",
                             cl::desc("Prove the code of a window instead"));
static cl::opt<bool> Sums("sums", cl::desc("Prove the bound of a sum instead"));
static cl::opt<unsigned>
    ExcessTerms("excess-terms", cl::desc("Test the proofs: add more terms"));
static cl::opt<bool>
    WithoutWindows("without-windows",
                   cl::desc("Test the proofs: drop each plan's windows"));
static cl::opt<unsigned>
    Lanes("lanes", cl::desc("Prove the entry of so many lanes instead"));
static cl::opt<int> ExcessRoom("excess-room",
                               cl::desc("Test the proofs: claim more room"));

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  z3::context Z;
  Tally Count;
  LLVMContext Context;
  SMDiagnostic Problem;
  if (Windows) {
    proveLemmas(Z, Count);
    proveWindows(Z, Count);
  } else if (Sums) {
    proveSums(ExcessTerms, Z, Count);
  } else if (auto M = parseIRFile(InputFile, Problem, Context)) {
    if (Lanes)
      proveLanes(*M, Lanes, ExcessRoom, Z, Count);
    else
      provePlans(*M, WithoutWindows, Z, Count);
  } else {
    Problem.print("prove", errs());
  }
  outs() << Count.Proved << " proved, " << Count.Failed << " failed\n";
  return Count.Failed || !Count.Proved;
}
