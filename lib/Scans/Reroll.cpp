//===- Reroll.cpp - Loops that were unrolled by hand ----------------------===//
//
// libstdc++'s `find_if` tests p[0], p[1], p[2] and p[3], and then adds 4 to p.
// Lane by iteration, each of those loads would need shuffles. But the four
// tests differ only in their address, so the first of them, applied to
// consecutive elements, stands for all.
//
//===----------------------------------------------------------------------===//

#include "Scans/Planner.h"

using namespace llvm;
using namespace froe::scans;

static constexpr int64_t MaxCopies = 4;

namespace {
/// Compares nodes whose loads should be so many elements apart.
struct Likeness {
  bool operator()(const Node *First, const Node *Copy);

  const Plan &P;
  int64_t Copies, Shift;
  DenseSet<std::pair<const Node *, const Node *>> Seen = {};
};
} // namespace

bool Likeness::operator()(const Node *First, const Node *Copy) {
  // A difference ends the whole comparison, so a pair seen before is alike.
  if (!Seen.insert({First, Copy}).second)
    return true;
  if (First->K != Copy->K || First->Predicate != Copy->Predicate)
    return false;
  switch (First->K) {
  case Node::Scalar:
    return First->V == Copy->V && !P.formOf(First->V).Step;
  case Node::Load: {
    const Form &From = P.formOf(getLoadStorePointerOperand(First->V)),
               &To = P.formOf(getLoadStorePointerOperand(Copy->V));
    Type *Ty = First->V->getType();
    int64_t Size =
        cast<LoadInst>(First->V)->getDataLayout().getTypeStoreSize(Ty);
    return Ty == Copy->V->getType() && From.Terms == To.Terms &&
           std::abs(From.Step) == Copies * Size &&
           To.Offset - From.Offset == uint64_t(From.Step / Copies * Shift);
  }
  case Node::Narrowed:
  case Node::Widened: {
    auto *Model = cast<Instruction>(First->V),
         *Own = cast<Instruction>(Copy->V);
    auto *Call = dyn_cast<CallBase>(Model);
    if (!Model->isSameOperationAs(Own) ||
        (isa<FPMathOperator>(Model) &&
         Model->getFastMathFlags() != Own->getFastMathFlags()) ||
        (Call &&
         Call->getCalledOperand() != cast<CallBase>(Own)->getCalledOperand()))
      return false;
    break;
  }
  case Node::Carried:
  case Node::Checked:
  case Node::Root:
    return false;
  default:
    break;
  }
  return std::ranges::equal(First->Operands, Copy->Operands, std::ref(*this));
}

void froe::scans::reroll(Plan &P) {
  if (!P.isPure() || !P.Carried.empty())
    return;
  for (int64_t Copies = MaxCopies; Copies > 1; Copies /= 2) {
    size_t Each = P.Events.size() / Copies;
    auto IsCopy = [&](size_t N) {
      return Likeness{P, Copies, int64_t(N / Each)}(P.Events[N % Each],
                                                    P.Events[N]);
    };
    if (Each && Each * Copies == P.Events.size() &&
        all_of(seq(Each, P.Events.size()), IsCopy)) {
      P.Events.truncate(Each);
      P.LanesPerIteration = Copies;
      return;
    }
  }
}
