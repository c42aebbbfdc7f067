//===- AccessPrinter.cpp - The access tree as text ------------------------===//

#include "Analysis/AccessTree.h"
#include "Remarks/Accesses.h"
#include "Remarks/SourceTerms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

/// The iteration of the loop at depth 2 is `k2`.
static void print(raw_ostream &OS, const Polynomial &Sum,
                  const SymbolTable &Symbols, const LoopInfo &LI) {
  OS << Sum.toString([&](SymbolId Id) {
    const Symbol &S = Symbols[Id];
    if (S.K == Symbol::Counter)
      return "k" + utostr(LI.getLoopDepth(cast<BasicBlock>(S.Origin)));
    if (S.K == Symbol::Operation)
      return std::string(Instruction::getOpcodeName(S.Opcode)) + "(...)";
    return describe(S.Origin);
  });
}

static void print(raw_ostream &OS, const AccessTree::Node &N,
                  const AccessTree &Tree, const LoopInfo &LI, unsigned Indent) {
  OS.indent(Indent);
  print(OS, N.Group.Anchor, Tree.symbols(), LI);
  OS << ": " << nameOf(N.Kind);
  if (N.Level)
    OS << " at level " << N.Level->getLoopDepth();
  if (N.Level && N.Kind != AccessTree::Pattern::Random)
    print(OS << ", step ", N.Step, Tree.symbols(), LI);
  OS << ", bytes " << N.Group.Least << " to " << N.Group.End - 1;
  if (N.Group.hasStore())
    OS << (N.Group.storesLeaveGaps() ? ", stores leave gaps"
                                     : ", stores cover their range");
  if (std::optional<uint64_t> Bytes = N.footprint(100); Bytes && N.Level)
    OS << ", " << *Bytes << " bytes in 100 iterations";
  OS << '\n';
  for (const Access *A : N.Group.Members)
    OS.indent(Indent) << "| " << (A->Conditional ? "conditional " : "")
                      << (A->IsStore ? "store" : "load") << " of " << A->Size
                      << " at " << A->Address.Sum.offset() << ": "
                      << (isa<PHINode>(A->Inst)
                              ? "kept from an earlier iteration"
                              : describeLocation(A->Pointer))
                      << '\n';
}

PreservedAnalyses AccessPrinterPass::run(Function &F,
                                         FunctionAnalysisManager &AM) {
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  for (Loop *Root : reverse(LI)) {
    errs() << "Accesses of loop '" << Root->getName() << "' in '" << F.getName()
           << "':\n";
    SymbolTable Symbols(F.getDataLayout());
    AccessTree Tree = AccessTree::ofNest(
        Symbols, *Root, LI, AM.getResult<DominatorTreeAnalysis>(F));
    std::vector<AccessTree::Node> Nodes = Tree.nodes();
    for (const AccessTree::Node &N : Nodes) {
      unsigned Depth = 1;
      for (int Up = N.Parent; Up >= 0; Up = Tree.nodes()[Up].Parent)
        ++Depth;
      print(errs(), N, Tree, LI, 2 * Depth);
    }
  }
  return PreservedAnalyses::all();
}
