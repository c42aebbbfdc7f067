//===- Interpreter.cpp - Runs test functions by LLVM's own rules ----------===//

#include "Interpreter.h"
#include "Operations.h"
#include "Support/Compat.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe::test;

/// A run that takes more steps than this has hung.
static constexpr unsigned MaxSteps = 2'000'000;

namespace {

struct Block {
  const BasicBlock *BB;
  bool IsSteady, HasLanes;
  std::vector<Step> Phis, Steps;
};

/// Which operands of a load or store are what.
struct Access {
  unsigned Pointer;
  std::optional<unsigned> Mask;
  /// What is stored, or what the idle lanes of a masked load get.
  std::optional<unsigned> Data;
};

} // namespace

static std::optional<Access> accessOf(const Instruction &I) {
  if (isa<LoadInst>(I))
    return Access{0, {}, {}};
  if (isa<StoreInst>(I))
    return Access{1, {}, 0};
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return Access{0, Call->arg_size() - 2, Call->arg_size() - 1};
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return Access{1, Call->arg_size() - 1, 0};
  default:
    return std::nullopt;
  }
}

class Interpreter::Machine {
public:
  explicit Machine(const Function &F);
  Outcome run(const Input &Given);

private:
  Datum *slotFor(const Value *V, unsigned Lane = 0);
  Datum initialLane(const Value *V, unsigned Lane);
  bool undefined(const char *Reason);
  // Each of these returns whether the run goes on.
  bool execute(const Step &S);
  bool access(const Step &S, const Access &A);
  bool call(const Step &S);
  const Block *successorOf(const Step &S);
  void enter(const Block &To, const Block &From);

  const Function &F;
  std::map<const Value *, std::vector<Datum>> Slots;
  std::vector<Block> Blocks;
  Input In;
  Outcome Out;
  unsigned DataCalls = 0, Freezes = 0;
};

Datum Interpreter::Machine::initialLane(const Value *V, unsigned Lane) {
  unsigned Width = widthOf(V->getType());
  auto *Known = dyn_cast<Constant>(V);
  if (!Known || isa<UndefValue>(V))
    return {APInt(Width, 0), isa<UndefValue>(V)};
  if (auto *Pair = dyn_cast<ConstantStruct>(V))
    return {slotFor(Pair->getOperand(0), Lane)->Bits, false,
            slotFor(Pair->getOperand(1), Lane)->Bits.isOne()};
  if (V->getType()->isVectorTy() && !isa<ConstantExpr>(V))
    return *slotFor(Known->getAggregateElement(Lane));
  if (auto *Real = dyn_cast<ConstantFP>(V))
    return {Real->getValue().bitcastToAPInt()};
  if (const APInt *Number;
      match(V, m_CombineOr(m_APInt(Number), m_IntToPtr(m_APInt(Number)))))
    return {Number->zextOrTrunc(Width)};
  if (isa<ConstantExpr, ConstantAggregate, GlobalVariable>(V))
    unsupported(*V);
  return {APInt(Width, 0)};
}

/// A scalar serves as every lane.
Datum *Interpreter::Machine::slotFor(const Value *V, unsigned Lane) {
  std::vector<Datum> &Lanes = Slots[V];
  while (Lanes.size() < lanesOf(V->getType()))
    Lanes.push_back(initialLane(V, Lanes.size()));
  return &Lanes[Lane % Lanes.size()];
}

Interpreter::Machine::Machine(const Function &F) : F(F) {
  DenseMap<const BasicBlock *, unsigned> Numbers;
  for (const BasicBlock &BB : F) {
    Numbers[&BB] = Blocks.size();
    StringRef Name = BB.getName();
    Blocks.push_back({&BB,
                      Name.contains("steady") || Name.ends_with(".region") ||
                          Name.ends_with(".multiply"),
                      Name.contains("froe.group"),
                      {},
                      {}});
  }
  for (const Instruction &I : instructions(F)) {
    Block &Own = Blocks[Numbers[I.getParent()]];
    // Most instructions on vectors are one step for each lane.
    unsigned Count = movesLanes(I) || accessOf(I) ? 1 : lanesOf(I.getType());
    for (unsigned Lane = 0; Lane < Count; ++Lane) {
      Step S{&I, slotFor(&I, Lane), {}, {}, movesLanes(I)};
      for (const Value *Operand : I.operands())
        S.Operands.push_back(slotFor(Operand, Lane));
      for (unsigned N = 0; I.isTerminator() && N < I.getNumSuccessors(); ++N)
        S.Successors.push_back(Numbers[I.getSuccessor(N)]);
      (isa<PHINode>(I) ? Own.Phis : Own.Steps).push_back(S);
    }
  }
}

