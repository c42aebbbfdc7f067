//===- Interpreter.cpp - Runs test functions by LLVM's own rules ----------===//

#include "Interpreter.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe::test;

/// A run that takes more steps than this has hung.
static constexpr unsigned MaxSteps = 2'000'000;

namespace {

struct Datum {
  APInt Bits;
  bool IsPoison = false;
  /// The second member of the result of `llvm.*.with.overflow`.
  bool Overflowed = false;
};

/// An instruction, with its operands and successors looked up.
struct Step {
  const Instruction *I;
  Datum *Result;
  SmallVector<Datum *, 3> Operands;
  SmallVector<unsigned, 2> Successors;

  const APInt &operator[](unsigned N) const { return Operands[N]->Bits; }
};

struct Block {
  const BasicBlock *BB;
  bool IsSteady;
  std::vector<Step> Phis, Steps;
};

} // namespace

[[noreturn]] static void unsupported(const Value &V) {
  errs() << "compare-loops: cannot interpret " << V << '\n';
  exit(2);
}

static unsigned widthOf(Type *Ty) {
  if (Ty->isStructTy())
    Ty = Ty->getStructElementType(0);
  return Ty->isIntegerTy() ? Ty->getIntegerBitWidth() : 64;
}

static APInt checked(unsigned Opcode, bool Signed, const APInt &A,
                     const APInt &B, bool &Overflow) {
  switch (Opcode) {
  case Instruction::Add:
    return Signed ? A.sadd_ov(B, Overflow) : A.uadd_ov(B, Overflow);
  case Instruction::Sub:
    return Signed ? A.ssub_ov(B, Overflow) : A.usub_ov(B, Overflow);
  case Instruction::Mul:
    return Signed ? A.smul_ov(B, Overflow) : A.umul_ov(B, Overflow);
  default:
    return Signed ? A.sshl_ov(B, Overflow) : A.ushl_ov(B, Overflow);
  }
}

static Datum arithmetic(const Step &S) {
  const APInt &A = S[0], &B = S[1];
  unsigned Opcode = S.I->getOpcode();
  if (S.I->isShift() && B.uge(A.getBitWidth()))
    return {A, true};
  switch (Opcode) {
  case Instruction::And:
    return {A & B};
  case Instruction::Or:
    return {A | B,
            cast<PossiblyDisjointInst>(S.I)->isDisjoint() && A.intersects(B)};
  case Instruction::Xor:
    return {A ^ B};
  case Instruction::LShr:
  case Instruction::AShr:
    return {Opcode == Instruction::LShr ? A.lshr(B) : A.ashr(B),
            S.I->isExact() && B.ugt(A.countr_zero())};
  case Instruction::UDiv:
    return {A.udiv(B), S.I->isExact() && !A.urem(B).isZero()};
  case Instruction::SDiv:
    return {A.sdiv(B), S.I->isExact() && !A.srem(B).isZero()};
  case Instruction::URem:
    return {A.urem(B)};
  case Instruction::SRem:
    return {A.srem(B)};
  default:
    bool Signed = false, Unsigned;
    APInt Result = checked(Opcode, false, A, B, Unsigned);
    if (S.I->hasNoSignedWrap())
      (void)checked(Opcode, true, A, B, Signed);
    return {Result, Signed || (Unsigned && S.I->hasNoUnsignedWrap())};
  }
}

static Datum conversion(const Step &S) {
  const APInt &A = S[0];
  unsigned Width = widthOf(S.I->getType());
  if (isa<TruncInst>(S.I))
    return {A.trunc(Width),
            (S.I->hasNoSignedWrap() && !A.isSignedIntN(Width)) ||
                (S.I->hasNoUnsignedWrap() && !A.isIntN(Width))};
  if (isa<SExtInst>(S.I))
    return {A.sext(Width)};
  return {A.zextOrTrunc(Width),
          isa<ZExtInst>(S.I) && S.I->hasNonNeg() && A.isNegative()};
}

