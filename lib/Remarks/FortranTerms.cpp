//===- FortranTerms.cpp - Elements of Fortran's arrays --------------------===//
//
// flang turns `a(i, j + 1)` into `a + 4 * ((i - 1) + j * n)`. This multiplies
// that out, gives each term to the last dimension whose stride divides it, and
// adds the lower bounds back. If anything is left over, it says `a(...)`.
//
//===----------------------------------------------------------------------===//

#include "Remarks/FortranTerms.h"

#include "Analysis/Counters.h"
#include "Remarks/DebugNames.h"
#include "Support/Compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

using Index = AddressParts::Index;
using Speller = function_ref<std::string(const Value *)>;

/// A descriptor has three fields for each dimension, after a header as long.
enum Field { LowerBound, Extent, Stride };
static constexpr int64_t FieldSize = 8, DimensionSize = 3 * FieldSize;
static constexpr unsigned MaxSteps = 64;

namespace {
class Array {
public:
  Array(const Value *Variable, const DICompositeType &Type)
      : Variable(Variable), Type(Type) {}
  std::optional<std::string> subscripts(const AddressParts &Address,
                                        Speller Spell) const;

private:
  const DISubrange *range(unsigned Dimension) const {
    return dyn_cast<DISubrange>(Type.getElements()[Dimension]);
  }
  bool is(const Value *V, Field Wanted, unsigned Dimension) const;
  bool isShape(const Value *V) const;
  std::optional<SmallVector<Index>> expand(const AddressParts &Address) const;
  bool takeFactor(Index &Term, Field Wanted, unsigned Dimension) const;
  int64_t takeStride(Index &Term, unsigned Dimension) const;

  /// The address of the elements, or of the descriptor.
  const Value *Variable;
  const DICompositeType &Type;
};
} // namespace

static bool holds(const Value *V, const DIVariable *Var) {
  return any_of(debugValuesOf(V),
                [&](auto *Record) { return Record->getVariable() == Var; });
}

bool Array::is(const Value *V, Field Wanted, unsigned Dimension) const {
  if (auto *Load = dyn_cast<LoadInst>(V); Load && Type.getRawDataLocation()) {
    const Value *Pointer = Load->getPointerOperand();
    APInt Offset(
        Load->getDataLayout().getIndexTypeSizeInBits(Pointer->getType()), 0);
    return Pointer->stripAndAccumulateConstantOffsets(
               Load->getDataLayout(), Offset, /*AllowNonInbounds=*/true) ==
               Variable &&
           Offset == DimensionSize * (Dimension + 1) + FieldSize * Wanted;
  }
  auto *Count = dyn_cast_if_present<DIVariable *>(range(Dimension)->getCount());
  return Wanted == Extent && Count && !isa<Constant>(V) &&
         (holds(V, Count) || any_of(V->users(), [&](const User *U) {
            return isa<CastInst>(U) && holds(U, Count);
          }));
}

bool Array::isShape(const Value *V) const {
  return any_of(seq<unsigned>(Type.getElements().size()),
                [&](unsigned Dimension) { return is(V, Extent, Dimension); });
}

/// \p Address as a sum of products that cannot be taken further apart.
std::optional<SmallVector<Index>>
Array::expand(const AddressParts &Address) const {
  // The factors that are yet to be looked into, and the term so far.
  SmallVector<std::pair<SmallVector<const Value *, 3>, Index>> Pending;
  for (const Index &Term : Address.Scaled) {
    auto &[Open, Own] = Pending.emplace_back();
    Own.Scale = Term.Scale;
    for (const Value *V : Term.Factors)
      (Counter::of(V) ? Own.Factors : Open).push_back(V);
  }
  SmallVector<Index> Terms{{{}, Address.Constant}};
  for (unsigned Step = 0; !Pending.empty(); ++Step) {
    auto [Open, Term] = Pending.pop_back_val();
    if (Step > MaxSteps || !isInt<32>(Term.Scale))
      return std::nullopt;
    if (Open.empty()) {
      auto *Like = find_if(Terms, [&](const Index &Other) {
        return std::ranges::is_permutation(Other.Factors, Term.Factors);
      });
      if (Like == Terms.end())
        Terms.push_back(Term);
      else
        Like->Scale += Term.Scale;
      continue;
    }
    const Value *V = Open.pop_back_val(), *A, *B;
    auto Push = [&](int64_t Times, ArrayRef<const Value *> Parts,
                    ArrayRef<const Value *> Whole = {}) {
      auto &[Rest, Own] = Pending.emplace_back(Open, Term);
      append_range(Rest, Parts);
      append_range(Own.Factors, Whole);
      Own.Scale *= Times;
    };
    uint64_t Shift;
    if (std::optional<int64_t> Constant = smallConstant(V)) {
      Push(*Constant, {});
    } else if (std::optional<NamedCounter> Own = asNamedCounter(V)) {
      Push(Own->Addend, {});
      Push(1, {}, Own->Phi);
    } else if (uncast(V) != V && (!isNamed(V) || isShape(V))) {
      Push(1, uncast(V));
    } else if (isShape(V) || isNamed(V)) {
      Push(1, {}, V);
    } else if (match(V, m_AddLike(m_Value(A), m_Value(B))) ||
               match(V, m_Sub(m_Value(A), m_Value(B)))) {
      Push(isa<SubOperator>(V) ? -1 : 1, B);
      Push(1, A);
    } else if (match(V, m_Mul(m_Value(A), m_Value(B)))) {
      Push(1, {B, A});
    } else if (match(V, m_Shl(m_Value(A), m_ConstantInt(Shift))) &&
               Shift < 31) {
      Push(1 << Shift, A);
    } else {
      Push(1, {}, V);
    }
  }
  erase_if(Terms, [](const Index &Term) { return !Term.Scale; });
  return Terms;
}

