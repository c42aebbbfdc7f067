//===- SourceTerms.cpp - IR values as a programmer would say them ---------===//
//
// A value is called by its variable's name if debug records give one, and is
// otherwise spelled from its operands. An address is taken apart into a base, a
// constant and scaled indices, which are then spent on the base's debug type:
//
//   base `in`, constant 8            struct Image *   in->width
//   base `a`, constant -4, 4 * i     float *          a[i - 1]
//
//===----------------------------------------------------------------------===//

#include "Remarks/SourceTerms.h"
#include "Analysis/Counters.h"
#include "Remarks/DebugNames.h"
#include "Remarks/FortranTerms.h"
#include "Support/Compat.h"
#include "Support/SymbolNames.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxValues = 32;
static constexpr size_t MaxLength = 120;

namespace {
/// How tightly an operator binds, loosest first.
enum Binding {
  Choice,
  Or,
  And,
  Bits,
  Compare,
  Shift,
  Sum,
  Product,
  Prefix,
  Atom
};

struct Term {
  std::string Text;
  Binding Binds = Atom;
  const DIType *Type = nullptr;
  /// What it points to, where Type does not say.
  const DIType *Element = nullptr;

  std::string atLeast(Binding Needed) const {
    return Binds < Needed ? "(" + Text + ")" : Text;
  }
};

/// The part of an address that no subscript or member accounts for yet.
using Displacement = AddressParts;

struct Place {
  Term Object;
  std::string Buffer;
};

class Describer {
public:
  Term value(const Value *V);
  Place place(const Value *Pointer);
  Place place(Displacement Rest, const Value *Pointer);

private:
  Term binary(const Value *Left, StringRef Symbol, Binding Binds,
              const Value *Right);
  std::optional<Term> structure(const Value *V);
  std::optional<Term> arithmetic(const BinaryOperator &Operation);
  std::optional<Term> call(const CallBase &Call);
  Term sum(const Value *Left, const Value *Right);
  Term address(const Value *Pointer);
  Term factor(const Value *V);
  std::string takeSubscript(Displacement &Rest, int64_t Size);
  void descend(Place &Where, Displacement &Rest);

  unsigned Budget = MaxValues;
  bool InFortran = false;
};
} // namespace

static Term join(const Term &Left, StringRef Symbol, Binding Binds,
                 const Term &Right) {
  // Few people remember how the bit operators bind, so they get parentheses.
  bool Obscure = Binds == Bits || Binds == Shift;
  bool Associates = is_contained({"+", "&&", "||"}, Symbol);
  return {Left.atLeast(Obscure ? Prefix : Binds) + " " + Symbol.str() + " " +
              Right.atLeast(Obscure      ? Prefix
                            : Associates ? Binds
                                         : Binding(Binds + 1)),
          Binds};
}

static Term number(int64_t N) { return {std::to_string(N)}; }

static const Value *withoutCasts(const Value *V) {
  for (unsigned Step = 0;
       Step < MaxValues && uncast(V) != V && !variableHolding(V); ++Step)
    V = uncast(V);
  return V;
}

/// Whether \p V is the next value of the variable \p Name, as in `i = i + 1`.
static bool isUpdateOf(const Value *V, StringRef Name) {
  // Rust keeps a counter's next value in the iterator, under another name.
  PHINode *Counter;
  Value *Start, *Step;
  if (auto *Next = dyn_cast<BinaryOperator>(V);
      Next && matchSimpleRecurrence(Next, Counter, Start, Step))
    return true;
  return isa<BinaryOperator, GetElementPtrInst>(V) &&
         any_of(cast<Instruction>(V)->operands(), [&](const Value *Operand) {
           auto Before = variableHolding(withoutCasts(Operand));
           return Before && Before->Name == Name;
         });
}

/// The variable to call \p V by, in preference to spelling it out.
static std::optional<Variable> ownVariable(const Value *V) {
  auto Var = variableHolding(V);
  if (Var && (Var->Borrowed || isUpdateOf(V, Var->Name)))
    return std::nullopt;
  return Var;
}

