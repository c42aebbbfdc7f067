//===- Encodings.cpp - Values that are functions of one word --------------===//

#include "Unbox/Encodings.h"
#include "Support/Compat.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

using Node = Bdd::Node;

static constexpr unsigned MaxFamilySize = 96, MaxBlocks = 128;

static bool isLiteral(Value *V) { return isa<ConstantInt, ConstantFP>(V); }

/// The operations whose diagrams stay small.
static bool isEncodingStep(Instruction &I) {
  const APInt *Amount;
  switch (I.getOpcode()) {
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return match(I.getOperand(1), m_APInt(Amount)) &&
           Amount->ult(Amount->getBitWidth());
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Xor:
  case Instruction::ICmp:
    return any_of(I.operands(), isLiteral);
  case Instruction::FCmp:
    return is_contained({CmpInst::FCMP_ORD, CmpInst::FCMP_UNO},
                        cast<FCmpInst>(I).getPredicate());
  case Instruction::Call:
    return match(&I, m_FShl(m_Value(), m_Value(), m_ConstantInt()));
  default:
    return I.isBitwiseLogicOp() ||
           isa<ZExtInst, SExtInst, TruncInst, BitCastInst, SelectInst, PHINode>(
               I);
  }
}

SmallVector<Value *, 3> Encodings::operandsOf(Instruction &I) const {
  if (auto *Call = dyn_cast<CallBase>(&I))
    return to_vector_of<Value *, 3>(Call->args());
  auto *Phi = dyn_cast<PHINode>(&I);
  if (!Phi)
    return to_vector<3>(I.operand_values());
  if (Phi->getNumIncomingValues() != 2)
    return {};
  BasicBlock *Fork = DT.getNode(Phi->getParent())->getIDom()->getBlock();
  auto *Branch = dyn_cast<BrInst>(Fork->getTerminator());
  if (!Branch || !Branch->isConditional() ||
      Branch->getSuccessor(0) == Branch->getSuccessor(1) ||
      any_of(Phi->blocks(), [&](BasicBlock *From) {
        return DT.dominates(Phi->getParent(), From);
      }))
    return {};
  auto ComesBy = [&](unsigned Incoming, unsigned Side) {
    return DT.dominates(BasicBlockEdge(Fork, Branch->getSuccessor(Side)),
                        Phi->getOperandUse(Incoming));
  };
  for (unsigned N : {0, 1})
    if (ComesBy(N, 0) && ComesBy(1 - N, 1))
      return {Branch->getCondition(), Phi->getOperand(N),
              Phi->getOperand(1 - N)};
  return {};
}

Encodings::Encodings(Function &F, const DominatorTree &DT, bool WithFloats)
    : DT(DT) {
  auto IsWord = [&](Type *Ty) {
    return (WithFloats && (Ty->isFloatTy() || Ty->isDoubleTy())) ||
           (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
  };
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB) {
      if (!IsWord(I.getType()) || !isEncodingStep(I))
        continue;
      Value *Root = nullptr;
      bool HasOneRoot = all_of(operandsOf(I), [&](Value *Operand) {
        if (!IsWord(Operand->getType()) || isa<Constant>(Operand))
          return IsWord(Operand->getType()) && isLiteral(Operand);
        Value *Other = std::exchange(Root, rootOf(Operand));
        return !Other || Other == Root;
      });
      if (HasOneRoot && Root && Families[Root].size() < MaxFamilySize) {
        Roots[&I] = Root;
        Families[Root].push_back(&I);
      }
    }
}

Prover::Prover(const Encodings &All, Value *Root) : All(All), Root(Root) {
  Word &Bits = Words[Root];
  for (unsigned N = 0; N < Root->getType()->getScalarSizeInBits(); ++N)
    Bits.push_back(D.variable(N));
}

Prover::Word Prover::add(const Word &A, const Word &B, bool Subtract) {
  Word Sum;
  Node Carry = Subtract ? Bdd::True : Bdd::False;
  for (auto [Left, Given] : zip_equal(A, B)) {
    Node Right = Subtract ? D.negate(Given) : Given;
    Node Differ = D.differ(Left, Right);
    Sum.push_back(D.differ(Differ, Carry));
    Carry = D.choose(Differ, Carry, Left);
  }
  return Sum;
}

Node Prover::compare(CmpInst::Predicate Pred, Word A, Word B) {
  if (ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred))
    std::swap(A, B);
  if (ICmpInst::isSigned(Pred))
    std::swap(A.back(), B.back());
  // The highest bit that differs decides.
  Node Result = CmpInst::isTrueWhenEqual(Pred) ? Bdd::True : Bdd::False;
  Node Unequal = D.negate(Result);
  for (auto [Left, Right] : zip_equal(A, B))
    Result = D.choose(D.differ(Left, Right),
                      ICmpInst::isEquality(Pred) ? Unequal : Right, Result);
  return Result;
}

Node Prover::isNaN(const Word &A, const fltSemantics &Format) {
  Word Magnitude = A, Infinity;
  Magnitude.back() = Bdd::False;
  APInt Bits = APFloat::getInf(Format).bitcastToAPInt();
  for (unsigned N = 0; N < A.size(); ++N)
    Infinity.push_back(Bits[N]);
  return compare(CmpInst::ICMP_UGT, Magnitude, Infinity);
}

