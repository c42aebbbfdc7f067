//===- WindowProofs.cpp - The code of a window is right -------------------===//
//
// The claim, about the instructions that emitWindow emits: if Holds, then
// `Start + k * Step + t` is in the range for all k up to Last and t up to Span.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include "Steady/Emit/WindowCode.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace froe;
using namespace froe::test;
using z3::expr;

/// With \p AnyRange, the constants that stand for \p Allowed in the code become
/// unknowns. With no \p FixedStep, the step is one too.
static void proveWindow(const ConstantRange &Allowed, bool AnyRange,
                        std::optional<int64_t> FixedStep, z3::context &Z,
                        Tally &Count) {
  LLVMContext Context;
  Module M("window", Context);
  IRBuilder<> B(Context);
  Type *Word = B.getInt64Ty();
  Function *F =
      Function::Create(FunctionType::get(Word, {Word, Word, Word}, false),
                       Function::ExternalLinkage, "window", M);
  for (auto [Argument, Name] :
       zip(F->args(), std::array{"Start", "Step", "Span"}))
    Argument.setName(Name);
  B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  WindowOperands X{F->getArg(0), F->getArg(1), F->getArg(2)};
  if (FixedStep)
    X.Step = B.getInt64(*FixedStep);
  WindowCode Code = emitWindow(B, Allowed, X);

  Prover P(Z, Count);
  unsigned Width = Allowed.getBitWidth();
  APInt Most = Allowed.getUpper() - Allowed.getLower() - 1;
  expr AnyLower = P.read(P.unknown(), Width),
       AnyMost = P.read(P.unknown(), Width);
  if (AnyRange) {
    P.define(B.getInt(Allowed.getLower().zext(64)),
             {AnyLower, Z.bool_val(false)});
    P.define(B.getInt(Most.zext(64)), {AnyMost, Z.bool_val(false)});
  }
  std::string Name = formatv(
      "width {0}, [{1:x}, {2:x}), step {3}", Width,
      Allowed.getLower().getZExtValue(), Allowed.getUpper().getZExtValue(),
      FixedStep ? std::to_string(*FixedStep) : "unknown");

  expr Step = P.read(X.Step, true), Speed = magnitude(Step);
  expr Holds = P.isTrue(Code.Holds);
  expr Last = Code.Last ? P.read(Code.Last) : Z.int_val(MaxLast);
  // Travel is k * Speed, which the lemmas bound when that is not linear.
  expr K = P.unknown(), T = P.unknown();
  expr Travel = FixedStep ? K * Speed : P.unknown();
  P.assume(0 <= K && K <= Last && 0 <= T && T <= P.read(X.Span));
  P.assume(Travel >= 0 && implies(Speed == 0, Travel == 0));
  expr IsDefined = !P.termFor(Code.Holds).IsPoison;
  if (Code.Last)
    IsDefined = IsDefined && !P.termFor(Code.Last).IsPoison;
  for (const Prover::Division &D : P.Divisions) {
    P.assume(
        implies(D.Divisor == Speed && K <= D.Quotient, Travel <= D.Dividend));
    IsDefined = IsDefined && D.Divisor != 0;
  }

  expr Subject = P[X.Start] + ite(Step < 0, -Travel, Travel) + T;
  expr Inside = AnyRange ? P.read(Subject - AnyLower, Width) <= AnyMost
                         : P.isIn(Subject, Allowed);
  P.prove(IsDefined && implies(Holds, Inside), Name);
  if (!P.isPossible(Holds))
    P.prove(Z.bool_val(false), Name + " can hold");
}

void froe::test::proveWindows(z3::context &Z, Tally &Count) {
  for (unsigned Width : {8, 32, 64})
    proveWindow({APInt(Width, 0x53), APInt(Width, 0x7d)}, /*AnyRange=*/true,
                std::nullopt, Z, Count);
  for (bool Truth : {false, true})
    proveWindow(APInt(1, Truth), false, std::nullopt, Z, Count);

  // A constant step may make a window endless, by where its range ends.
  constexpr int64_t Half = int64_t(1) << 62;
  for (auto [Lower, Upper] : {std::pair<int64_t, int64_t>(0, INT64_MIN),
                              {-Half, Half},
                              {1, 0},
                              {INT64_MIN, 0},
                              {Half, Half + 9}})
    for (int64_t Step : {0, 1, -3, 0xffff, -0x10000, 0x7fffffff})
      proveWindow({APInt(64, Lower), APInt(64, Upper)}, false, Step, Z, Count);
}