/// \p V as a counter, unless it is better known by another name.
static std::optional<NamedCounter> ownCounter(const Value *V) {
  std::optional<NamedCounter> Own = asNamedCounter(V);
  auto Var = Own && Own->Addend ? ownVariable(V) : std::nullopt;
  return Var && Var->Name != Own->Name ? std::nullopt : Own;
}

/// The last resort, for a value that has no variable and no structure.
static Term anonymous(const Value *V) {
  if (auto *Global = dyn_cast<GlobalValue>(V))
    return {Global->hasPrivateLinkage() ? "..." : plainName(V->getName())};
  auto *Parameter = dyn_cast<Argument>(V);
  auto *I = dyn_cast<Instruction>(V);
  const Function *F = Parameter ? Parameter->getParent()
                      : I       ? I->getFunction()
                                : nullptr;
  const DISubprogram *Source = F ? F->getSubprogram() : nullptr;
  if (Source &&
      Source->getUnit()->getEmissionKind() == DICompileUnit::FullDebug)
    return {"..."};
  // What follows a dot was added by a pass.
  StringRef Name = V->getName().split('.').first;
  if (!Name.empty() && Name != "indvars")
    return {Name.str()};
  return {Parameter ? "argument" + std::to_string(Parameter->getArgNo() + 1)
                    : "..."};
}

/// How a standard container's private member is reached from outside.
static StringRef accessorFor(const DICompositeType &Record, StringRef Member) {
  if ((Member == "length" && Record.getName().starts_with("&")) ||
      (Member == "len" && Record.getName().starts_with("Vec<")))
    return "len()";
  if (is_contained({"_M_start", "_M_ptr", "_M_p", "_M_elems", "__begin_",
                    "__data_", "__elems_", "data_ptr"},
                   Member))
    return "data()";
  if (is_contained({"_M_finish", "__end_"}, Member))
    return "end()";
  if (is_contained({"_M_string_length", "_M_extent_value", "__size_"}, Member))
    return "size()";
  return isReserved(Member) ? "" : Member;
}

static Term memberOf(const Term &Object, StringRef Name) {
  StringRef Text = Object.Text;
  if (Name.empty())
    return Object;
  if (Text == "*this")
    return {Name.str()};
  if (Object.Binds == Prefix && Text.consume_front("*"))
    return {(Text + "->" + Name).str()};
  return {Object.atLeast(Atom) + "." + Name.str()};
}

/// \p Array as it is written before a subscript: `v`, not `v.data()`.
static std::string subscriptable(const Term &Array) {
  std::string Whole = Array.atLeast(Atom);
  StringRef Text = Whole;
  if (Text.consume_back("->data()"))
    return "(*" + Text.str() + ")";
  Text.consume_back(".data()");
  return Text.str();
}

static StringRef symbolFor(CmpInst::Predicate Predicate) {
  StringRef Name = CmpInst::getPredicateName(Predicate);
  return StringSwitch<StringRef>(Name.take_back(2))
      .Case("eq", "==")
      .Case("ne", "!=")
      .Case("lt", "<")
      .Case("le", "<=")
      .Case("gt", ">")
      .Case("ge", ">=")
      .Default(Name);
}

Term Describer::binary(const Value *Left, StringRef Symbol, Binding Binds,
                       const Value *Right) {
  Term First = value(Left);
  return join(First, Symbol, Binds, value(Right));
}

Term Describer::sum(const Value *Left, const Value *Right) {
  if (int64_t Constant = smallConstant(Right).value_or(0); Constant < 0)
    return join(value(Left), "-", Sum, number(-Constant));
  return binary(Left, "+", Sum, Right);
}

