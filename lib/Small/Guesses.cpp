//===- Guesses.cpp - Which values are probably small ----------------------===//
//
// The subject is the count of an inner loop, a stride or a distance. A profile
// says what a count is. Failing that, the values are those that the function
// compares the subject with, and those that the addresses suggest:
//
//     out[p*n + c] = ... alpha[p]        n channels: 1 to 4
//     in[(y*n + dy)*w + x*n + dx]        a window of side n: 2 or 3
//     in[(y*n + dy)*w + x*n + dx]        or a stride, if it is no count: 1 or 2
//     out[i] = bytes[i*n]                one channel of 2 to 4
//     row[i] += row[i - n]               the size of a pixel: 1 to 4
//
// Rows of a picture or a matrix look much like channels. They are told apart by
// their neighbours, their pitches, their types, and by being square. A wrong
// guess costs code and one test, and is never a wrong result.
//
//===----------------------------------------------------------------------===//

#include "Small/Guesses.h"

#include "Lanes/Solve/Solve.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr uint64_t MaxChannels = 4, MaxCompared = 16, MaxProfiled = 64;
static constexpr size_t MaxValues = 5;

using Values = std::set<uint64_t>;

namespace {

class Guesser {
public:
  explicit Guesser(const lanes::Nest &N) : N(N), Symbols(*N.Symbols) {}
  std::optional<SmallGuess> run() const;

private:
  Value *subjectOf(const Polynomial &Sum, int64_t Scale) const;
  Value *countOf(const Loop &Own) const;
  Polynomial stepOf(const Access &A, const Loop &Own) const {
    return A.Address.Sum.coefficient(N.counterOf(Own));
  }
  bool isContiguous(const Access &A, const Loop &Own) const {
    return stepOf(A, Own) == A.Size;
  }
  Value *strideOf(const Access &A) const {
    return subjectOf(stepOf(A, *N.L), A.Size);
  }
  bool looksLikeRows(const Loop &Inner, Value *Count) const;
  Values valuesOfCount(const Loop &Inner, Value *Count) const;
  std::optional<SmallGuess> guessWindowStride() const;
  std::optional<SmallGuess> guessDistance() const;
  std::optional<SmallGuess> guessStride() const;

  const lanes::Nest &N;
  const SymbolTable &Symbols;
};

} // namespace

static Type *typeOf(const Access &A) { return getLoadStoreType(A.Inst); }

/// The constants that the function compares \p V with.
static Values comparedWith(Value *V) {
  Values Found;
  auto Add = [&](const APInt &Constant) {
    if (!Constant.isZero() && Constant.ule(MaxCompared))
      Found.insert(Constant.getZExtValue());
  };
  for (User *U : V->users()) {
    const APInt *Constant;
    MatchedPredicate Pred;
    if (isa<ZExtInst, SExtInst>(U))
      Found.merge(comparedWith(U));
    else if (auto *Switch = dyn_cast<SwitchInst>(U))
      for (auto Case : Switch->cases())
        Add(Case.getCaseValue()->getValue());
    else if (!match(U, m_ICmp(Pred, m_Specific(V), m_APInt(Constant))))
      continue;
    else if (ICmpInst::isEquality(Pred))
      Add(*Constant);
  }
  // LLVM itself compares the counts of loops with one.
  return Found == Values{1} ? Values() : Found;
}

/// Whether \p V is the count of a loop around \p L.
static bool countsLoopAround(const Loop &L, Value *V) {
  auto IsSubject = [&](Value *Bound) {
    return match(Bound, m_ZExtOrSExtOrSelf(m_Specific(V)));
  };
  for (const Loop *Own = L.getParentLoop(); Own; Own = Own->getParentLoop())
    if (ICmpInst *Again = Own->getLatchCmpInst();
        Again && any_of(Again->operand_values(), IsSubject))
      return true;
  return false;
}