static Datum intrinsic(const Step &S, const IntrinsicInst &Call) {
  const APInt &A = S[0];
  unsigned Width = widthOf(Call.getType());
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&Call))
    return {ICmpInst::compare(A, S[1], MinMax->getPredicate()) ? A : S[1]};
  if (auto *Checked = dyn_cast<WithOverflowInst>(&Call)) {
    Datum Result;
    Result.Bits = checked(Checked->getBinaryOp(), Checked->isSigned(), A, S[1],
                          Result.Overflowed);
    return Result;
  }
  if (auto *Order = dyn_cast<CmpIntrinsic>(&Call))
    return {APInt(Width,
                  ICmpInst::compare(A, S[1], Order->getGTPredicate()) -
                      ICmpInst::compare(A, S[1], Order->getLTPredicate()),
                  /*isSigned=*/true)};
  switch (Call.getIntrinsicID()) {
  case Intrinsic::abs:
    return {A.abs(), S[1].isOne() && A.isMinSignedValue()};
  case Intrinsic::uadd_sat:
    return {A.uadd_sat(S[1])};
  case Intrinsic::usub_sat:
    return {A.usub_sat(S[1])};
  case Intrinsic::sadd_sat:
    return {A.sadd_sat(S[1])};
  case Intrinsic::ssub_sat:
    return {A.ssub_sat(S[1])};
  case Intrinsic::ctpop:
    return {APInt(Width, A.popcount())};
  case Intrinsic::bswap:
    return {A.byteSwap()};
  case Intrinsic::bitreverse:
    return {A.reverseBits()};
  case Intrinsic::fshl:
    return {A.concat(S[1]).shl(S[2].urem(Width)).extractBits(Width, Width)};
  case Intrinsic::fshr:
    return {A.concat(S[1]).extractBits(Width, S[2].urem(Width))};
  default:
    unsupported(Call);
  }
}

static uint64_t offsetInArena(const APInt &Address) {
  return Address.getZExtValue() - reinterpret_cast<uintptr_t>(arena());
}

static Datum address(const Step &S) {
  auto &GEP = *cast<GetElementPtrInst>(S.I);
  if (GEP.getNumIndices() != 1)
    unsupported(GEP);
  APInt Index = S[1].sextOrTrunc(64);
  APInt Size(64,
             GEP.getDataLayout().getTypeAllocSize(GEP.getSourceElementType()));
  bool SignedWrap, UnsignedWrap, Carry;
  APInt Offset = Index.smul_ov(Size, SignedWrap);
  (void)Index.umul_ov(Size, UnsignedWrap);
  APInt Result = S[0].uadd_ov(Offset, Carry);
  bool Outside = !Offset.isZero() && (offsetInArena(S[0]) > ArenaSize ||
                                      offsetInArena(Result) > ArenaSize);
  return {Result, (GEP.isInBounds() && Outside) ||
                      (GEP.hasNoUnsignedWrap() && (UnsignedWrap || Carry)) ||
                      (GEP.hasNoUnsignedSignedWrap() &&
                       (SignedWrap || Carry != Offset.isNegative()))};
}

/// An instruction without effects, whose result is poison if an operand is.
static Datum strictResult(const Step &S) {
  if (S.I->isBinaryOp())
    return arithmetic(S);
  if (S.I->isCast())
    return conversion(S);
  if (auto *Compare = dyn_cast<ICmpInst>(S.I))
    return {APInt(1, ICmpInst::compare(S[0], S[1], Compare->getPredicate())),
            Compare->hasSameSign() && S[0].isNegative() != S[1].isNegative()};
  if (auto *Extract = dyn_cast<ExtractValueInst>(S.I))
    return {Extract->getIndices()[0] ? APInt(1, S.Operands[0]->Overflowed)
                                     : S[0]};
  if (auto *Insert = dyn_cast<InsertValueInst>(S.I))
    return Insert->getIndices()[0]
               ? Datum{S[0], false, S[1].isOne()}
               : Datum{S[1], false, S.Operands[0]->Overflowed};
  if (isa<GetElementPtrInst>(S.I))
    return address(S);
  if (auto *Call = dyn_cast<IntrinsicInst>(S.I))
    return intrinsic(S, *Call);
  unsupported(*S.I);
}