std::optional<Term> Describer::arithmetic(const BinaryOperator &Operation) {
  const Value *Left = Operation.getOperand(0), *Right = Operation.getOperand(1);
  bool IsTruth = Operation.getType()->isIntOrIntVectorTy(1);
  std::optional<int64_t> Constant = smallConstant(Right);
  if (match(&Operation, m_Not(m_Value())) && match(Right, m_AllOnes()))
    return Term{(IsTruth ? "!" : "~") + value(Left).atLeast(Prefix), Prefix};
  if (match(&Operation, m_Neg(m_Value())))
    return Term{"-" + value(Right).atLeast(Atom), Prefix};
  if (match(&Operation, m_AddLike(m_Value(), m_Value())) && !IsTruth)
    return sum(Left, Right);

  switch (Operation.getOpcode()) {
  case Instruction::Add:
  case Instruction::FAdd:
    return binary(Left, "+", Sum, Right);
  case Instruction::Sub:
  case Instruction::FSub: {
    Term End = value(Left), Begin = value(Right);
    StringRef Container = End.Text;
    if (Container.consume_back("end()") &&
        Begin.Text == Container.str() + "data()")
      return Term{Container.str() + "size()"};
    return join(End, "-", Sum, Begin);
  }
  case Instruction::Mul:
  case Instruction::FMul:
    return binary(Left, "*", Product, Right);
  case Instruction::Shl:
    if (Constant && *Constant >= 0 && *Constant < 8)
      return join(number(1 << *Constant), "*", Product, value(Left));
    return binary(Left, "<<", Shift, Right);
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::LShr:
  case Instruction::AShr:
    // The difference of two pointers is divided by the size of an element.
    if (Operation.isExact() &&
        match(Left, m_Sub(m_PtrToInt(m_Value()), m_PtrToInt(m_Value()))))
      return value(Left);
    return Operation.isShift() ? binary(Left, ">>", Shift, Right)
                               : binary(Left, "/", Product, Right);
  case Instruction::FDiv:
    return binary(Left, "/", Product, Right);
  case Instruction::URem:
  case Instruction::SRem:
    return binary(Left, "%", Product, Right);
  case Instruction::And:
    return IsTruth ? binary(Left, "&&", And, Right)
                   : binary(Left, "&", Bits, Right);
  case Instruction::Or:
    return IsTruth ? binary(Left, "||", Or, Right)
                   : binary(Left, "|", Bits, Right);
  case Instruction::Xor:
    return binary(Left, "^", Bits, Right);
  default:
    return std::nullopt;
  }
}

std::optional<Term> Describer::call(const CallBase &Call) {
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(&Call)) {
    Instruction::BinaryOps Opcode = Checked->getBinaryOp();
    const Value *Left = Checked->getLHS(), *Right = Checked->getRHS();
    Term Result = Opcode == Instruction::Add ? sum(Left, Right)
                  : Opcode == Instruction::Sub
                      ? binary(Left, "-", Sum, Right)
                      : binary(Left, "*", Product, Right);
    if (isa<WithOverflowInst>(Checked))
      return Result;
    return Term{"saturate(" + Result.Text + ")"};
  }
  if (Call.getIntrinsicID() == Intrinsic::fmuladd) {
    Term First =
        binary(Call.getArgOperand(0), "*", Product, Call.getArgOperand(1));
    return join(First, "+", Sum, value(Call.getArgOperand(2)));
  }
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return std::nullopt;

  std::string Name = plainName(Callee->getName());
  if (isa<MinMaxIntrinsic>(Call))
    Name = Callee->getName().contains("min") ? "min" : "max";
  else if (Callee->isIntrinsic())
    Name = Callee->getName().split('.').second.split('.').first;
  // The second operand of llvm.abs is a flag.
  unsigned Count = Name == "abs" ? 1 : Call.arg_size();
  std::string Arguments;
  for (unsigned I = 0; I < std::min(Count, Call.arg_size()); ++I)
    Arguments += (I ? ", " : "") + value(Call.getArgOperand(I)).Text;
  return Term{Name + "(" + Arguments + ")"};
}

Term Describer::address(const Value *Pointer) {
  Term Object = place(Pointer).Object;
  if (Object.Binds == Prefix && StringRef(Object.Text).starts_with("*"))
    return {Object.Text.substr(1)};
  return {"&" + Object.Text, Prefix};
}

