//===- Removals.cpp - What a steady loop does without ---------------------===//

#include "Steady/Plan/Removals.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

/// What \p I was, now that it is \p F; nothing if it was only arithmetic.
static std::optional<Removal> replaced(Instruction &I, const Form &F,
                                       const LoopFacts &Facts, const Plan &P) {
  // The vectorizer can test a load of plain data for overlap by itself.
  if (isa<LoadInst>(I))
    return Removal{Removal::Load, &I, Facts.steers(&I)};
  // LLVM hoists what has invariant operands without any help.
  if (Facts.L.hasLoopInvariantOperands(&I))
    return std::nullopt;
  unsigned ExtendsFrom = isa<ZExtInst, SExtInst>(I)
                             ? I.getOperand(0)->getType()->getScalarSizeInBits()
                             : 0;
  if (ExtendsFrom == 1)
    return Removal{Removal::Select, &I, Facts.steers(&I)};
  if (I.isIntDivRem())
    return Removal{Removal::Division, &I, true};
  if (isa<MinMaxIntrinsic, SaturatingInst>(I) ||
      match(&I, m_Intrinsic<Intrinsic::abs>()))
    return Removal{Removal::Clamp, &I, Facts.addresses(&I)};
  // A mask of 32 bits is how LLVM spells an extension.
  const APInt *Mask;
  bool Wraps =
      I.getOpcode() == Instruction::And
          ? !match(I.getOperand(1), m_APInt(Mask)) || Mask->getActiveBits() < 31
          : ExtendsFrom && ExtendsFrom < 32 && P.Repeats;
  if (Wraps && Facts.addresses(&I) &&
      P.Memory.symbols().has(F.Sum, Symbol::Counter))
    return Removal{Removal::Wraparound, &I, true};
  return std::nullopt;
}

std::vector<Removal> froe::listRemovals(const LoopFacts &Facts, const Plan &P) {
  constexpr uint64_t MaxInlineCopy = 64;
  const Loop &L = Facts.L;
  std::vector<Removal> Removed;
  SmallPtrSet<Instruction *, 8> Promoted;
  for (const Cell &C : P.Cells)
    for (const Access &A : P.Memory.inCell(C.Content))
      if (C.IsWritten) {
        Promoted.insert(A.Inst);
        Removed.push_back(
            {A.IsStore ? Removal::Store : Removal::Load, A.Inst, true});
      }
  for (const Chain &C : P.Chains)
    Removed.push_back(
        {Removal::Recomputation, C.Follower, C.FromStore || C.Size > 2});

  // Without its slow paths, a loop may be able to reuse its boxes.
  bool Allocates = any_of(P.Blocks, [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &I) { return Facts.isHeapTraffic(I); });
  });
  // It may also keep a float out of its word.
  bool Boxes = any_of(P.Blocks, [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &I) { return Facts.boxesFloat(I); });
  });
  // A loop needs one exit, which does not count as a check.
  bool HasOwnExit = P.Closes;
  for (BasicBlock *BB : P.Blocks)
    for (Instruction &I : *BB) {
      auto *Bulk = dyn_cast<MemIntrinsic>(&I);
      auto IsSideExit = [&](BasicBlock *To) {
        return P.SideExits.contains({BB, To});
      };
      if (P.Taken.contains(&I)) {
        bool Exits = L.isLoopExiting(BB);
        if (!Exits || std::exchange(HasOwnExit, true))
          Removed.push_back(
              {Exits ? Removal::Check : Removal::Branch, &I, true});
      } else if (I.isTerminator()) {
        if ((P.AssumesTags || Allocates || Boxes) &&
            any_of(successors(BB), IsSideExit))
          Removed.push_back({Removal::SlowPath, &I, false});
      } else if (P.Picks.contains(dyn_cast<SelectInst>(&I))) {
        Removed.push_back({Removal::Select, &I, Facts.steers(&I)});
      } else if (auto At = P.Replaced.find(&I); At != P.Replaced.end()) {
        if (auto Gone = replaced(I, At->second, Facts, P);
            Gone && !Promoted.contains(&I))
          Removed.push_back(*Gone);
      } else if (Bulk && Facts.isCall(I)) {
        if (Polynomial Length = P.Forms.lookup(Bulk->getLength()).Sum;
            Length.isConstant() && uint64_t(Length.offset()) <= MaxInlineCopy)
          Removed.push_back({Removal::Call, &I, true});
      }
    }

  // `at = at + 1 == size ? 0 : at + 1` has become a plain counter.
  for (PHINode &Phi : L.getHeader()->phis())
    if (P.Replaced.contains(&Phi) && Facts.steers(&Phi) &&
        Facts.A.SE.isSCEVable(Phi.getType()) &&
        isa<SCEVUnknown>(Facts.A.SE.getSCEV(&Phi)))
      Removed.push_back({Removal::CarriedValue, &Phi, true});
  for (const Access &A : P.Memory.inMemory())
    if (P.AssumesStrides && A.Size > 1 &&
        P.Memory.symbols().has(A.Address.Sum, Symbol::Counter))
      Removed.push_back({Removal::Stride, A.Inst, true});
  // Any other value that took a window to replace may be worth a copy too.
  if (Removed.empty())
    for (const Window &W : P.Windows)
      if (W.Site && P.Replaced.contains(W.Site) &&
          !isa<CastInst, CmpInst, PHINode, GetElementPtrInst>(W.Site))
        return {{Removal::Recomputation, W.Site, false}};
  return Removed;
}
