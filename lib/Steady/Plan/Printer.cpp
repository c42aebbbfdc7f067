//===- Printer.cpp - A plan as text ---------------------------------------===//
//
// For `print<froe-plan>`. A bare `%i` is an input, or the value of a header phi
// on entry; `[address]` is what memory holds then; and `k.loop` counts the
// iterations of the loop whose header is `%loop`. `index` is any other counter,
// and a trailing `'` marks the value that a cell has during an iteration.
//
//===----------------------------------------------------------------------===//

#include "Steady/Plan/Plan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace froe;

/// Operands may be shared, so printing all of them could take exponential room.
static constexpr unsigned MaxDepth = 4;

namespace {

class PlanPrinter {
public:
  PlanPrinter(raw_ostream &OS, const LoopPlan &Plans)
      : OS(OS), Symbols(*Plans.Symbols), L(*Plans.L) {}
  void printEntry(const Plan &P);
  void printBody(const Plan &P);
  void printMemory(const Plan &P);

private:
  std::string textOf(SymbolId Id, unsigned Depth = 0) const;
  std::string textOf(const Polynomial &Sum, unsigned Depth = 0) const;

  raw_ostream &OS;
  const SymbolTable &Symbols;
  const Loop &L;
};

} // namespace

static std::string nameOf(const Value *V) {
  std::string Name;
  raw_string_ostream OS(Name);
  auto *I = dyn_cast<Instruction>(V);
  if (I && I->getType()->isVoidTy())
    OS << I->getOpcodeName() << " in " << nameOf(I->getParent());
  else
    V->printAsOperand(OS, /*PrintType=*/false);
  return Name;
}

std::string PlanPrinter::textOf(SymbolId Id, unsigned Depth) const {
  const Symbol &S = Symbols[Id];
  SmallVector<std::string> Operands;
  for (const Form &F : S.Operands)
    Operands.push_back(Depth < MaxDepth ? textOf(F.Sum, Depth + 1) : "...");
  if (S.K == Symbol::Content)
    return "[" + Operands.front() + "]";
  if (S.K == Symbol::Counter)
    return isa<BasicBlock>(S.Origin) ? "k." + nameOf(S.Origin).substr(1)
                                     : "index";
  if (S.K != Symbol::Operation)
    return S.Origin ? nameOf(S.Origin) : textOf(S.Detail, Depth) + "'";
  StringRef Name = Instruction::getOpcodeName(S.Opcode);
  if (S.Opcode == Instruction::Call)
    Name = Intrinsic::getBaseName(S.Detail);
  else if (S.Opcode == Instruction::ICmp || S.Opcode == Instruction::FCmp)
    Name = CmpInst::getPredicateName(CmpInst::Predicate(S.Detail));
  return Name.str() + "(" + join(Operands, ", ") + ")";
}

std::string PlanPrinter::textOf(const Polynomial &Sum, unsigned Depth) const {
  return Sum.toString([&](SymbolId Id) { return textOf(Id, Depth); });
}

void PlanPrinter::printEntry(const Plan &P) {
  static constexpr StringLiteral Safety[] = {"certain", "dereferenceable",
                                             "witnessed"};
  for (const EntryLoad &Load : P.Loads)
    OS << "    load " << textOf(Load.Content) << ", " << Safety[Load.Safety]
       << '\n';
  for (auto &[Counter, Extent] : P.Extents)
    OS << "    extent " << textOf(Counter) << " <= " << textOf(Extent) << '\n';
  for (const Window &W : P.Windows) {
    OS << "    window i" << W.Allowed.getBitWidth() << ' ' << textOf(W.Subject)
       << " in " << W.Allowed << (W.Closing ? ", closing" : "")
       << (W.Transient ? ", transient" : "");
    if (W.Site)
      OS << ", for " << nameOf(W.Site);
    OS << '\n';
  }
}

void PlanPrinter::printBody(const Plan &P) {
  for (auto [Branch, Only] : P.Taken)
    OS << "    branch " << nameOf(Branch->getParent()) << " -> " << nameOf(Only)
       << '\n';
  for (BasicBlock *From : P.Blocks)
    for (BasicBlock *To : successors(From))
      if (P.SideExits.contains({From, To}))
        OS << "    side exit " << nameOf(From) << " -> " << nameOf(To) << '\n';
  for (auto [Select, Truth] : P.Picks)
    OS << "    select " << nameOf(Select) << " -> "
       << nameOf(Select->getOperand(Truth ? 1 : 2)) << '\n';
  for (auto &[I, F] : P.Replaced)
    OS << "    replace " << nameOf(I) << " = " << textOf(F.Sum) << '\n';
  for (const Chain &C : P.Chains)
    OS << "    chain " << nameOf(C.Follower) << " = " << nameOf(C.Source)
       << " at distance " << C.Distance << '\n';
}

void PlanPrinter::printMemory(const Plan &P) {
  constexpr unsigned Farthest = 64;
  for (const Cell &C : P.Cells)
    OS << "    cell " << textOf(C.Content) << (C.IsWritten ? ", written" : "")
       << (C.Record ? ", an extremum" : "")
       << (C.Record && C.Record->Ahead ? " of a pair" : "") << '\n';
  for (const Access &A : P.Memory.inMemory())
    if (P.Unmasked.contains(A.Inst))
      OS << "    unmask " << nameOf(A.Inst) << '\n';
  for (const AccessTree::Node &N : P.Memory.nodes())
    OS << "    access " << textOf(N.Group.Anchor) << ": "
       << froe::nameOf(N.Kind) << ", bytes " << N.Group.Least << " to "
       << N.Group.End - 1 << (N.Group.hasStore() ? ", written" : "") << '\n';
  for (auto [Earlier, Later, Distance] : P.Memory.dependences(L, Farthest))
    OS << "    dependence " << nameOf(Earlier->Inst) << " -> "
       << nameOf(Later->Inst) << " at distance " << Distance << '\n';
}

void froe::print(raw_ostream &OS, const LoopPlan &Plans) {
  BasicBlock *Header = Plans.L->getHeader();
  OS << "Plan for loop " << ::nameOf(Header) << " in "
     << ::nameOf(Header->getParent()) << (Plans.IsLifted ? ", lifted" : "")
     << (Plans.hasHead() ? ", with a head" : "") << ":\n";
  PlanPrinter Printer(OS, Plans);
  for (auto [N, P] : enumerate(Plans.Versions)) {
    OS << "  version " << N + 1 << ": at least " << P.MinTrips
       << " iterations, after " << P.Warmup << '\n';
    const Estimate &E = P.Cost;
    OS << formatv("    cost {0:f1} slots in {1} lanes, from {2:f1} in {3}; "
                  "entry {4:f0}; likely trips {5:f0}\n",
                  E.After, E.LanesAfter, E.Before, E.LanesBefore, E.Entry,
                  E.Trips);
    Printer.printEntry(P);
    Printer.printBody(P);
    Printer.printMemory(P);
  }
}