/// Whether the loads that \p Phi merges have one address, by their shapes.
static bool loadOnePlace(const PHINode &Phi) {
  const Value *First = nullptr;
  for (const Value *Incoming : Phi.incoming_values())
    if (auto *Load = dyn_cast<LoadInst>(Incoming)) {
      const Value *Own = Load->getPointerOperand();
      First = First ? First : Own;
      auto *A = dyn_cast<Instruction>(First), *B = dyn_cast<Instruction>(Own);
      if (Own != First && !(A && B && A->isIdenticalToWhenDefined(B)))
        return false;
    }
  return true;
}

std::optional<Term> Describer::structure(const Value *V) {
  const Value *A, *B, *C;
  if (auto *Integer = dyn_cast<ConstantInt>(V)) {
    if (Integer->getBitWidth() == 1)
      return Term{Integer->isOne() ? "true" : "false"};
    return Term{toString(Integer->getValue(), 10, /*Signed=*/true)};
  }
  if (auto *Real = dyn_cast<ConstantFP>(V)) {
    SmallString<16> Digits;
    Real->getValueAPF().toString(Digits, /*FormatPrecision=*/6);
    return Term{Digits.str().str()};
  }
  if (isa<ConstantPointerNull>(V))
    return Term{"null"};
  if (isa<GEPOperator, GlobalVariable, AllocaInst>(V))
    return address(V);
  if (auto *Load = dyn_cast<LoadInst>(V))
    return place(Load->getPointerOperand()).Object;
  if (auto *Test = dyn_cast<CmpInst>(V))
    return binary(Test->getOperand(0), symbolFor(Test->getPredicate()), Compare,
                  Test->getOperand(1));
  if (auto *Operation = dyn_cast<BinaryOperator>(V))
    return arithmetic(*Operation);
  if (match(V, m_LogicalAnd(m_Value(A), m_Value(B))))
    return binary(A, "&&", And, B);
  if (match(V, m_LogicalOr(m_Value(A), m_Value(B))))
    return binary(A, "||", Or, B);
  if (match(V, m_Select(m_Value(A), m_Value(B), m_Value(C)))) {
    std::string Text = value(A).atLeast(Or) + " ? ";
    Text += value(B).atLeast(Or) + " : ";
    return Term{Text + value(C).Text, Choice};
  }
  if (auto *Part = dyn_cast<ExtractValueInst>(V)) {
    Term Whole = value(Part->getAggregateOperand());
    if (isa<WithOverflowInst>(Part->getAggregateOperand()) &&
        Part->getIndices().front() == 1)
      return Term{Whole.Text + " overflows", Compare};
    return Whole;
  }
  if (auto *Call = dyn_cast<CallBase>(V))
    return call(*Call);
  if (auto *Phi = dyn_cast<PHINode>(V)) {
    if (Phi->getNumIncomingValues() == 1)
      return value(Phi->getIncomingValue(0));
    // GVN turns a load that is repeated on some paths into a phi of loads.
    if (all_of(Phi->incoming_values(), IsaPred<LoadInst, PHINode>) &&
        loadOnePlace(*Phi))
      for (const Value *Incoming : Phi->incoming_values())
        if (isa<LoadInst>(Incoming) && !variableHolding(Phi))
          return value(Incoming);
  }
  return std::nullopt;
}

Term Describer::value(const Value *V) {
  if (!Budget)
    return {"..."};
  --Budget;

  V = withoutCasts(V);
  if (std::optional<NamedCounter> Own = ownCounter(V)) {
    Term Name{Own->Name.str()};
    return Own->Addend ? join(Name, Own->Addend < 0 ? "-" : "+", Sum,
                              number(std::abs(Own->Addend)))
                       : Name;
  }
  auto Var = ownVariable(V);
  if (!Var) {
    if (uncast(V) != V)
      return value(uncast(V));
    if (auto Spelled = structure(V))
      return *Spelled;
    Var = variableHolding(V);
  }
  if (!Var)
    return anonymous(V);

  Place Where{{Var->Name.str(), Atom, Var->Type}, ""};
  if (Var->PartOffset) {
    Displacement Rest{nullptr, *Var->PartOffset};
    descend(Where, Rest);
  }
  return Where.Object;
}

