//===- LaneProofs.cpp - The entry of a group keeps its lanes apart --------===//
//
// The claims, about the instructions that Ranges emits for a nest: if they say
// yes, then whichever values the counters have,
//
//   - each bound holds;
//   - no store meets an access that lockstep would put in the other order.
//
// The second is stated on the addresses, not on the gaps that were made of
// them. A step times a counter is an unknown, of which the solver is told what
// proveProductLemmas proves.
//
//===----------------------------------------------------------------------===//

#include "FunctionAnalyses.h"
#include "Prover.h"

#include "Lanes/Emit/Scout.h"
#include "Lanes/Solve/Solve.h"

#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::lanes;
using namespace froe::test;
using z3::expr;

namespace {

struct Product {
  expr A, B, Result;
};

} // namespace

static expr isMonotone(const Product &Most, const Product &Own) {
  return implies(0 <= Most.A && Own.A <= Most.A && 0 <= Own.B &&
                     Own.B <= Most.B,
                 Own.Result <= Most.Result && 0 <= Most.Result);
}

static expr isZeroOrReaches(const expr &Multiple, const expr &Divisor) {
  return Multiple == 0 || Multiple >= Divisor || Multiple <= -Divisor;
}

static void proveProductLemmas(z3::context &Z, Tally &Count) {
  Prover P(Z, Count);
  expr A = Z.int_const("a"), B = Z.int_const("b");
  expr C = Z.int_const("c"), D = Z.int_const("d");
  P.prove(isMonotone({A, B, A * B}, {C, D, C * D}), "a product is monotone");
  P.prove(isZeroOrReaches(A * B, B), "a multiple is zero or large");
}

namespace {

/// The proof of one claim about a nest whose entry has computed Holds.
class LaneProof {
public:
  LaneProof(const Plan &Groups, BasicBlock &Entry, Expander &Fixed,
            Value *Holds, int Excess, z3::context &Z, Tally &Count);

  bool canEnter() { return P.isPossible(P.Z.bool_val(true)); }
  void proveBound(const Bound &Wanted);
  /// \p Ahead is in a later lane of the group, or with \p InAnyLanes anywhere.
  void proveApart(const Access &Ahead, const Access &Behind, bool InAnyLanes);

private:
  /// One iteration of each loop.
  using Point = std::map<SymbolId, expr>;

  void findLimits(Value *Condition);
  expr define(const Value &V, const ConstantRange &Range);
  void describe(Value &V);
  expr numberOf(const Polynomial &Sum) {
    return P.read(Fixed.expand(Sum), /*Signed=*/true);
  }
  Value *distanceAtStart(const Polynomial &Sum, uint64_t Size) {
    return Fixed.expand(N.Symbols->start(Sum) - Size);
  }
  expr times(const Polynomial &Step, const expr &Counter);
  expr counterAt(SymbolId Counter, Point &Where);
  expr valueAt(const Polynomial &Sum, Point &Where);
  void relateRows(const Polynomial &Pitch);
  void prove(const expr &Claim, const Twine &Name);

  const Nest &N;
  int Width;
  Expander &Fixed;
  int Excess;
  Prover P;
  DenseMap<Value *, ConstantRange> Limits;
  /// The values that have limits: as computed, and as small numbers.
  std::vector<std::pair<expr, expr>> Narrowed;
  /// The products that the code computes, and those in the claim.
  std::vector<Product> Computed;
  std::vector<std::pair<Polynomial, Product>> Claimed;
  /// For each remainder in the code: its divisor, and the multiple it drops.
  std::vector<std::pair<expr, expr>> Remainders;
};

} // namespace

LaneProof::LaneProof(const Plan &Groups, BasicBlock &Entry, Expander &Fixed,
                     Value *Holds, int Excess, z3::context &Z, Tally &Count)
    : N(Groups.N), Width(Groups.Widths.front()), Fixed(Fixed), Excess(Excess),
      P(Z, Count) {
  findLimits(Holds);
  // The tests must be right for any distance, whatever it is made of.
  for (const Gap &Own : N.Gaps)
    if (Value *Start = distanceAtStart(Own.Left - Own.Right, Own.RightSize);
        !isa<Constant>(Start))
      define(*Start, ConstantRange::getFull(64));
  for (Argument &Given : Entry.getParent()->args())
    describe(Given);
  for (Instruction &I : Entry)
    describe(I);
  P.assume(P.isTrue(Holds) && numberOf(N.Extents.at(N.Lane)) >= 1);
}