class Interpreter::Machine {
public:
  explicit Machine(const Function &F);
  Outcome run(const Input &Given);

private:
  Datum *slotFor(const Value *V);
  bool undefined(const char *Reason);
  // Each of these returns whether the run goes on.
  bool execute(const Step &S);
  bool access(const Step &S);
  bool call(const Step &S);
  const Block *successorOf(const Step &S);
  void enter(const Block &To, const Block &From);

  const Function &F;
  std::map<const Value *, Datum> Slots;
  std::vector<Block> Blocks;
  Input In;
  Outcome Out;
  unsigned DataCalls = 0, Freezes = 0;
};

Datum *Interpreter::Machine::slotFor(const Value *V) {
  auto [At, Added] = Slots.try_emplace(V);
  Datum &Slot = At->second;
  if (Added) {
    Slot = {APInt(widthOf(V->getType()), 0), isa<UndefValue>(V)};
    if (const APInt *Number;
        match(V, m_CombineOr(m_APInt(Number), m_IntToPtr(m_APInt(Number)))))
      Slot.Bits = Number->zextOrTrunc(widthOf(V->getType()));
    else if (auto *Pair = dyn_cast<ConstantStruct>(V))
      Slot = {slotFor(Pair->getOperand(0))->Bits, false,
              Pair->getOperand(1)->isOneValue()};
    else if (isa<ConstantExpr, ConstantAggregate, GlobalVariable>(V))
      unsupported(*V);
  }
  return &Slot;
}

Interpreter::Machine::Machine(const Function &F) : F(F) {
  DenseMap<const BasicBlock *, unsigned> Numbers;
  for (const BasicBlock &BB : F) {
    Numbers[&BB] = Blocks.size();
    Blocks.push_back({&BB, BB.getName().contains("steady"), {}, {}});
  }
  for (const Instruction &I : instructions(F)) {
    Step S{&I, slotFor(&I), {}, {}};
    for (const Value *Operand : I.operands())
      S.Operands.push_back(slotFor(Operand));
    for (unsigned N = 0; I.isTerminator() && N < I.getNumSuccessors(); ++N)
      S.Successors.push_back(Numbers[I.getSuccessor(N)]);
    Block &Own = Blocks[Numbers[I.getParent()]];
    (isa<PHINode>(I) ? Own.Phis : Own.Steps).push_back(S);
  }
}

bool Interpreter::Machine::undefined(const char *Reason) {
  Out.End = Outcome::Undefined;
  Out.Reason = Reason;
  return false;
}

bool Interpreter::Machine::access(const Step &S) {
  bool IsStore = isa<StoreInst>(S.I);
  const Datum &Pointer = *S.Operands[IsStore];
  unsigned Width = widthOf(getLoadStoreType(S.I)), Size = Width / 8;
  uint64_t At = offsetInArena(Pointer.Bits);
  if (Pointer.IsPoison)
    return undefined("an access through a poison pointer");
  if (At > ArenaSize - Size || !isAligned(getLoadStoreAlignment(S.I), At))
    return undefined("an access out of bounds, or misaligned");
  uint64_t Bytes = maskTrailingOnes<uint64_t>(Size) << At;
  if (IsStore) {
    StoreIntToMemory(S[0], &Out.Memory[At], Size);
    Out.BytesWritten |= Bytes;
    Out.PoisonBytes &= ~Bytes;
    Out.PoisonBytes |= S.Operands[0]->IsPoison ? Bytes : 0;
  } else {
    *S.Result = {APInt(Width, 0), (Out.PoisonBytes & Bytes) != 0};
    LoadIntFromMemory(S.Result->Bits, &Out.Memory[At], Size);
    Out.BytesRead |= Bytes;
  }
  return true;
}

bool Interpreter::Machine::call(const Step &S) {
  Intrinsic::ID Id = cast<CallInst>(S.I)->getIntrinsicID();
  if (Id == Intrinsic::trap)
    return undefined("a trap");
  if (Id == Intrinsic::assume)
    return (S[0].isOne() && !S.Operands[0]->IsPoison) ||
           undefined("a false assumption");
  if (!S.I->getType()->isVoidTy()) {
    *S.Result = {APInt(8, dataAt(In.Seed, DataCalls++))};
    return true;
  }
  Out.Effects.push_back({S[0].getZExtValue(), S.Operands[0]->IsPoison});
  if (Out.Effects.size() == In.MaxEffects)
    Out.End = Outcome::CutShort;
  return Out.End != Outcome::CutShort;
}

