//===- Compat.h - Every difference between LLVM's versions ------*- C++ -*-===//
//
// No other source tests the version. Where one spelling compiles on all of
// them, the code uses that and needs nothing from here.
//
// Each group names the first version that has no need of it, and goes when
// cmake/llvm-versions.txt lists nothing older.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SUPPORT_COMPAT_H
#define FROE_SUPPORT_COMPAT_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"
#include "llvm/Passes/OptimizationLevel.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InstructionCost.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm {
class MemIntrinsicCostAttributes;
class SCEV;
class SCEVAddRecExpr;
class SCEVExpander;
class SCEVPredicate;
} // namespace llvm

// Headers that moved in 22. Only a few files need them, and include them by
// these names.
#if LLVM_VERSION_MAJOR >= 22
#define FROE_PASS_PLUGIN_H "llvm/Plugins/PassPlugin.h"
#define FROE_DRIVER_OPTIONS_H "clang/Options/Options.h"
#else
#define FROE_PASS_PLUGIN_H "llvm/Passes/PassPlugin.h"
#define FROE_DRIVER_OPTIONS_H "clang/Driver/Options.h"
namespace clang {
namespace driver::options {} // namespace driver::options
using namespace driver;
} // namespace clang
#endif

namespace froe {

//===----------------------------------------------------------------------===//
// What LLVM 23 deprecates. Each is named here alone.
//===----------------------------------------------------------------------===//

/// A `br`, with or without a condition. 23 has a class for each.
using BrInst = llvm::BranchInst;

template <typename Derived> using PassBase = llvm::PassInfoMixin<Derived>;

/// -O2 or -O3. In 23, -Os and -Oz are only attributes of functions.
inline bool optimizesForSpeed(llvm::OptimizationLevel Level) {
  return Level.getSpeedupLevel() >= 2 && !Level.isOptimizingForSize();
}

//===----------------------------------------------------------------------===//
// Before 22
//===----------------------------------------------------------------------===//

template <typename Expander = llvm::SCEVExpander>
Expander scevExpander(auto &SE) {
#if LLVM_VERSION_MAJOR >= 22
  return Expander(SE, "froe");
#else
  return Expander(SE, SE.getDataLayout(), "froe");
#endif
}

/// Whether no phi or select may have this type.
inline bool isTokenLike(const llvm::Type &Ty) {
#if LLVM_VERSION_MAJOR >= 22
  return Ty.isTokenLikeTy();
#else
  return Ty.isTokenTy();
#endif
}

/// What a lifetime marker is about. Before 22, a size comes first.
inline llvm::Value *markedObject(const llvm::CallBase &Marker) {
  return Marker.getArgOperand(Marker.arg_size() - 1);
}

/// The cost of a masked load or store.
template <typename Attributes = llvm::MemIntrinsicCostAttributes>
llvm::InstructionCost maskedCost(const auto &TTI, bool IsStore, llvm::Type *Ty,
                                 llvm::Align Alignment, unsigned Space) {
  using namespace llvm;
#if LLVM_VERSION_MAJOR >= 22
  return TTI.getMemIntrinsicInstrCost(
      Attributes(IsStore ? Intrinsic::masked_store : Intrinsic::masked_load, Ty,
                 Alignment, Space),
      TTI.TCK_RecipThroughput);
#else
  return TTI.getMaskedMemoryOpCost(
      IsStore ? Instruction::Store : Instruction::Load, Ty, Alignment, Space);
#endif
}

/// Whether a reduction is a minimum that also decides an index. Older versions
/// do not take that for a reduction.
bool decidesIndex(const auto &Reduction) {
#if LLVM_VERSION_MAJOR >= 22
  return Reduction.hasUsesOutsideReductionChain();
#else
  return false;
#endif
}

inline llvm::SmallVector<llvm::DbgVariableRecord *>
debugValuesOf(const llvm::Value *V) {
  llvm::SmallVector<llvm::DbgVariableRecord *> Records;
#if LLVM_VERSION_MAJOR >= 22
  llvm::findDbgValues(const_cast<llvm::Value *>(V), Records);
#else
  llvm::SmallVector<llvm::DbgValueInst *> Intrinsics;
  llvm::findDbgValues(Intrinsics, const_cast<llvm::Value *>(V), &Records);
#endif
  return Records;
}

inline unsigned languageOf(const llvm::DICompileUnit &Unit) {
#if LLVM_VERSION_MAJOR >= 22
  return Unit.getSourceLanguage().getName();
#else
  return Unit.getSourceLanguage();
#endif
}

/// Undoes setupLLVMOptimizationRemarks.
void stopRemarks(auto &Context) {
#if LLVM_VERSION_MAJOR >= 22
  finalizeLLVMOptimizationRemarks(Context);
#else
  Context.setLLVMRemarkStreamer(nullptr);
#endif
  Context.setMainRemarkStreamer(nullptr);
}

[[nodiscard]] auto onScopeExit(auto Action) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::scope_exit(std::move(Action));
#else
  return llvm::make_scope_exit(std::move(Action));
#endif
}