/// In `(a + c | b + c) < limit`, each sum is below the limit. With those ranges
/// known, the solver need not ask of every sum whether it wraps.
void LaneProof::findLimits(Value *Condition) {
  Value *A, *B;
  const APInt *Limit, *Bias;
  if (match(Condition, m_And(m_Value(A), m_Value(B)))) {
    findLimits(A);
    findLimits(B);
  } else if (match(Condition, m_SpecificICmp(ICmpInst::ICMP_ULT, m_Value(A),
                                             m_APInt(Limit)))) {
    for (SmallVector<Value *> Pending{A}; !Pending.empty();) {
      Value *Part = Pending.pop_back_val();
      if (match(Part, m_Or(m_Value(A), m_Value(B))))
        Pending.append({A, B});
      else if (match(Part, m_Add(m_Value(A), m_APInt(Bias))))
        Limits.try_emplace(A, -*Bias, *Limit - *Bias);
    }
  }
}

/// Makes \p V an unknown in \p Range.
expr LaneProof::define(const Value &V, const ConstantRange &Range) {
  expr Result = P.unknownIn(Range.sextOrTrunc(RangeWidth));
  P.define(&V, {Result, P.Z.bool_val(false)});
  return Result;
}

/// Tells the solver what Prover does not know of \p V.
void LaneProof::describe(Value &V) {
  Value *A, *B;
  if (auto At = Limits.find(&V); At != Limits.end()) {
    expr Exact = P[&V], Small = define(V, At->second);
    P.assume(P.agree(Small, Exact, 64));
    // Small numbers that cancel modulo 2^64 cancel.
    for (auto &[OtherExact, OtherSmall] : Narrowed)
      if (eq((Exact + OtherExact).simplify(), P.Z.int_val(0)))
        P.assume(Small == -OtherSmall);
    Narrowed.emplace_back(Exact, Small);
  } else if (match(&V, m_Mul(m_Value(A), m_Value(B))) && isa<SelectInst>(A)) {
    expr X = P.read(A, /*Signed=*/true), Y = P.read(B, /*Signed=*/true);
    Computed.push_back({X, Y, define(V, P.rangeOf(X).multiply(P.rangeOf(Y)))});
  } else if (match(&V, m_SRem(m_Value(A), m_Value(B)))) {
    expr Divisor = P.read(B, /*Signed=*/true);
    expr Rest =
        define(V, ConstantRange::getFull(RangeWidth).srem(P.rangeOf(Divisor)));
    P.assume(implies(Divisor > 0, magnitude(Rest) < Divisor));
    Remainders.emplace_back(Divisor, P.read(A, /*Signed=*/true) - Rest);
  }
}

expr LaneProof::times(const Polynomial &Step, const expr &Counter) {
  expr Size = numberOf(Step);
  expr Result = Step.isConstant() ? Size * Counter : P.unknown();
  Claimed.emplace_back(Step, Product{Size, Counter, Result});
  return Result;
}

expr LaneProof::counterAt(SymbolId Counter, Point &Where) {
  auto [At, IsNew] = Where.emplace(Counter, P.unknown());
  if (IsNew) {
    expr Last = valueAt(N.Extents.at(Counter), Where);
    P.assume(0 <= At->second &&
             At->second <= P.read(Last, 64, /*Signed=*/true));
  }
  return At->second;
}

expr LaneProof::valueAt(const Polynomial &Sum, Point &Where) {
  expr Total = P[Fixed.expand(N.Symbols->start(Sum))];
  for (SymbolId Counter : make_first_range(N.Extents))
    if (Sum.mentions(Counter))
      Total =
          Total + times(Sum.coefficient(Counter), counterAt(Counter, Where));
  return Total;
}

/// Whole rows, added to what a remainder by the pitch drops, are whole rows.
void LaneProof::relateRows(const Polynomial &Pitch) {
  expr Row = numberOf(Pitch), Rows = P.Z.int_val(0);
  expr AreWhole = P.Z.bool_val(true);
  for (auto &[Step, Own] : Claimed)
    for (int Count : {-2, -1, 1, 2})
      if (Step == Pitch * Count) {
        Rows = Rows + Own.Result;
        AreWhole = AreWhole && Own.A == Row * Count;
      }
  P.assume(implies(AreWhole, isZeroOrReaches(Rows, magnitude(Row))));
  for (auto &[Divisor, Dropped] : Remainders)
    P.assume(implies(AreWhole && Divisor == magnitude(Row),
                     isZeroOrReaches(Dropped + Rows, Divisor)));
}