bool Interpreter::Machine::execute(const Step &S) {
  switch (S.I->getOpcode()) {
  case Instruction::Load:
  case Instruction::Store:
    return access(S);
  case Instruction::Select:
    *S.Result = *S.Operands[S[0].isOne() ? 1 : 2];
    S.Result->IsPoison |= S.Operands[0]->IsPoison;
    return true;
  case Instruction::Freeze:
    *S.Result = *S.Operands[0];
    if (std::exchange(S.Result->IsPoison, false)) {
      // Likeliest to pass an entry test are small values, and the bits that
      // hardware would have computed.
      int64_t Choice = int64_t(scramble(In.Seed + ++Freezes) % 24) - 4;
      if (scramble(In.Seed) % 3)
        S.Result->Bits = APInt(64, Choice).sextOrTrunc(S[0].getBitWidth());
      Out.FrozePoison = true;
    }
    return true;
  case Instruction::Call:
    if (!isa<IntrinsicInst>(S.I) || S.I->getType()->isVoidTy())
      return call(S);
    break;
  case Instruction::SDiv:
  case Instruction::SRem:
    if (S[1].isAllOnes() &&
        (S[0].isMinSignedValue() || S.Operands[0]->IsPoison))
      return undefined("a division that overflows");
    [[fallthrough]];
  case Instruction::UDiv:
  case Instruction::URem:
    if (S[1].isZero() || S.Operands[1]->IsPoison)
      return undefined("a division by zero or poison");
    break;
  default:
    break;
  }
  *S.Result = strictResult(S);
  for (const Datum *Operand : S.Operands)
    S.Result->IsPoison |= Operand->IsPoison;
  return true;
}

const Block *Interpreter::Machine::successorOf(const Step &S) {
  if (isa<UnreachableInst>(S.I))
    undefined("unreachable code");
  if (S.Successors.empty())
    return nullptr;
  auto *Branch = dyn_cast<BranchInst>(S.I);
  if (Branch && Branch->isUnconditional())
    return &Blocks[S.Successors[0]];
  if (S.Operands[0]->IsPoison) {
    undefined("a branch on poison");
    return nullptr;
  }
  if (Branch)
    return &Blocks[S.Successors[S[0].isZero()]];
  for (auto Case : cast<SwitchInst>(S.I)->cases())
    if (Case.getCaseValue()->getValue() == S[0])
      return &Blocks[S.Successors[Case.getSuccessorIndex()]];
  return &Blocks[S.Successors[0]];
}

void Interpreter::Machine::enter(const Block &To, const Block &From) {
  SmallVector<Datum, 16> Incoming;
  for (const Step &Phi : To.Phis)
    Incoming.push_back(
        *Phi.Operands[cast<PHINode>(Phi.I)->getBasicBlockIndex(From.BB)]);
  for (auto [Phi, Value] : zip(To.Phis, Incoming))
    *Phi.Result = Value;
  Out.RanSteadyLoop |= To.IsSteady;
}

Outcome Interpreter::Machine::run(const Input &Given) {
  In = Given;
  Out = {};
  Out.Memory = initialContent(In.Seed);
  Out.PoisonBytes = In.PoisonBytes;
  DataCalls = Freezes = 0;
  for (const Argument &A : F.args())
    *slotFor(&A) = {
        APInt(64, In.Arguments[A.getArgNo()]).trunc(widthOf(A.getType())),
        (In.PoisonArguments >> A.getArgNo() & 1) != 0};

  const Block *Current = &Blocks.front();
  for (size_t Steps = 0; Steps < MaxSteps; Steps += Current->Steps.size()) {
    for (const Step &S : drop_end(Current->Steps))
      if (!execute(S))
        return Out;
    const Block *Next = successorOf(Current->Steps.back());
    if (!Next)
      return Out;
    enter(*Next, *Current);
    Current = Next;
  }
  undefined("no end");
  return Out;
}

Interpreter::Interpreter(const Function &F)
    : Own(std::make_unique<Machine>(F)) {}
Interpreter::~Interpreter() = default;
Outcome Interpreter::run(const Input &In) { return Own->run(In); }