/// A factor of AddressParts.
Term Describer::factor(const Value *V) {
  auto Own = asNamedCounter(V);
  return Own && Own->Phi == V ? Term{Own->Name.str()} : value(V);
}

/// Removes from \p Rest the whole elements of \p Size bytes, and spells their
/// number.
std::string Describer::takeSubscript(Displacement &Rest, int64_t Size) {
  std::optional<Term> Total;
  auto Add = [&](const Term &Magnitude, bool Negative) {
    if (Total)
      Total = join(*Total, Negative ? "-" : "+", Sum, Magnitude);
    else if (Negative)
      Total = Term{"-" + Magnitude.atLeast(Prefix), Prefix};
    else
      Total = Magnitude;
  };
  erase_if(Rest.Scaled, [&](const AddressParts::Index &Part) {
    if (Part.Scale % Size)
      return false;
    std::optional<Term> Whole;
    if (int64_t Times = std::abs(Part.Scale / Size); Times != 1)
      Whole = number(Times);
    for (const Value *V : Part.Factors)
      Whole = Whole ? join(*Whole, "*", Product, factor(V)) : factor(V);
    Add(*Whole, Part.Scale < 0);
    return true;
  });
  // With an inner subscript still to come, a[i][j - 1] is likelier than
  // a[i - 1][j + 127].
  int64_t Whole = divideFloorSigned(
      Rest.Constant + (Rest.Scaled.empty() ? 0 : (Size - 1) / 2), Size);
  Rest.Constant -= Whole * Size;
  if (Whole)
    Add(number(std::abs(Whole)), Whole < 0);
  // `a[... + 1]` says no more than `a[...]`.
  if (Total && Total->Text.starts_with("..."))
    return "...";
  return Total ? Total->Text : "0";
}

/// Adds members and subscripts to \p Where until it names a scalar.
void Describer::descend(Place &Where, Displacement &Rest) {
  Term &Object = Where.Object;
  for (unsigned Level = 0; Level < MaxValues; ++Level) {
    auto *Aggregate =
        dyn_cast_if_present<DICompositeType>(unqualified(Object.Type));
    if (!Aggregate)
      return;
    if (Aggregate->getTag() != dwarf::DW_TAG_array_type) {
      auto *Member = memberAt(*Aggregate, Rest.Constant, !Rest.Scaled.empty());
      if (!Member)
        return;
      Rest.Constant -= Member->getOffsetInBits() / 8;
      // Rust's Vec hides an untyped pointer five members deep.
      if (Member->getName() == "buf" &&
          Aggregate->getName().starts_with("Vec<")) {
        Place Inner{{"", Atom, Member->getBaseType()}, ""};
        descend(Inner, Rest);
        Object = memberOf(Object, StringRef(Inner.Object.Text).contains(".cap")
                                      ? "capacity()"
                                      : "data()");
        if (auto Parameters = Aggregate->getTemplateParams();
            !Parameters.empty())
          Object.Element = Parameters[0]->getType();
        return;
      }
      Object = memberOf(Object, accessorFor(*Aggregate, Member->getName()));
      Object.Type = Member->getBaseType();
      continue;
    }

    if (InFortran) {
      Where.Buffer = Object.Text;
      Object = {Object.Text + "(...)"};
      return;
    }

    SmallVector<int64_t, 4> Strides;
    int64_t Stride = sizeOf(Aggregate->getBaseType());
    auto Dimensions = to_vector(Aggregate->getElements());
    for (const DINode *Dimension : reverse(Dimensions)) {
      if (Stride <= 0)
        break;
      Strides.push_back(Stride);
      auto *Range = dyn_cast<DISubrange>(Dimension);
      auto *Count = Range
                        ? dyn_cast_if_present<ConstantInt *>(Range->getCount())
                        : nullptr;
      if (!Count || MulOverflow(Stride, Count->getSExtValue(), Stride))
        break;
    }
    Where.Buffer = subscriptable(Object);
    Object = {Where.Buffer, Atom, Aggregate->getBaseType()};
    for (int64_t Size : reverse(Strides))
      Object.Text += "[" + takeSubscript(Rest, Size) + "]";
  }
}