Prover::Word Prover::compute(Instruction &I) {
  SmallVector<Word, 3> In;
  for (Value *Operand : All.operandsOf(I))
    In.push_back(bitsOf(Operand));
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return {compare(Compare->getPredicate(), In[0], In[1])};
  if (auto *Compare = dyn_cast<FCmpInst>(&I)) {
    const fltSemantics &Format = I.getOperand(0)->getType()->getFltSemantics();
    Node Unordered = D.either(isNaN(In[0], Format), isNaN(In[1], Format));
    bool AsksOrdered = Compare->getPredicate() == CmpInst::FCMP_ORD;
    return {AsksOrdered ? D.negate(Unordered) : Unordered};
  }
  if (I.getOpcode() == Instruction::Add || I.getOpcode() == Instruction::Sub)
    return add(In[0], In[1], I.getOpcode() == Instruction::Sub);

  unsigned Width = I.getType()->getScalarSizeInBits(), Shift = 0;
  if (I.isShift() || isa<CallInst>(I))
    Shift =
        cast<ConstantInt>(I.getOperand(In.size() - 1))->getZExtValue() % Width;
  const Word &A = In[0];
  auto Bit = [&](unsigned N) {
    switch (I.getOpcode()) {
    case Instruction::And:
      return D.both(A[N], In[1][N]);
    case Instruction::Or:
      return D.either(A[N], In[1][N]);
    case Instruction::Xor:
      return D.differ(A[N], In[1][N]);
    case Instruction::Select:
    case Instruction::PHI:
      return D.choose(A[0], In[1][N], In[2][N]);
    case Instruction::Shl:
      return N < Shift ? Bdd::False : A[N - Shift];
    case Instruction::Call:
      return N < Shift ? In[1][N + Width - Shift] : A[N - Shift];
    case Instruction::AShr:
    case Instruction::SExt:
      return N + Shift < A.size() ? A[N + Shift] : A.back();
    default:
      return N + Shift < A.size() ? A[N + Shift] : Bdd::False;
    }
  };
  Word Result;
  for (unsigned N = 0; N < Width; ++N)
    Result.push_back(Bit(N));
  return Result;
}

Prover::Word Prover::bitsOf(Value *V) {
  if (auto Known = Words.find(V); Known != Words.end())
    return Known->second;
  Word Result;
  if (isLiteral(V)) {
    APInt Bits = isa<ConstantInt>(V)
                     ? cast<ConstantInt>(V)->getValue()
                     : cast<ConstantFP>(V)->getValue().bitcastToAPInt();
    for (unsigned N = 0; N < Bits.getBitWidth(); ++N)
      Result.push_back(Bits[N]);
  } else {
    assert(All.rootOf(V) != V && "a root that the prover was not given");
    Result = compute(*cast<Instruction>(V));
  }
  return Words[V] = Result;
}

Node Prover::reaching(BasicBlock *BB, BasicBlock *To) {
  Node Before = reaching(BB);
  Value *Condition;
  BasicBlock *True, *False;
  if (!match(BB->getTerminator(), m_Br(m_Value(Condition), True, False)) ||
      True == False)
    return Before;
  // One branch may stand for guards on several words.
  bool Passing = To == True;
  SmallVector<Value *> Terms = {Condition};
  for (unsigned N = 0; N < Terms.size() && N < MaxFamilySize; ++N) {
    Value *Term = Terms[N], *Left, *Right;
    if (All.rootOf(Term) == Root) {
      Node Holds = bitsOf(Term)[0];
      Before = D.both(Before, Passing ? Holds : D.negate(Holds));
    } else if (Passing
                   ? match(Term, m_LogicalAnd(m_Value(Left), m_Value(Right)))
                   : match(Term, m_LogicalOr(m_Value(Left), m_Value(Right)))) {
      Terms.append({Left, Right});
    }
  }
  return Before;
}

Node Prover::reaching(BasicBlock *BB) {
  auto *Definition = dyn_cast<Instruction>(Root);
  if ((Definition && Definition->getParent() == BB) || pred_empty(BB) ||
      !All.DT.isReachableFromEntry(BB))
    return Bdd::True;
  // While a block is being worked on, any root may reach it.
  auto [Known, IsNew] = Reaching.try_emplace(BB, Bdd::True);
  if (!IsNew || Reaching.size() > MaxBlocks)
    return Known->second;
  Node Result = Bdd::False;
  for (BasicBlock *From : predecessors(BB))
    if (!All.DT.dominates(BB, From))
      Result = D.either(Result, reaching(From, BB));
  return Reaching[BB] = Result;
}

bool Prover::agree(const Word &A, const Word &B, Node Given) {
  return equal(A, B,
               [&](Node One, Node Other) {
                 return One == Other ||
                        D.both(Given, One) == D.both(Given, Other);
               }) &&
         !D.isExhausted();
}

bool Prover::areEqual(Value *A, Value *B, Node Given) {
  return agree(bitsOf(A), bitsOf(B), Given);
}

bool Prover::roundTrips(Value *Plain, Value *Encoded, Value *Decoded,
                        Node Given) {
  Word Expected = bitsOf(Plain);
  // The two may share a root, which then has another meaning for a while.
  SaveAndRestore NextIteration(
      Words, decltype(Words){{All.rootOf(Decoded), bitsOf(Encoded)}});
  return agree(bitsOf(Decoded), Expected, Given);
}

std::optional<bool> Prover::truthOf(Value *Condition, Node Given) {
  Node Holds = D.both(Given, bitsOf(Condition)[0]);
  if (D.isExhausted() || (Holds != Bdd::False && Holds != Given))
    return std::nullopt;
  return Holds != Bdd::False;
}