void LaneProof::prove(const expr &Claim, const Twine &Name) {
  for (const Product &Own : make_second_range(Claimed))
    for (const Product &Most : Computed) {
      P.assume(isMonotone(Most, Own));
      P.assume(isMonotone(Most, {-Own.A, Own.B, -Own.Result}));
    }
  P.prove(Claim, "@" + N.L->getHeader()->getParent()->getName() + ": " + Name);
}

void LaneProof::proveBound(const Bound &Wanted) {
  Point Where;
  expr Number = P.read(valueAt(Wanted.Value, Where), 64, /*Signed=*/true);
  prove(P.Z.int_val(Wanted.Least) + Excess <= Number &&
            Number <= P.Z.int_val(Wanted.Most),
        formatv("bound {0} holds", &Wanted - N.Bounds.data()));
}

void LaneProof::proveApart(const Access &Ahead, const Access &Behind,
                           bool InAnyLanes) {
  Point Left, Right;
  expr Later = counterAt(N.Lane, Left), Earlier = counterAt(N.Lane, Right);
  Polynomial First = Ahead.Address.Sum, Second = Behind.Address.Sum * -1;
  expr Distance = P.Z.int_val(0);
  if (!InAnyLanes) {
    P.assume(Earlier < Later && Later - Earlier < Width);
    // The solver knows no ring laws, so the lanes are multiplied out here.
    Polynomial Stride = First.coefficient(N.Lane);
    bool MoveAlike = Stride == Behind.Address.Sum.coefficient(N.Lane);
    Distance = times(Stride, MoveAlike ? Later - Earlier - 1 : Later - 1);
    First = First.substitute(N.Lane, 1);
    if (MoveAlike)
      Second = Second.substitute(N.Lane, 0);
  }
  auto Travel = [&](const Polynomial &Sum, Point &Where) {
    return valueAt(Sum - N.Symbols->start(Sum), Where);
  };
  Distance = Distance + Travel(First, Left) + Travel(Second, Right) +
             P[distanceAtStart(First + Second, Behind.Size)] + int(Behind.Size);
  for (const Gap &Own : N.Gaps)
    if (!Own.Pitch.isZero())
      relateRows(Own.Pitch);
  Distance = P.read(Distance, 64, /*Signed=*/true);
  const Access *All = N.Memory.accesses().data();
  prove(Distance >= int(Behind.Size) + Excess || Distance <= -int(Ahead.Size),
        formatv("access {0} misses access {1}", &Ahead - All, &Behind - All));
}

static void proveNest(const Plan &Own, int Excess, z3::context &Z,
                      Tally &Count) {
  const Nest &N = Own.N;
  Function &F = *N.L->getHeader()->getParent();
  BasicBlock &Entry = *BasicBlock::Create(F.getContext(), "", &F);
  Builder B(&Entry, InstSimplifyFolder(F.getDataLayout()));
  Expander Fixed(*N.Symbols, B);
  Value *Holds = testsAt(nullptr, Own, B, [&](const Polynomial &Sum) {
    return Fixed.expand(Sum);
  });
  auto Proof = [&] {
    return LaneProof(Own, Entry, Fixed, Holds, Excess, Z, Count);
  };
  if (!Proof().canEnter()) {
    outs() << "NEVER ENTERED @" << F.getName() << '\n';
    ++Count.Failed;
  }
  for (const Bound &Wanted : N.Bounds)
    Proof().proveBound(Wanted);
  for (const Access &Ahead : N.Memory.accesses())
    for (const Access &Behind : N.Memory.accesses()) {
      bool IsApart = N.Apart.contains({&Ahead, &Behind}) && &Ahead < &Behind;
      bool Overtakes =
          &Ahead < &Behind || shareInnerLoop(N, *Ahead.Inst, *Behind.Inst);
      if ((Ahead.IsStore || Behind.IsStore) && Overtakes &&
          (IsApart || !N.Apart.contains({&Ahead, &Behind})))
        Proof().proveApart(Ahead, Behind, IsApart);
    }
}

void froe::test::proveLanes(Module &M, unsigned Width, int Excess,
                            z3::context &Z, Tally &Count) {
  proveProductLemmas(Z, Count);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    FunctionAnalyses A{F};
    Loop &L = **A.All.LI.begin();
    LoopFacts Facts(L, A.All);
    Plan Own{Nest(L, A.All.LI)};
    if (findForms(Own.N, Facts) || findShapes(Own.N, Facts) ||
        separateLanes(Own.N, Facts)) {
      outs() << "UNPLANNED @" << F.getName() << '\n';
      ++Count.Failed;
      continue;
    }
    Own.Widths = {Width};
    proveNest(Own, Excess, Z, Count);
  }
}