/// Puts \p Scale times \p Index ahead of the other indices of \p Rest.
static void addIndex(Displacement &Rest, const Value *Index, int64_t Scale) {
  // LLVM turns `a[2 * i]` into an offset of `i << 3` bytes.
  const Value *Inner;
  const APInt *N;
  if (Scale == 1 && !ownVariable(Index)) {
    if (match(Index, m_Shl(m_Value(Inner), m_APInt(N))) && N->ult(32))
      return addIndex(Rest, Inner, int64_t(1) << N->getZExtValue());
    if (match(Index, m_Mul(m_Value(Inner), m_APInt(N))) &&
        N->isSignedIntN(32) && !N->isZero())
      return addIndex(Rest, Inner, N->getSExtValue());
  }
  if (auto Own = ownCounter(withoutCasts(Index));
      Own && isInt<12>(Own->Addend)) {
    Index = Own->Phi;
    Rest.Constant += Own->Addend * Scale;
  }
  Rest.Scaled.insert(Rest.Scaled.begin(), {{Index}, Scale});
}

/// Undoes the arithmetic of \p Pointer, as far back as a pointer
/// with a name of its own.
static Displacement takeApart(const Value *Pointer) {
  Displacement Rest;
  static const DataLayout DefaultLayout("");
  const DataLayout *Layout = &DefaultLayout;
  for (unsigned Step = 0; Step < MaxValues && !ownVariable(Pointer); ++Step) {
    auto *GEP = dyn_cast<GEPOperator>(Pointer);
    if (!GEP || GEP->getType()->isVectorTy())
      break;
    if (auto *I = dyn_cast<Instruction>(GEP); I && I->getParent())
      Layout = &I->getDataLayout();
    unsigned Width = Layout->getIndexTypeSizeInBits(GEP->getType());
    ScaledIndices Scaled;
    APInt Constant(Width, 0);
    // Small enough that sums of them cannot overflow.
    auto Small = [](const APInt &N) { return N.getSignificantBits() <= 48; };
    if (!GEP->collectOffset(*Layout, Width, Scaled, Constant) ||
        !Small(Constant) || !all_of(make_second_range(Scaled), Small))
      break;
    Rest.Constant += Constant.getSExtValue();
    for (auto &[Index, Scale] : reverse(Scaled))
      if (!Scale.isZero())
        addIndex(Rest, Index, Scale.getSExtValue());
    Pointer = GEP->getPointerOperand();
  }
  Rest.Base = Pointer;
  return Rest;
}

/// An element size for memory that has no debug type.
static int64_t guessElementSize(const Value *Pointer,
                                const Displacement &Rest) {
  int64_t Size = 0;
  for (const AddressParts::Index &Part : Rest.Scaled)
    Size = std::gcd(Size, Part.Scale);
  if (!Size && Pointer && !isa<ConstantData>(Pointer))
    for (const User *U : Pointer->users())
      if (getLoadStorePointerOperand(U) == Pointer)
        Size =
            std::max<int64_t>(Size, cast<Instruction>(U)
                                        ->getDataLayout()
                                        .getTypeStoreSize(getLoadStoreType(U))
                                        .getKnownMinValue());
  return Size ? std::gcd(Size, Rest.Constant) : 1;
}

/// A moving pointer may have lost its name, and still be in a known array.
static StringRef arrayUnder(const Value *Pointer) {
  auto *Phi = dyn_cast<PHINode>(Pointer);
  if (!Phi || variableHolding(Phi) ||
      none_of(Phi->incoming_values(), [&](const Value *Next) {
        return isa<GetElementPtrInst>(Next) && getPointerOperand(Next) == Phi;
      }))
    return "";
  StringRef Name = nameNear(Phi);
  for (const Value *Own : Phi->incoming_values())
    Name = Name.empty() ? nameNear(Own) : Name;
  return Name;
}

Place Describer::place(const Value *Pointer) {
  return place(takeApart(Pointer), Pointer);
}