bool Interpreter::Machine::undefined(const char *Reason) {
  Out.End = Outcome::Undefined;
  Out.Reason = Reason;
  return false;
}

bool Interpreter::Machine::access(const Step &S, const Access &A) {
  bool IsStore = S.I->getType()->isVoidTy();
  bool IsScattered = S.I->getOperand(A.Pointer)->getType()->isVectorTy();
  Type *Ty = IsStore ? S.I->getOperand(0)->getType() : S.I->getType();
  unsigned Width = widthOf(Ty), Size = Width / 8;
  if (Width % 8)
    unsupported(*S.I);
  Align Alignment =
      A.Mask ? cast<CallInst>(S.I)->getParamAlign(A.Pointer).valueOrOne()
             : getLoadStoreAlignment(S.I);
  // In older IR, the alignment is an operand between the pointer and the mask.
  if (A.Mask == A.Pointer + 2)
    Alignment =
        cast<ConstantInt>(S.I->getOperand(A.Pointer + 1))->getAlignValue();
  for (uint64_t Lane = 0, Count = lanesOf(Ty); Lane < Count; ++Lane) {
    if (A.Mask && S.Operands[*A.Mask][Lane].IsPoison)
      return undefined("an access under a poison mask");
    if (A.Mask && S.Operands[*A.Mask][Lane].Bits.isZero()) {
      if (!IsStore && A.Data)
        S.Result[Lane] = S.Operands[*A.Data][Lane];
      continue;
    }
    const Datum &Pointer = S.Operands[A.Pointer][IsScattered ? Lane : 0];
    if (Pointer.IsPoison)
      return undefined("an access through a poison pointer");
    uint64_t Start = offsetInArena(Pointer.Bits);
    uint64_t At = Start + (IsScattered ? 0 : Lane * Size);
    if (At > ArenaSize - Size || !isAligned(Alignment, Start))
      return undefined("an access out of bounds, or misaligned");
    uint64_t Bytes = maskTrailingOnes<uint64_t>(Size) << At;
    if (IsStore) {
      const Datum &Stored = S.Operands[0][Lane];
      StoreIntToMemory(Stored.Bits, &Out.Memory[At], Size);
      Out.BytesWritten |= Bytes;
      Out.PoisonBytes &= ~Bytes;
      Out.PoisonBytes |= Stored.IsPoison ? Bytes : 0;
    } else {
      S.Result[Lane] = {APInt(Width, 0), (Out.PoisonBytes & Bytes) != 0};
      LoadIntFromMemory(S.Result[Lane].Bits, &Out.Memory[At], Size);
      Out.BytesRead |= Bytes;
    }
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
  if (Id == Intrinsic::experimental_noalias_scope_decl ||
      Id == Intrinsic::sideeffect)
    return true;
  if (Id != Intrinsic::not_intrinsic)
    unsupported(*S.I);
  // An empty `asm` hides its operand from the optimizer.
  if (cast<CallInst>(S.I)->isInlineAsm()) {
    *S.Result = *S.Operands[0];
    return !S.Result->IsPoison || undefined("poison in an asm");
  }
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
  if (S.MovesLanes) {
    moveLanes(S);
    return true;
  }
  if (std::optional<Access> A = accessOf(*S.I))
    return access(S, *A);
  switch (S.I->getOpcode()) {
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
  *S.Result = computesWithReals(*S.I) ? realResult(S, In.Fuses, Out.MadeNaN)
                                      : integerResult(S);
  for (const Datum *Operand : S.Operands)
    S.Result->IsPoison |= Operand->IsPoison;
  return true;
}

const Block *Interpreter::Machine::successorOf(const Step &S) {
  if (isa<UnreachableInst>(S.I))
    undefined("unreachable code");
  if (S.Successors.empty())
    return nullptr;
  auto *Branch = dyn_cast<BrInst>(S.I);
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
  Out.RanLanes |= To.HasLanes;
}

Outcome Interpreter::Machine::run(const Input &Given) {
  In = Given;
  Out = {};
  Out.Memory = initialContent(In);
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