inline void makeAbsolute(const llvm::Twine &Folder,
                         llvm::SmallVectorImpl<char> &Path) {
#if LLVM_VERSION_MAJOR >= 22
  llvm::sys::path::make_absolute(Folder, Path);
#else
  llvm::sys::fs::make_absolute(Folder, Path);
#endif
}

//===----------------------------------------------------------------------===//
// Before 21
//===----------------------------------------------------------------------===//

void insertRange(auto &Set, auto &&Range) {
  Set.insert(llvm::adl_begin(Range), llvm::adl_end(Range));
}

template <typename Set> Set setOf(auto &&Range) {
  return Set(llvm::adl_begin(Range), llvm::adl_end(Range));
}

template <typename Map>
Map::mapped_type lookupOr(const Map &Values, const auto &Key,
                          typename Map::mapped_type Default) {
  auto Found = Values.find(Key);
  return Found == Values.end() ? Default : Found->second;
}

template <typename T> const T &consumeFront(llvm::ArrayRef<T> &Items) {
  return std::exchange(Items, Items.drop_front()).front();
}

/// Peels the first \p Count iterations off \p L, which stays in LCSSA form.
void peelFirst(auto &L, unsigned Count, auto &LI, auto &SE, auto &DT, auto &AC,
               auto &Copies) {
#if LLVM_VERSION_MAJOR >= 21
  peelLoop(&L, Count, /*PeelLast=*/false, &LI, &SE, DT, &AC,
           /*PreserveLCSSA=*/true, Copies);
#else
  peelLoop(&L, Count, &LI, &SE, DT, &AC, /*PreserveLCSSA=*/true, Copies);
#endif
}

inline llvm::Intrinsic::ID reductionFor(llvm::Instruction::BinaryOps Opcode) {
  using namespace llvm;
  switch (Opcode) {
  case Instruction::Add:
    return Intrinsic::vector_reduce_add;
  case Instruction::Mul:
    return Intrinsic::vector_reduce_mul;
  case Instruction::And:
    return Intrinsic::vector_reduce_and;
  case Instruction::Or:
    return Intrinsic::vector_reduce_or;
  case Instruction::Xor:
    return Intrinsic::vector_reduce_xor;
  default:
    llvm_unreachable("not an operation on integers that may be reordered");
  }
}

inline void setAlignment(llvm::Instruction &Access, llvm::Align Alignment) {
  if (auto *Load = llvm::dyn_cast<llvm::LoadInst>(&Access))
    Load->setAlignment(Alignment);
  else
    llvm::cast<llvm::StoreInst>(Access).setAlignment(Alignment);
}

/// What a use does with a pointer.
struct PointerUse {
  /// It may learn or keep something of the address.
  bool Observes;
  /// It may learn or keep more than whether the address is null.
  bool ObservesMoreThanNull;
  /// Its result is based on the pointer.
  bool PassesOn;
};