/// \p Pointer is what \p Rest was taken from, or null.
Place Describer::place(Displacement Rest, const Value *Pointer) {
  const Value *Base = Rest.Base;
  InFortran = isFortran(Base);
  if (InFortran)
    if (auto Element = describeArrayPart(
            Rest, [&](const Value *V) { return factor(V).atLeast(Product); }))
      return {{Element->Text}, Element->Array};
  if (auto Var = variableAt(Base)) {
    Place Where{{Var->Name.str(), Atom, Var->Type}, Var->Name.str()};
    descend(Where, Rest);
    return Where;
  }

  if (std::string Array = arrayUnder(Base).str(); !Array.empty())
    return {{Array + "[...]"}, Array};

  bool IsObject = isa<GlobalValue, AllocaInst>(Base);
  Term Start = IsObject ? anonymous(Base) : value(Base);
  auto *PointerType =
      dyn_cast_if_present<DIDerivedType>(unqualified(Start.Type));
  const DIType *Element =
      PointerType ? PointerType->getBaseType() : Start.Element;
  int64_t Size = sizeOf(Element);
  bool IsRecord = isa_and_present<DICompositeType>(unqualified(Element));
  // A stride in bytes over wider scalars has no exact subscript.
  if (InFortran || (!IsRecord && any_of(Rest.Scaled, [&](const auto &Part) {
        return Size && Part.Scale % Size;
      })))
    return {{subscriptable(Start) + (InFortran ? "(...)" : "[...]")},
            subscriptable(Start)};
  std::string Subscript =
      takeSubscript(Rest, Size ? Size : guessElementSize(Pointer, Rest));

  // Rust describes a reference as a pointer type whose name starts with '&'.
  if (PointerType && (PointerType->getTag() != dwarf::DW_TAG_pointer_type ||
                      (IsRecord && PointerType->getName().starts_with("&"))))
    IsObject = true;
  Place Where{Start, subscriptable(Start)};
  if (Subscript != "0" || Where.Buffer != Start.atLeast(Atom))
    Where.Object = {Where.Buffer + "[" + Subscript + "]"};
  else if (!IsObject)
    Where.Object = {"*" + Start.atLeast(Prefix), Prefix};
  Where.Object.Type = Element;
  Where.Object.Element = nullptr;
  descend(Where, Rest);
  return Where;
}

static std::string shortened(std::string Text) {
  if (Text.size() > MaxLength) {
    size_t End = MaxLength;
    // Cut between characters, not inside one.
    while (End && (Text[End] & 0xc0) == 0x80)
      --End;
    Text.replace(End, std::string::npos, "...");
  }
  return Text;
}

std::string froe::describe(const Value *V) {
  return shortened(Describer().value(V).Text);
}

std::string froe::describeOperand(const Value *V) {
  return shortened(Describer().value(V).atLeast(Product));
}

std::string froe::describeCompare(CmpInst::Predicate Pred, const Value *Left,
                                  const Value *Right) {
  Term First = Describer().value(Left), Second = Describer().value(Right);
  // One variable can hold two values, at different times.
  if (First.Text == Second.Text)
    Second = {"..."};
  return shortened(join(First, symbolFor(Pred), Compare, Second).Text);
}

std::string froe::describeTest(const Instruction &Branch) {
  std::string Text = describe(Branch.getOperand(0));
  const DILocation *Where = outsideLibrary(Branch.getDebugLoc());
  if (!isVague(Text))
    return (isa<SwitchInst>(Branch) ? "the choice on `" : "the test `") + Text +
           "`";
  return Where && Where->getLine()
             ? "the test at line " + std::to_string(Where->getLine())
             : "a test";
}

bool froe::isNamed(const Value *V) {
  std::optional<NamedCounter> Own = ownCounter(V);
  return Own ? !Own->Addend : ownVariable(V).has_value();
}

std::string froe::describeLocation(const AddressParts &Address) {
  return shortened(Describer().place(Address, nullptr).Object.Text);
}

std::string froe::describeLocation(const Value *Pointer) {
  return shortened(Describer().place(Pointer).Object.Text);
}

std::string froe::describeBuffer(const Value *Pointer) {
  return shortened(Describer().place(Pointer).Buffer);
}
