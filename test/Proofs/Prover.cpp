//===- Prover.cpp - LLVM values as Z3 terms -------------------------------===//

#include "Prover.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace froe::test;
using z3::expr;

/// In Z3's units of work, so that a slow machine reaches the same verdict.
static constexpr unsigned FirstEffort = 20'000, MaxAttempts = 24;

static expr numeral(z3::context &Z, const APInt &Number) {
  return Z.int_val(toString(Number, 10, /*Signed=*/true).c_str());
}

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static expr asNumber(const expr &Truth) {
  return ite(Truth, Truth.ctx().int_val(1), Truth.ctx().int_val(0));
}

static expr compare(CmpInst::Predicate Pred, const expr &A, const expr &B) {
  if (ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred))
    return compare(CmpInst::getSwappedPredicate(Pred), B, A);
  return ICmpInst::isLE(Pred) ? A <= B : A < B;
}

expr froe::test::magnitude(const expr &Number) {
  return ite(Number < 0, -Number, Number).simplify();
}

expr Prover::unknown() {
  return Z.constant(Z.int_symbol(Unknowns++), Z.int_sort());
}

expr Prover::power(unsigned Exponent) {
  return numeral(Z, APInt::getOneBitSet(RangeWidth, Exponent));
}

expr Prover::unknownIn(const ConstantRange &Range) {
  expr Result = unknown();
  if (!Range.isFullSet())
    assume(numeral(Z, Range.getSignedMin()) <= Result &&
           Result <= numeral(Z, Range.getSignedMax()));
  Ranges.emplace_back(Result, Range);
  return Result;
}

ConstantRange Prover::rangeOf(const expr &Number) const {
  if (std::string Digits; Number.is_numeral(Digits))
    return APInt(RangeWidth, Digits, 10);
  for (auto &[Unknown, Range] : Ranges)
    if (eq(Unknown, Number))
      return Range;
  if (Number.is_ite())
    return rangeOf(Number.arg(1)).unionWith(rangeOf(Number.arg(2)));
  Z3_decl_kind Kind = Number.decl().decl_kind();
  if (Kind != Z3_OP_ADD && Kind != Z3_OP_MUL)
    return ConstantRange::getFull(RangeWidth);
  ConstantRange Result = rangeOf(Number.arg(0));
  for (unsigned N = 1; N < Number.num_args(); ++N)
    Result = Kind == Z3_OP_ADD ? Result.add(rangeOf(Number.arg(N)))
                               : Result.multiply(rangeOf(Number.arg(N)));
  return Result;
}

/// \p Divisor is a power of two. Most sums cannot wrap, and need no unknown.
expr Prover::floorOf(const expr &Dividend, const expr &Divisor) {
  expr Simple = Dividend.simplify();
  ConstantRange Range = rangeOf(Simple);
  if (!Range.isFullSet())
    Range =
        Range.ashr(APInt(RangeWidth, rangeOf(Divisor).getLower().logBase2()));
  if (const APInt *Only = Range.getSingleElement())
    return numeral(Z, *Only);
  for (auto &[A, B, Result] : Floors)
    if (eq(A, Simple) && eq(B, Divisor))
      return Result;
  expr Result = unknownIn(Range);
  assume(Result * Divisor <= Simple && Simple < (Result + 1) * Divisor);
  Floors.push_back({Simple, Divisor, Result});
  return Result;
}

expr Prover::read(const expr &Number, unsigned Width, bool Signed) {
  expr Shifted = Signed ? Number + power(Width - 1) : Number;
  expr Laps = floorOf(Shifted, power(Width));
  expr Result = (Number - Laps * power(Width)).simplify();
  if (Laps.is_numeral())
    return Result;
  // A name of its own keeps the range known in the sums that use it.
  for (auto &[Read, Name] : Readings)
    if (eq(Read, Result))
      return Name;
  ConstantRange Any = ConstantRange::getFull(Width);
  expr Name = unknownIn(Signed ? Any.signExtend(RangeWidth)
                               : Any.zeroExtend(RangeWidth));
  assume(Name == Result);
  Readings.emplace_back(Result, Name);
  return Name;
}

