//===- Effects.cpp - What alias analysis does not say ---------------------===//

#include "Analysis/Effects.h"
#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

static Intrinsic::ID intrinsicOf(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

bool froe::mayNotContinue(const Instruction &I) {
  if (I.isTerminator())
    return isa<InvokeInst>(I);
  return !isGuaranteedToTransferExecutionToSuccessor(&I);
}

bool froe::mayFree(const Instruction &I) {
  if (I.isAtomic() || I.isVolatile() ||
      intrinsicOf(I) == Intrinsic::stackrestore)
    return true;
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->mayWriteToMemory() && !isa<MemIntrinsic>(Call) &&
         !(Call->hasFnAttr(Attribute::NoFree) &&
           Call->hasFnAttr(Attribute::NoSync));
}

static bool isNeverFreed(const Value &Object) {
  if (auto *Local = dyn_cast<AllocaInst>(&Object))
    return Local->isStaticAlloca();
  // Freeing is a write, which nobody may do to a shared reference of Rust's.
  auto *Parameter = dyn_cast<Argument>(&Object);
  return !Object.canBeFreed() || (Parameter && Parameter->hasNoAliasAttr() &&
                                  Parameter->onlyReadsMemory());
}

bool froe::staysAllocated(const Value *Pointer, const BasicBlock &At) {
  constexpr size_t MaxInstructions = 2048;
  const Value *Object = getUnderlyingObject(Pointer);
  if (isNeverFreed(*Object))
    return true;
  // Any other instruction only passes on a pointer that may dangle already.
  auto *Call = dyn_cast<CallBase>(Object);
  if (!isa<Argument, LoadInst>(Object) &&
      (!Call || Call->getReturnedArgOperand()))
    return false;

  // On each path back, the object must be defined or accessed before anything
  // is met that could free it.
  auto ShowsAlive = [&](const Instruction &I) {
    const Value *Accessed = getLoadStorePointerOperand(&I);
    return &I == Object ||
           (Accessed && !mayFree(I) && getUnderlyingObject(Accessed) == Object);
  };
  auto Blocks =
      setOf<SmallSetVector<const BasicBlock *, 16>>(predecessors(&At));
  size_t Seen = 0;
  for (size_t N = 0; N < Blocks.size(); ++N) {
    auto Backwards = reverse(*Blocks[N]);
    auto Decisive = find_if(Backwards, [&](const Instruction &I) {
      return ShowsAlive(I) || mayFree(I) || ++Seen > MaxInstructions;
    });
    if (Decisive == Backwards.end())
      insertRange(Blocks, predecessors(Blocks[N]));
    else if (!ShowsAlive(*Decisive))
      return false;
  }
  return true;
}

SmallVector<Value *, 1> froe::danglingObjects(const Value *Pointer,
                                              const BasicBlock &At) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Pointer, Objects);
  SmallVector<Value *, 1> Dangling;
  for (const Value *Object : Objects)
    if (bool MayBeNull, MayBeFreed;
        Object->getPointerDereferenceableBytes(At.getDataLayout(), MayBeNull,
                                               MayBeFreed) &&
        !staysAllocated(Object, At))
      Dangling.push_back(const_cast<Value *>(Object));
  return Dangling;
}

static bool maySynchronize(const Instruction &I, const TargetLibraryInfo &TLI) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isAtomic() || I.isVolatile();
  if (Call->hasFnAttr(Attribute::NoSync) || Call->doesNotAccessMemory())
    return false;
  if (isa<MemIntrinsic>(Call))
    return Call->isVolatile();
  if (isAllocationFn(Call, &TLI) || getFreedOperand(Call, &TLI))
    return false;
  // LLVM marks no library function `nosync`. One that cannot reach the
  // program's other memory, such as `sqrt` or `strlen`, takes no lock.
  LibFunc Known;
  return !TLI.getLibFunc(*Call, Known) || !Call->willReturn();
}

bool froe::mayShare(const Instruction &I, const MemoryLocation &Location,
                    AAResults &AA, const TargetLibraryInfo &TLI) {
  if (!maySynchronize(I, TLI) || !isModSet(AA.getModRefInfoMask(Location)))
    return false;
  const Value *Object = getUnderlyingObject(Location.Ptr);
  return !isIdentifiedFunctionLocal(Object) ||
         mayBeCaptured(Object, /*ReturnCaptures=*/false);
}

bool froe::mayReturnTwice(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && (Call->hasFnAttr(Attribute::ReturnsTwice) ||
                  intrinsicOf(I) == Intrinsic::eh_sjlj_setjmp);
}

bool froe::mayReturnTwice(const Function &F) {
  return any_of(instructions(F),
                [](const Instruction &I) { return mayReturnTwice(I); });
}

bool froe::isRepeatable(const Instruction &I) {
  if (isa<FreezeInst>(I))
    return isGuaranteedNotToBeUndefOrPoison(I.getOperand(0));
  if (isa<FPMathOperator>(I) && I.getFastMathFlags().any())
    return false;
  if (!isa<CallBase>(I) || isa<MinMaxIntrinsic, BinaryOpIntrinsic>(I))
    return true;
  switch (intrinsicOf(I)) {
  case Intrinsic::abs:
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
  case Intrinsic::ceil:
  case Intrinsic::copysign:
  case Intrinsic::ctlz:
  case Intrinsic::ctpop:
  case Intrinsic::cttz:
  case Intrinsic::fabs:
  case Intrinsic::floor:
  case Intrinsic::fma:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
  case Intrinsic::fshl:
  case Intrinsic::fshr:
  case Intrinsic::is_fpclass:
  case Intrinsic::round:
  case Intrinsic::scmp:
  case Intrinsic::sqrt:
  case Intrinsic::threadlocal_address:
  case Intrinsic::trunc:
  case Intrinsic::ucmp:
    return true;
  default:
    return false;
  }
}

bool froe::isWellDefined(const Value *V) {
  // A loop that branches on its next counter cannot go on with a poison one.
  // Freezing that counter would cost it its no-wrap flags.
  auto IsTested = [V](const Use &Incoming) {
    using namespace PatternMatch;
    BasicBlock *From = cast<PHINode>(V)->getIncomingBlock(Incoming);
    return match(Incoming.get(), m_Add(m_Specific(V), m_ConstantInt())) &&
           match(From->getTerminator(),
                 m_Br(m_c_ICmp(m_Specific(Incoming), m_Value()), m_BasicBlock(),
                      m_BasicBlock()));
  };
  auto *Phi = dyn_cast<PHINode>(V);
  return isGuaranteedNotToBeUndefOrPoison(V) ||
         (Phi && all_of(Phi->incoming_values(), [&](const Use &Incoming) {
            return isGuaranteedNotToBeUndefOrPoison(Incoming) ||
                   IsTested(Incoming);
          }));
}

bool froe::usesX87(const Function &F, const TargetTransformInfo &TTI) {
  // SSE2 brought both this type and scalar doubles.
  Type *Pair = FixedVectorType::get(Type::getDoubleTy(F.getContext()), 2);
  return Triple(F.getParent()->getTargetTriple()).isX86() &&
         !TTI.isTypeLegal(Pair);
}