/// The value of which \p Sum is \p Scale times, give or take casts and clamps.
Value *Guesser::subjectOf(const Polynomial &Sum, int64_t Scale) const {
  if (Sum.offset() || Sum.terms().size() != 1 ||
      Sum.terms().front().Scale != Scale || !Sum.terms().front().single())
    return nullptr;
  const Symbol &S = Symbols[Sum.terms().front().single()];
  if (S.K == Symbol::Input)
    return S.Ty->isIntegerTy() && !isa<Constant>(S.Origin) ? S.Origin : nullptr;
  bool KeepsValue = S.K == Symbol::Operation && S.Fixed &&
                    (Instruction::isCast(S.Opcode) ||
                     (isa_and_nonnull<MinMaxIntrinsic>(S.Origin) &&
                      S.Operands[1].Sum.isConstant()));
  return KeepsValue ? subjectOf(S.Operands[0].Sum, 1) : nullptr;
}

Value *Guesser::countOf(const Loop &Own) const {
  auto At = N.Extents.find(N.counterOf(Own));
  return At == N.Extents.end() ? nullptr : subjectOf(At->second + 1, 1);
}

bool Guesser::looksLikeRows(const Loop &Inner, Value *Count) const {
  bool IsSum = any_of(Inner.getHeader()->phis(), [](const PHINode &Phi) {
    return Phi.getType()->isFloatingPointTy();
  });
  bool HasWeights = false, HasFloats = false, TellsThemApart = false;
  for (const Access &A : N.Memory.accesses()) {
    bool Moves = !stepOf(A, *N.L).isZero(),
         MovesInside = !stepOf(A, Inner).isZero();
    bool IsDense = isContiguous(A, Inner) && strideOf(A) == Count;
    auto IsNeighbour = [&](const Access &Other) {
      return Other.Address.Sum - A.Address.Sum == A.Size;
    };
    if (typeOf(A)->isDoubleTy() ||
        (IsDense && any_of(N.Memory.accesses(), IsNeighbour)) ||
        (Moves && MovesInside && !IsDense && !isContiguous(A, *N.L)))
      return true;
    HasWeights |= MovesInside && !Moves && !A.IsStore;
    HasFloats |= IsDense && typeOf(A)->isFloatTy();
    TellsThemApart |= (Moves || MovesInside) && !IsDense;
  }
  // A matrix times a vector gets lanes, and a nest that is all dense collapses.
  return (IsSum && HasWeights && HasFloats) || !TellsThemApart ||
         countOf(*N.L) == Count || countsLoopAround(*N.L, Count);
}

Values Guesser::valuesOfCount(const Loop &Inner, Value *Count) const {
  auto IsPerChannel = [&](const Access &A) {
    auto *Local = dyn_cast<AllocaInst>(getUnderlyingObject(A.Pointer));
    std::optional<TypeSize> Size =
        Local ? Local->getAllocationSize(Symbols.layout()) : std::nullopt;
    return Size && isContiguous(A, Inner) &&
           Size->getKnownMinValue() <= MaxChannels * A.Size;
  };
  if (any_of(N.Memory.accesses(), IsPerChannel))
    return {1, 2, 3, 4};
  for (const Access &A : N.Memory.accesses()) {
    if (strideOf(A) != Count)
      continue;
    if (Inner.isInnermost() && isContiguous(A, Inner))
      return looksLikeRows(Inner, Count) ? Values() : Values{1, 2, 3, 4};
    for (const Loop *Row : Inner)
      if (countOf(*Row) == Count && isContiguous(A, *Row) &&
          !stepOf(A, Inner).isZero() && countOf(*N.L) != Count)
        return {2, 3};
  }
  return {};
}

std::optional<SmallGuess> Guesser::guessWindowStride() const {
  for (const Loop *Rows : *N.L)
    for (const Loop *Row : *Rows)
      for (const Access &A : N.Memory.accesses())
        if (Value *Stride = strideOf(A);
            Stride && Stride != countOf(*Row) &&
            Stride != subjectOf(stepOf(A, *Rows), A.Size) &&
            isContiguous(A, *Row) && !stepOf(A, *Rows).isConstant() &&
            !typeOf(A)->isDoubleTy())
          return SmallGuess{Stride, {1, 2}};
  return std::nullopt;
}