expr Prover::read(const Value *V, bool Signed) {
  return read((*this)[V], widthOf(V), Signed);
}

expr Prover::agree(const expr &A, const expr &B, unsigned Width) {
  // The simplifier sees at once what the solver would have to search for.
  expr Spelled = A - B;
  for (auto &[Read, Name] : reverse(Readings)) {
    z3::expr_vector From(Z), To(Z);
    From.push_back(Name);
    To.push_back(Read);
    Spelled = Spelled.substitute(From, To);
  }
  if ((mod(Spelled, power(Width)) == 0).simplify().is_true())
    return Z.bool_val(true);
  return read(A - B, Width) == 0;
}

expr Prover::isIn(const expr &Number, const ConstantRange &Range) {
  APInt Most = Range.getUpper() - Range.getLower() - 1;
  return read(Number - Z.int_val(Range.getLower().getSExtValue()),
              Range.getBitWidth()) <= Z.int_val(Most.getZExtValue());
}

expr Prover::product(const expr &A, const expr &B) {
  expr X = A.simplify(), Y = B.simplify();
  if (X.is_numeral() || Y.is_numeral())
    return X * Y;
  for (auto &[First, Second, Result] : Products)
    if (eq(First, X) && eq(Second, Y))
      return Result;
  Products.push_back({X, Y, unknown()});
  return Products.back()[2];
}

expr Prover::combine(unsigned Opcode, const expr &A, const expr &B) {
  if (Opcode == Instruction::Shl)
    return A * power(B.get_numeral_uint());
  if (Opcode == Instruction::Mul)
    return product(A, B);
  return Opcode == Instruction::Add ? A + B : A - B;
}

/// What \p Opcode makes of the operands of \p I, with no limit on its size.
expr Prover::exactly(const Instruction &I, unsigned Opcode, bool Signed) {
  return combine(Opcode, read(I.getOperand(0), Signed),
                 read(I.getOperand(1), Signed));
}

expr Prover::overflows(const Instruction &I, unsigned Opcode, bool Signed) {
  expr Exact = exactly(I, Opcode, Signed);
  expr Limit = power(widthOf(I.getOperand(0)) - Signed);
  return Exact >= Limit || Exact < (Signed ? -Limit : Z.int_val(0));
}

/// Two dividends in one lap of a divisor differ as their remainders do.
static expr sameLap(const Prover::Division &A, const Prover::Division &B) {
  expr Rest = A.Remainder + B.Dividend - A.Dividend;
  return implies(A.Divisor == B.Divisor && 0 <= Rest && Rest < A.Divisor,
                 B.Remainder == Rest && B.Quotient == A.Quotient);
}

expr Prover::divide(const Instruction &I) {
  unsigned Opcode = I.getOpcode();
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Division New{read(I.getOperand(0), Signed), read(I.getOperand(1), Signed),
               unknown(), unknown()};
  if (New.Divisor.is_numeral()) {
    assume(New.Dividend == New.Quotient * New.Divisor + New.Remainder);
  } else {
    for (int Laps = 0; Laps < 3; ++Laps)
      assume(sameLap(
          {New.Divisor * Laps, New.Divisor, Z.int_val(Laps), Z.int_val(0)},
          New));
    for (const Division &Old : Divisions)
      assume(sameLap(Old, New) && sameLap(New, Old));
  }
  Divisions.push_back(New);
  assume(implies(New.Divisor > 0 && New.Dividend >= 0,
                 0 <= New.Remainder && New.Remainder < New.Divisor &&
                     0 <= New.Quotient && New.Quotient <= New.Dividend));
  bool WantsRest = Opcode == Instruction::URem || Opcode == Instruction::SRem;
  expr Result = WantsRest ? New.Remainder : New.Quotient;
  // Signed division rounds the other way below zero.
  return Signed ? ite(New.Dividend >= 0 && New.Divisor > 0, Result, unknown())
                : Result;
}