#if LLVM_VERSION_MAJOR >= 21

inline PointerUse classifyUse(const llvm::Use &U, const llvm::Value *Base) {
  using namespace llvm;
  UseCaptureInfo Kind = DetermineUseCaptureKind(U, Base);
  return {capturesAnything(Kind.UseCC),
          capturesAnything(Kind.UseCC & ~CaptureComponents::AddressIsNull),
          capturesAnything(Kind.ResultCC)};
}

inline bool mayBeCaptured(const llvm::Value *Pointer, bool ReturnCaptures) {
  return llvm::PointerMayBeCaptured(Pointer, ReturnCaptures);
}

/// Whether \p Call reads no memory, and writes none but `errno`.
inline bool touchesOnlyErrno(const llvm::CallBase &Call,
                             const llvm::TargetLibraryInfo &) {
  auto Errno = llvm::MemoryEffects::errnoMemOnly(llvm::ModRefInfo::Mod);
  return (Call.getMemoryEffects() | Errno) == Errno;
}

inline int64_t valueOfCost(llvm::InstructionCost Valid) {
  return Valid.getValue();
}

bool hasMaskedAccess(const auto &TTI, bool IsStore, llvm::Type *Ty,
                     llvm::Align Alignment, unsigned Space) {
  return IsStore ? TTI.isLegalMaskedStore(Ty, Alignment, Space)
                 : TTI.isLegalMaskedLoad(Ty, Alignment, Space);
}

llvm::InstructionCost reversalCost(const auto &TTI, llvm::VectorType *Ty) {
  return TTI.getShuffleCost(TTI.SK_Reverse, Ty, Ty);
}

#else

inline PointerUse classifyUse(const llvm::Use &U, const llvm::Value *) {
  using namespace llvm;
  UseCaptureKind Kind = DetermineUseCaptureKind(U, nullptr);
  bool Captures = Kind == UseCaptureKind::MAY_CAPTURE;
  // A call that captures a pointer may also return it.
  return {Captures, Captures,
          Kind == UseCaptureKind::PASSTHROUGH ||
              (Captures && isa<CallBase>(U.getUser()))};
}

inline bool mayBeCaptured(const llvm::Value *Pointer, bool ReturnCaptures) {
  return llvm::PointerMayBeCaptured(Pointer, ReturnCaptures,
                                    /*StoreCaptures=*/true);
}

/// These versions have no name for `errno`, and say only that a function of
/// the math library writes something.
inline bool touchesOnlyErrno(const llvm::CallBase &Call,
                             const llvm::TargetLibraryInfo &TLI) {
  llvm::LibFunc Known;
  return Call.doesNotAccessMemory() ||
         (Call.onlyWritesMemory() && TLI.getLibFunc(Call, Known) &&
          TLI.has(Known) && Call.getCalledFunction()->isDeclaration() &&
          Call.getType()->isFloatingPointTy() &&
          llvm::none_of(Call.args(), [](const llvm::Value *Argument) {
            return Argument->getType()->isPointerTy();
          }));
}

inline int64_t valueOfCost(llvm::InstructionCost Valid) {
  return *Valid.getValue();
}

bool hasMaskedAccess(const auto &TTI, bool IsStore, llvm::Type *Ty,
                     llvm::Align Alignment, unsigned) {
  return IsStore ? TTI.isLegalMaskedStore(Ty, Alignment)
                 : TTI.isLegalMaskedLoad(Ty, Alignment);
}

llvm::InstructionCost reversalCost(const auto &TTI, llvm::VectorType *Ty) {
  return TTI.getShuffleCost(TTI.SK_Reverse, Ty);
}

#endif