std::optional<SmallGuess> Guesser::guessDistance() const {
  // In `a[y*w + x] += a[(y - 1)*w + x]`, the distance is a whole row.
  auto IsInRow = [&](const Access &A) {
    return any_of(A.Address.Sum.terms(),
                  [](const Polynomial::Term &T) { return !T.single(); }) ||
           (!N.L->isOutermost() && N.Extents.at(N.Lane).terms().size() == 1);
  };
  for (const Access &Store : N.Memory.accesses())
    for (const Access &Load : N.Memory.accesses())
      // A mere copy is a match of a compressor, at any distance.
      if (Store.IsStore && !Load.IsStore && isContiguous(Store, *N.L) &&
          Store.Inst->getOperand(0) != Load.Inst &&
          !typeOf(Store)->isDoubleTy())
        if (Value *Distance =
                subjectOf(Store.Address.Sum - Load.Address.Sum, Store.Size);
            Distance && !IsInRow(Store))
          return SmallGuess{Distance, {1, 2, 3, 4}};
  return std::nullopt;
}

std::optional<SmallGuess> Guesser::guessStride() const {
  if (none_of(N.Memory.accesses(),
              [&](const Access &A) { return isContiguous(A, *N.L); }))
    return std::nullopt;
  for (const Access &A : N.Memory.accesses()) {
    Value *Stride = strideOf(A);
    if (!Stride || Stride == countOf(*N.L))
      continue;
    // Elsewhere in a nest, it is more likely the pitch of a column.
    bool IsSplit = countsLoopAround(*N.L, Stride);
    if (A.Size == 1 && (IsSplit || N.L->isOutermost()))
      return SmallGuess{Stride, {2, 3, 4}};
    if (A.Size <= 4 && (IsSplit || (A.Size == 2 && N.L->isOutermost())))
      return SmallGuess{Stride, {2}};
    if (!comparedWith(Stride).empty())
      return SmallGuess{Stride, {}};
  }
  return std::nullopt;
}

std::optional<SmallGuess> Guesser::run() const {
  for (Loop *Inner : *N.L) {
    Value *Count = countOf(*Inner);
    if (!Count)
      continue;
    if (Inner->getHeader()->getParent()->hasProfileData()) {
      std::optional<unsigned> Trips = getLoopEstimatedTripCount(Inner);
      if (Trips && *Trips && *Trips <= MaxProfiled)
        return SmallGuess{Count, {*Trips}, Inner};
      continue;
    }
    Values Likely = valuesOfCount(*Inner, Count);
    Likely.merge(comparedWith(Count));
    if (!Likely.empty())
      return SmallGuess{Count, Likely, Inner};
  }
  std::optional<SmallGuess> Found =
      N.L->isInnermost() ? guessDistance() : guessWindowStride();
  if (!Found && N.L->isInnermost())
    Found = guessStride();
  if (Found)
    Found->Values.merge(comparedWith(Found->Subject));
  return Found;
}

std::optional<SmallGuess> froe::guessSmallValue(Loop &L, const Analyses &A) {
  if (lanes::checkStructure(L, A.LI))
    return std::nullopt;
  LoopFacts Facts(L, A);
  lanes::Nest N(L, A.LI);
  if (Facts.hasCalls() || lanes::findForms(N, Facts) ||
      !all_of(N.Memory.accesses(), [](const Access &Own) {
        return isa<LoadInst, StoreInst>(Own.Inst);
      }))
    return std::nullopt;
  std::optional<SmallGuess> Found = Guesser(N).run();
  if (!Found)
    return std::nullopt;
  unsigned Width = Found->Subject->getType()->getIntegerBitWidth();
  std::erase_if(Found->Values, [&](uint64_t V) { return !isUIntN(Width, V); });
  while (Found->Values.size() > MaxValues)
    Found->Values.erase(std::prev(Found->Values.end()));
  return Found;
}