expr Prover::bitwise(const Instruction &I) {
  if (widthOf(&I) == 1) {
    expr A = isTrue(I.getOperand(0)), B = isTrue(I.getOperand(1));
    return asNumber(I.getOpcode() == Instruction::And  ? A && B
                    : I.getOpcode() == Instruction::Or ? A || B
                                                       : A != B);
  }
  auto *Mask = dyn_cast<ConstantInt>(I.getOperand(1));
  unsigned Zeros, Ones;
  if (I.getOpcode() != Instruction::And || !Mask ||
      !Mask->getValue().isShiftedMask(Zeros, Ones))
    return unknown();
  expr X = (*this)[I.getOperand(0)];
  return Zeros ? read(X, Zeros + Ones) - read(X, Zeros) : read(X, Ones);
}

expr Prover::intrinsic(const Instruction &I) {
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I)) {
    expr A = read(MinMax->getLHS(), MinMax->isSigned());
    expr B = read(MinMax->getRHS(), MinMax->isSigned());
    return ite(compare(MinMax->getPredicate(), A, B), A, B);
  }
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I)) {
    bool Signed = Saturating->isSigned();
    expr Limit = power(widthOf(&I) - Signed);
    expr Least = Signed ? -Limit : Z.int_val(0);
    expr Exact = exactly(I, Saturating->getBinaryOp(), Signed);
    return ite(Exact < Least, Least, ite(Exact >= Limit, Limit - 1, Exact));
  }
  if (cast<CallBase>(I).getIntrinsicID() == Intrinsic::abs)
    return magnitude(read(I.getOperand(0), true));
  return unknown();
}

expr Prover::numberOf(const Instruction &I) {
  auto Operand = [&](unsigned N) { return (*this)[I.getOperand(N)]; };
  if (I.isIntDivRem())
    return divide(I);
  if (I.isBitwiseLogicOp())
    return bitwise(I);
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
    return combine(I.getOpcode(), Operand(0), Operand(1));
  case Instruction::LShr:
  case Instruction::AShr:
    return floorOf(read(I.getOperand(0), isa<AShrOperator>(I)),
                   power(Operand(1).get_numeral_uint()));
  case Instruction::Trunc:
  case Instruction::Freeze:
    return Operand(0);
  case Instruction::ZExt:
  case Instruction::SExt:
    return read(I.getOperand(0), isa<SExtInst>(I));
  case Instruction::ICmp: {
    auto &Compare = cast<ICmpInst>(I);
    if (Compare.isEquality())
      return asNumber(agree(Operand(0), Operand(1), widthOf(I.getOperand(0))) ==
                      Z.bool_val(Compare.isTrueWhenEqual()));
    return asNumber(compare(Compare.getPredicate(),
                            read(I.getOperand(0), Compare.isSigned()),
                            read(I.getOperand(1), Compare.isSigned())));
  }
  case Instruction::Select:
    return ite(isTrue(I.getOperand(0)), Operand(1), Operand(2));
  case Instruction::ExtractValue: {
    auto &Checked = *cast<WithOverflowInst>(I.getOperand(0));
    if (cast<ExtractValueInst>(I).getIndices()[0])
      return asNumber(
          overflows(Checked, Checked.getBinaryOp(), Checked.isSigned()));
    return exactly(Checked, Checked.getBinaryOp(), Checked.isSigned());
  }
  case Instruction::Call:
    return intrinsic(I);
  default:
    return unknown();
  }
}

