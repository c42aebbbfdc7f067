//===- Overlap.cpp - Whether two accesses touch the same bytes ------------===//

#include "Analysis/Overlap.h"
#include "Support/Compat.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned StepsPerQuery = 16, MaxLookup = 32;

bool Separation::holdsAfter(int64_t Change) const {
  assert(Distance.isConstant() && "only a window can test this distance");
  return Allowed.contains(
      APInt(64, (Distance + Change).offset()).trunc(Allowed.getBitWidth()));
}

std::optional<Separation> froe::separationOf(const Access &A, const Access &B,
                                             const SymbolTable &Symbols,
                                             int64_t Travel) {
  Polynomial Distance = A.Address.Sum - B.Address.Sum;
  unsigned Width = Symbols.widthOf(A.Address.Ty);
  if (Width < 32 || A.Address.Ty != B.Address.Ty || !Symbols.isAffine(Distance))
    return std::nullopt;
  int64_t Least = std::min<int64_t>(Travel, 0) - A.Size + 1;
  int64_t End = std::max<int64_t>(Travel, 0) + B.Size;
  return Separation{Distance, ConstantRange(APInt(Width, End, true),
                                            APInt(Width, Least, true))};
}

MemoryLocation LoopAliases::locationOf(const Access &A, bool WithType) const {
  AAMDNodes Tags = A.Inst->getAAMetadata();
  // A scope declared in the loop says nothing about other iterations.
  if (Facts.declaresAliasScopes())
    Tags.Scope = Tags.NoAlias = nullptr;
  if (!WithType)
    Tags.TBAA = Tags.TBAAStruct = nullptr;
  return MemoryLocation::getBeforeOrAfter(A.Pointer, Tags);
}

/// Whether \p Meets holds of \p Where on any iteration.
static bool mayEverMeet(
    const MemoryLocation &Where, const LoopFacts &Facts,
    function_ref<bool(BatchAAResults &, const MemoryLocation &)> Meets) {
  if (Facts.assumesSeparateStorage())
    return true;
  // LLVM 19 compares two phis edge by edge, as if of one iteration.
  SmallVector<const Value *> Objects;
  if (Facts.L.isLoopInvariant(getUnderlyingObject(Where.Ptr, MaxLookup))) {
    Objects.push_back(Where.Ptr);
  } else {
    getUnderlyingObjects(Where.Ptr, Objects, /*LI=*/nullptr, MaxLookup);
    if (any_of(Objects, IsaPred<GetElementPtrInst>))
      return true;
  }
  BatchAAResults AA(Facts.A.AA);
  AA.enableCrossIterationMode();
  return any_of(Objects, [&](const Value *Object) {
    return Meets(AA, Where.getWithNewPtr(Object));
  });
}

bool LoopAliases::mayAlias(const Access &A, const Access &B,
                           bool WithTypes) const {
  return !Steps.spend(StepsPerQuery) ||
         mayEverMeet(locationOf(A, WithTypes), Facts,
                     [&](BatchAAResults &AA, const MemoryLocation &Own) {
                       return AA.alias(Own, locationOf(B, WithTypes)) !=
                              AliasResult::NoAlias;
                     });
}

bool LoopAliases::mayAlias(const Access &A, const Access &B) const {
  return mayAlias(A, B, /*WithTypes=*/!A.IsStore || !B.IsStore);
}

bool LoopAliases::areApartByTypeAlone(const Access &Store, const Access &Other,
                                      SymbolId Iteration) const {
  if (!Steps.spend() || Store.Inst->getMetadata(LLVMContext::MD_tbaa) ==
                            Other.Inst->getMetadata(LLVMContext::MD_tbaa))
    return false;
  // Two members of one element never meet, in this iteration or another.
  Polynomial Distance = Store.Address.Sum - Other.Address.Sum;
  Polynomial Step = Store.Address.Sum.coefficient(Iteration);
  if (Distance.isConstant() && Step.isConstant() && Facts.L.isInnermost() &&
      isInt<32>(Distance.offset()) && isInt<32>(Step.offset()) &&
      std::max<int64_t>(Distance.offset() + Store.Size,
                        Other.Size - Distance.offset()) <=
          std::abs(Step.offset()))
    return false;
  return !mayAlias(Store, Other, /*WithTypes=*/true) &&
         mayAlias(Store, Other, /*WithTypes=*/false);
}

bool LoopAliases::sharesUnseen(const Instruction &I, const Access &A) const {
  MemoryLocation Where = locationOf(A, /*WithType=*/true);
  return isa<CallBase>(I) && I.mayWriteToMemory() &&
         Steps.spend(StepsPerQuery) &&
         !isModSet(Facts.A.AA.getModRefInfo(&I, Where)) &&
         mayShare(I, Where, Facts.A.AA, Facts.A.TLI);
}

/// `errno` is an int. Older versions of clang do not tag the calls that set it.
static bool cannotBeErrno(const Access &A) {
  const MDNode *Tag = A.Inst->getMetadata(LLVMContext::MD_tbaa);
  auto *Accessed = Tag ? dyn_cast<MDNode>(Tag->getOperand(1)) : nullptr;
  return isa<LoadInst, StoreInst>(A.Inst) && Accessed &&
         Accessed->getNumOperands() &&
         (Accessed->getOperand(0).equalsStr("float") ||
          Accessed->getOperand(0).equalsStr("double"));
}

bool LoopAliases::mayDisturb(const Instruction &I, const Access &A,
                             bool OrRead) const {
  if (!Steps.spend(StepsPerQuery))
    return true;
  if (auto *Call = dyn_cast<CallInst>(&I);
      Call && touchesOnlyErrno(*Call, Facts.A.TLI) && Call->willReturn() &&
      cannotBeErrno(A))
    return false;
  // A memset is a store like any other. A tag on another call is `errno`'s.
  MemoryLocation Where = locationOf(A, !(OrRead && isa<AnyMemIntrinsic>(I)));
  auto Touches = [&](BatchAAResults &AA, const MemoryLocation &Own) {
    ModRefInfo Effect = AA.getModRefInfo(&I, Own);
    return OrRead ? isModOrRefSet(Effect) : isModSet(Effect);
  };
  return mayEverMeet(Where, Facts, Touches) ||
         mayShare(I, Where, Facts.A.AA, Facts.A.TLI);
}
