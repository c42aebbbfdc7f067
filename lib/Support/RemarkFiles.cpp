//===- RemarkFiles.cpp - Remark files for a host that writes none ---------===//

#include "Support/RemarkFiles.h"
#include "Support/Compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Remarks/RemarkStreamer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace froe;

namespace {
struct Recording {
  std::string Text;
  raw_string_ostream OS{Text};
  bool IsOn = false;
};

struct StartPass : PassBase<StartPass> {
  explicit StartPass(std::shared_ptr<Recording> R) : R(std::move(R)) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    R->IsOn = !M.getContext().getLLVMRemarkStreamer();
    if (R->IsOn)
      cantFail(setupLLVMOptimizationRemarks(M.getContext(), R->OS,
                                            "^(froe|loop-vectorize)$", "yaml",
                                            /*RemarksWithHotness=*/false));
    return PreservedAnalyses::all();
  }
  std::shared_ptr<Recording> R;
};

struct StopPass : PassBase<StopPass> {
  explicit StopPass(std::shared_ptr<Recording> R) : R(std::move(R)) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!std::exchange(R->IsOn, false))
      return PreservedAnalyses::all();
    stopRemarks(M.getContext());
    std::string Text = std::exchange(R->Text, "");
    if (Text.empty())
      return PreservedAnalyses::all();
    // One module may pass through two pipelines.
    std::string Path =
        (remarkFolder() + "/" + utohexstr(xxh3_64bits(Text)) + ".opt.yaml")
            .str();
    if (Error E = writeToOutput(Path, [&](raw_ostream &OS) {
          OS << Text;
          return Error::success();
        }))
      M.getContext().emitError("-froe-remarks: " + toString(std::move(E)));
    return PreservedAnalyses::all();
  }
  std::shared_ptr<Recording> R;
};
} // namespace

void froe::registerRemarkFiles(PassBuilder &PB) {
  if (remarkFolder().empty())
    return;
  auto R = std::make_shared<Recording>();
  auto Start = [R](ModulePassManager &Passes, auto...) {
    Passes.addPass(StartPass(R));
  };
  auto Stop = [R](ModulePassManager &Passes, auto...) {
    Passes.addPass(StopPass(R));
  };
  PB.registerOptimizerEarlyEPCallback(Start);
  PB.registerOptimizerLastEPCallback(Stop);
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(Start);
  PB.registerFullLinkTimeOptimizationLastEPCallback(Stop);
}