/// Registers a callback for the place just ahead of the loop vectorizer.
void registerBeforeVectorizer(auto &PB, auto Add) {
  PB.registerVectorizerStartEPCallback(Add);
#if LLVM_VERSION_MAJOR < 21
  // A full LTO link has no such place, and rustc leaves all loops to that link.
  // At its start they are simplified, and not yet unrolled or vectorized.
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](auto &Passes, auto Level) {
        llvm::FunctionPassManager Own;
        Add(Own, Level);
        Passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(Own)));
      });
#endif
}

/// \p Target, as the target registry takes it.
inline auto forRegistry(const llvm::Triple &Target) {
#if LLVM_VERSION_MAJOR >= 21
  return Target;
#else
  return Target.str();
#endif
}

//===----------------------------------------------------------------------===//
// Before 20
//===----------------------------------------------------------------------===//

/// Calls an intrinsic that has no arguments and no result.
llvm::CallInst *callIntrinsic(auto &&Builder, llvm::Intrinsic::ID ID) {
  return Builder.CreateIntrinsic(Builder.getVoidTy(), ID, {});
}

#if LLVM_VERSION_MAJOR >= 20

/// What GEPOperator::collectOffset fills.
using ScaledIndices = llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4>;

inline std::optional<bool> compareBits(const llvm::KnownBits &A,
                                       const llvm::KnownBits &B,
                                       llvm::CmpInst::Predicate Pred) {
  return llvm::ICmpInst::compare(A, B, Pred);
}

/// When \p L leaves from \p Exiting, as far as the vectorizer can tell.
const llvm::SCEV *vectorizerExitCount(auto &SE, const auto &L,
                                      llvm::BasicBlock *Exiting) {
  llvm::SmallVector<const llvm::SCEVPredicate *> Assumed;
  return SE.getPredicatedExitCount(&L, Exiting, &Assumed);
}

/// \p S as a recurrence of \p L, under tests that the vectorizer would add.
const llvm::SCEVAddRecExpr *vectorizerRecurrence(auto &SE, const llvm::SCEV *S,
                                                 const auto &L) {
  llvm::SmallVector<const llvm::SCEVPredicate *> Assumed;
  return SE.convertSCEVToAddRecWithPredicates(S, &L, Assumed);
}

/// Whether an argument stays scalar in the vector form of an intrinsic.
inline bool isScalarArgument(llvm::Intrinsic::ID ID, unsigned Index) {
  return llvm::isVectorIntrinsicWithScalarOpAtArg(ID, Index, /*TTI=*/nullptr);
}

/// Has a symbolizer take the nearest line where the table says line 0.
void skipLineZero(auto &Options) { Options.SkipLineZero = true; }

/// What m_ICmp binds.
using MatchedPredicate = llvm::CmpPredicate;
inline bool hasSameSign(MatchedPredicate Pred) { return Pred.hasSameSign(); }

inline bool hasTypeSanitizer(const llvm::Function &F) {
  return F.hasFnAttribute(llvm::Attribute::SanitizeType);
}

/// Registers callbacks for the start and the end of the optimizer, which are
/// told the phase of LTO.
void registerAroundOptimizer(auto &PB, auto Early, auto Last) {
  PB.registerOptimizerEarlyEPCallback(Early);
  PB.registerOptimizerLastEPCallback(Last);
}

#else

using ScaledIndices = llvm::MapVector<llvm::Value *, llvm::APInt>;

inline std::optional<bool> compareBits(const llvm::KnownBits &A,
                                       const llvm::KnownBits &B,
                                       llvm::CmpInst::Predicate Pred) {
  using namespace llvm;
  if (ICmpInst::isEquality(Pred))
    return Pred == CmpInst::ICMP_EQ ? KnownBits::eq(A, B) : KnownBits::ne(A, B);
  if (ICmpInst::isLT(Pred) || ICmpInst::isLE(Pred))
    return compareBits(B, A, CmpInst::getSwappedPredicate(Pred));
  if (ICmpInst::isGT(Pred))
    return CmpInst::isSigned(Pred) ? KnownBits::sgt(A, B)
                                   : KnownBits::ugt(A, B);
  return CmpInst::isSigned(Pred) ? KnownBits::sge(A, B) : KnownBits::uge(A, B);
}

