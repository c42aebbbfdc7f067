// Optimizes a file of LLVM IR with Froe in the pipeline, and runs its main.
#include "froe/Froe.h"

#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

static void optimize(Module &M, TargetMachine &Target) {
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassBuilder PB(&Target);
  froe::registerPasses(PB); // The one line that Froe needs.
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  PB.buildPerModuleDefaultPipeline(OptimizationLevel::O3).run(M, MAM);
}

int main(int Argc, char **Argv) {
  cl::opt<std::string> Input(cl::Positional, cl::Required, cl::desc("FILE"));
  cl::ParseCommandLineOptions(Argc, Argv);
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  ExitOnError Check("jit: ");

  auto Context = std::make_unique<LLVMContext>();
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, *Context);
  if (!M) {
    Problem.print("jit", errs());
    return 1;
  }
  auto Host = Check(orc::JITTargetMachineBuilder::detectHost());
  optimize(*M, *Check(Host.createTargetMachine()));

  auto Jit = Check(orc::LLJITBuilder().create());
  Check(Jit->addIRModule({std::move(M), std::move(Context)}));
  return Check(Jit->lookup("main")).toPtr<int()>()();
}
