//===- Invariants.cpp - What the rewrite relies on ------------------------===//
//
// These are properties of a plan's shape. That its windows imply what it
// removes is for test/Proofs and -froe-verify to show.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Effects.h"
#include "Steady/Plan/Plan.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

#ifndef NDEBUG

/// Whether the entry can compute \p Sum, after the first \p Loads of its loads.
static bool isComputable(const Polynomial &Sum, const Plan &P, size_t Loads) {
  const SymbolTable &Symbols = P.Memory.symbols();
  return Symbols.isAffine(Sum) && !Symbols.dependsOn(Sum, [&](SymbolId Id) {
    return Symbols[Id].K == Symbol::Content &&
           !std::ranges::count(ArrayRef(P.Loads).take_front(Loads), Id,
                               &EntryLoad::Content);
  });
}

static void checkEntry(const Plan &P, const SymbolTable &Symbols,
                       SymbolId Iteration) {
  for (auto [N, Load] : enumerate(P.Loads))
    assert(isComputable(Symbols[Load.Content].Operands[0].Sum, P, N) &&
           "an address needs a load that comes later");
  for (const Window &W : P.Windows) {
    assert(isComputable(W.Subject, P, P.Loads.size()) &&
           "the entry cannot compute a window");
    assert(!W.Subject.offset() && !W.Subject.isConstant() &&
           !W.Allowed.isEmptySet() && "a window is not canonical");
    assert((!W.Closing || P.Closes) && "a window of a latch that stays");
    assert(!W.Subject.mentions([&](SymbolId Id) {
      return Symbols[Id].K == Symbol::Counter && Id != Iteration &&
             !P.Extents.contains(Id);
    }) && "a counter has no extent");
  }
  for (const Chain &C : P.Chains)
    assert(P.MinTrips >= C.Distance && !P.MayLeaveEarly &&
           "the entry would load what the loop might not");
}

static void checkBody(const Plan &P, const Loop &L) {
  assert(P.Blocks.front() == L.getHeader() &&
         P.Edges.contains({L.getLoopLatch(), L.getHeader()}) &&
         "the steady loop is no loop");
  for (auto [Branch, Only] : P.Taken)
    assert(P.Edges.contains({Branch->getParent(), Only}) &&
           "a branch is decided against the plan's edges");
  for (Plan::Edge Exit : P.SideExits)
    assert(P.Edges.contains(Exit) && L.contains(Exit.second) &&
           P.MayLeaveEarly && "the head cannot finish a side exit");
  for (auto &[I, F] : P.Replaced)
    assert(F.Ty == I->getType() && isComputable(F.Sum, P, P.Loads.size()) &&
           "a replacement cannot be computed");
  for (const Cell &C : P.Cells) {
    assert(!P.Memory.inCell(C.Content).empty() && "a cell without accesses");
    assert((!C.IsLoaded || P.loads(C.Content)) && "a cell is not loaded");
    assert((!C.IsWritten ||
            none_of(P.Memory.opaque(),
                    [](Instruction *I) { return mayNotContinue(*I); })) &&
           "a cell might never be written back");
  }
}

#endif

void froe::checkInvariants(const LoopPlan &Plans) {
#ifndef NDEBUG
  assert(!Plans.Versions.empty() && "nothing is planned");
  for (const Plan &P : Plans.Versions) {
    checkEntry(P, *Plans.Symbols, Plans.Symbols->counterOf(*Plans.L));
    checkBody(P, *Plans.L);
  }
#endif
}