const llvm::SCEV *vectorizerExitCount(auto &SE, const auto &L,
                                      llvm::BasicBlock *Exiting) {
  // Assumptions are made only for a loop as a whole.
  llvm::SmallVector<const llvm::SCEVPredicate *, 4> Assumed;
  return L.getExitingBlock() ? SE.getPredicatedBackedgeTakenCount(&L, Assumed)
                             : SE.getExitCount(&L, Exiting);
}

const llvm::SCEVAddRecExpr *vectorizerRecurrence(auto &SE, const llvm::SCEV *S,
                                                 const auto &L) {
  llvm::SmallPtrSet<const llvm::SCEVPredicate *, 4> Assumed;
  return SE.convertSCEVToAddRecWithPredicates(S, &L, Assumed);
}

inline bool isScalarArgument(llvm::Intrinsic::ID ID, unsigned Index) {
  return llvm::isVectorIntrinsicWithScalarOpAtArg(ID, Index);
}

void skipLineZero(auto &) {}

using MatchedPredicate = llvm::CmpInst::Predicate;
inline bool hasSameSign(MatchedPredicate) { return false; }

inline bool hasTypeSanitizer(const llvm::Function &) { return false; }

/// Runs the passes of whichever phase it turns out to be in.
struct ByPhasePass : PassBase<ByPhasePass> {
  using Phase = llvm::ThinOrFullLTOPhase;

  ByPhasePass(const auto &Add, llvm::OptimizationLevel Level,
              std::shared_ptr<bool> Vectorizes)
      : Vectorizes(std::move(Vectorizes)) {
    Add(Thin, Level, Phase::ThinLTOPreLink);
    Add(Full, Level, Phase::FullLTOPreLink);
    Add(Other, Level, Phase::None);
  }

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &AM) {
    // Only the pipeline before a ThinLTO link has no vectorizer, and clang
    // marks a module for full LTO by saying that it is not thin.
    auto *IsThin = llvm::mdconst::extract_or_null<llvm::ConstantInt>(
        M.getModuleFlag("ThinLTO"));
    return (!*Vectorizes                 ? Thin
            : IsThin && IsThin->isZero() ? Full
                                         : Other)
        .run(M, AM);
  }
  static bool isRequired() { return true; }

  std::shared_ptr<bool> Vectorizes;
  llvm::ModulePassManager Thin, Full, Other;
};

void registerAroundOptimizer(auto &PB, auto Early, auto Last) {
  // One builder may make several pipelines. This is about its latest.
  auto Vectorizes = std::make_shared<std::shared_ptr<bool>>();
  PB.registerOptimizerEarlyEPCallback([=](auto &Passes, auto Level) {
    *Vectorizes = std::make_shared<bool>();
    Passes.addPass(ByPhasePass(Early, Level, *Vectorizes));
  });
  PB.registerVectorizerStartEPCallback([=](auto &, auto) {
    if (*Vectorizes)
      **Vectorizes = true;
  });
  PB.registerOptimizerLastEPCallback([=](auto &Passes, auto Level) {
    Passes.addPass(ByPhasePass(Last, Level, *Vectorizes));
  });
}

#endif

} // namespace froe

#if LLVM_VERSION_MAJOR < 20
// LLVM's own take no pointer to const.
namespace llvm {
inline Type *getLoadStoreType(const Value *I) {
  return getLoadStoreType(const_cast<Value *>(I));
}
inline Align getLoadStoreAlignment(const Value *I) {
  return getLoadStoreAlignment(const_cast<Value *>(I));
}
inline unsigned getLoadStoreAddressSpace(const Value *I) {
  return getLoadStoreAddressSpace(const_cast<Value *>(I));
}
} // namespace llvm
#endif

#endif // FROE_SUPPORT_COMPAT_H