bool Array::takeFactor(Index &Term, Field Wanted, unsigned Dimension) const {
  auto *Found = find_if(
      Term.Factors, [&](const Value *V) { return is(V, Wanted, Dimension); });
  if (Found == Term.Factors.end())
    return false;
  Term.Factors.erase(Found);
  return true;
}

/// Removes from \p Term the factors of the stride of \p Dimension, and returns
/// the constant in that stride; or zero, if \p Term lacks one of them.
int64_t Array::takeStride(Index &Term, unsigned Dimension) const {
  if (takeFactor(Term, Stride, Dimension))
    return 1;
  int64_t Size = sizeOf(Type.getBaseType());
  for (unsigned Inner = 0; Inner < Dimension; ++Inner) {
    auto *Count = dyn_cast_if_present<ConstantInt *>(range(Inner)->getCount());
    if (Count ? MulOverflow(Size, Count->getSExtValue(), Size)
              : !takeFactor(Term, Extent, Inner))
      return 0;
  }
  return std::max<int64_t>(Size, 0);
}

static void append(std::string &Text, int64_t Scale, StringRef Product) {
  if (!Scale)
    return;
  Text += Text.empty() ? (Scale < 0 ? "-" : "") : (Scale < 0 ? " - " : " + ");
  if (std::abs(Scale) != 1 || Product.empty())
    Text += itostr(std::abs(Scale)) + (Product.empty() ? "" : " * ");
  Text += Product;
}

std::optional<std::string> Array::subscripts(const AddressParts &Address,
                                             Speller Spell) const {
  unsigned Rank = Type.getElements().size();
  if (!all_of(Type.getElements(), IsaPred<DISubrange>))
    return std::nullopt;
  // Older versions of flang leave out an extent that is not a constant.
  for (unsigned Dimension = 0; Dimension + 1 < Rank; ++Dimension)
    if (!range(Dimension)->getCount())
      return std::nullopt;
  std::optional<SmallVector<Index>> Terms = expand(Address);
  if (!Terms)
    return std::nullopt;
  SmallVector<std::string> All(Rank);
  for (unsigned Dimension : reverse(seq(Rank))) {
    DISubrange::BoundType Lower = range(Dimension)->getLowerBound();
    auto *Fixed = dyn_cast_if_present<ConstantInt *>(Lower);
    int64_t Constant = Fixed ? Fixed->getSExtValue() : Lower ? 0 : 1;
    bool KnowsLower = Fixed || !Lower;
    for (Index &Term : *Terms) {
      Index Own = Term;
      int64_t Size = takeStride(Own, Dimension);
      if (!Size || (Term.Scale % Size && !Own.Factors.empty()))
        continue;
      // `a(i - 1, j)` is likelier than `a(i + 127, j - 1)`.
      Own.Scale =
          divideFloorSigned(Term.Scale + (Dimension ? Size / 2 : 0), Size);
      Term.Scale -= Own.Scale * Size;
      if (Own.Factors.empty())
        Constant += Own.Scale;
      else if (!KnowsLower && Own.Scale == -1 && Own.Factors.size() == 1 &&
               is(Own.Factors[0], LowerBound, Dimension))
        KnowsLower = true;
      else
        append(All[Dimension], Own.Scale,
               join(map_range(Own.Factors, Spell), " * "));
    }
    erase_if(*Terms, [](const Index &Term) { return !Term.Scale; });
    if (!KnowsLower)
      return std::nullopt;
    append(All[Dimension], Constant, "");
    if (All[Dimension].empty())
      All[Dimension] = "0";
  }
  return Terms->empty() ? std::optional(join(All, ", ")) : std::nullopt;
}

std::optional<ArrayPart> froe::describeArrayPart(const AddressParts &Address,
                                                 Speller Spell) {
  // The first field of a descriptor points to the elements.
  auto *Load = dyn_cast<LoadInst>(Address.Base);
  const Value *Holder = Load ? Load->getPointerOperand() : Address.Base;
  std::optional<Variable> Var = variableAt(Holder);
  auto *Type = dyn_cast_if_present<DICompositeType>(Var ? unqualified(Var->Type)
                                                        : nullptr);
  if (!Type || Type->getTag() != dwarf::DW_TAG_array_type ||
      (Load && !Type->getRawDataLocation()))
    return std::nullopt;
  std::string Name = Var->Name.str();
  if (Load || !Type->getRawDataLocation())
    return {
        {Name,
         Name + "(" +
             Array(Holder, *Type).subscripts(Address, Spell).value_or("...") +
             ")"}};
  int64_t Dimension = Address.Constant / DimensionSize;
  if (Dimension < 1 || !Address.Scaled.empty())
    return {{Name, Name}};
  static constexpr const char *Inquiries[] = {"lbound(", "size(", "stride("};
  return {{Name, Inquiries[Address.Constant % DimensionSize / FieldSize] +
                     Name + ", " + itostr(Dimension) + ")"}};
}