expr Prover::isPoison(const Instruction &I) {
  auto Operand = [&](unsigned N) { return termFor(I.getOperand(N)).IsPoison; };
  expr Result = Z.bool_val(false);
  if (isa<FreezeInst>(I))
    return Result;
  if (isa<SelectInst>(I))
    return Operand(0) || ite(isTrue(I.getOperand(0)), Operand(1), Operand(2));
  for (unsigned N = 0; N < I.getNumOperands(); ++N)
    Result = Result || Operand(N);
  if (isa<ZExtInst>(I) && I.hasNonNeg())
    Result = Result || read(I.getOperand(0), true) < 0;
  if (isa<OverflowingBinaryOperator>(I))
    for (bool Signed : {false, true})
      if (Signed ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap())
        Result = Result || overflows(I, I.getOpcode(), Signed);
  return Result;
}

Term Prover::termFor(const Value *V) {
  if (auto At = Terms.find(V); At != Terms.end())
    return At->second;
  Term Result{unknown(), Z.bool_val(false)};
  if (auto *I = dyn_cast<Instruction>(V); I && !isa<PHINode, LoadInst>(I))
    Result = {numberOf(*I), isPoison(*I)};
  else if (auto *Constant = dyn_cast<ConstantInt>(V))
    Result.Number = Z.int_val(Constant->getSExtValue());
  else if (V->getType()->isIntegerTy())
    Result.Number =
        unknownIn(ConstantRange::getFull(widthOf(V)).signExtend(RangeWidth));
  define(V, Result);
  return Result;
}

void Prover::define(const Value *V, const Term &T) {
  Terms.insert_or_assign(V, T);
}

/// A search that goes astray never comes back, so each is cut short, and the
/// next takes another course with more room.
std::pair<z3::check_result, z3::solver> Prover::solve(const expr &Claim) {
  for (unsigned Attempt = 0;; ++Attempt) {
    // Only the lemmas, which have no unknowns of ours, are not linear.
    z3::solver Solver =
        Unknowns ? z3::solver(Z, z3::solver::simple()) : z3::solver(Z);
    if (Unknowns) {
      Solver.set("rlimit", FirstEffort << Attempt / 4);
      Solver.set("random_seed", Attempt);
      Solver.set("arith.solver", Attempt % 2 ? 6U : 2U);
    }
    Solver.add(mk_and(Facts) && Claim);
    z3::check_result Verdict = Solver.check();
    if (Verdict != z3::unknown || Attempt == MaxAttempts)
      return {Verdict, Solver};
  }
}

bool Prover::isPossible(const expr &Claim) {
  return solve(Claim).first == z3::sat;
}

void Prover::prove(const expr &Claim, const Twine &Name) {
  auto [Verdict, Solver] = solve(!Claim);
  ++(Verdict == z3::unsat ? Count.Proved : Count.Failed);
  if (Verdict == z3::unknown)
    outs() << "UNDECIDED " << Name << '\n';
  if (Verdict != z3::sat)
    return;
  outs() << "FALSE " << Name << '\n';
  for (auto &[V, T] : Terms)
    if (isa<Argument, PHINode>(V) && V->getType()->isIntegerTy())
      outs() << "  " << V->getName() << " = "
             << Solver.get_model().eval(T.Number, true).to_string() << '\n';
}

void froe::test::proveLemmas(z3::context &Z, Tally &Count) {
  Prover P(Z, Count);
  expr X = Z.int_const("x"), D = Z.int_const("d"), K = Z.int_const("k");
  expr Q = Z.int_const("q"), R = Z.int_const("r");
  expr OtherQ = Z.int_const("p"), OtherR = Z.int_const("s");
  auto Divides = [&](const expr &Quotient, const expr &Remainder) {
    return X == Quotient * D + Remainder && 0 <= Remainder && Remainder < D;
  };
  P.prove(implies(Divides(Q, R) && Divides(OtherQ, OtherR),
                  Q == OtherQ && R == OtherR),
          "a quotient and its remainder are unique");
  P.prove(implies(Divides(Q, R) && K <= Q, K * D <= X),
          "so many steps fit in the room");
  P.prove(implies(Divides(Q, R) && X >= 0, 0 <= Q && Q <= X),
          "a quotient is no larger than its dividend");
}
