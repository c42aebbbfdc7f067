//===- Paths.cpp - Whether every path comes to an instruction -------------===//

#include "Spirv/Paths.h"

#include "Spirv/Opcodes.h"
#include "Support/Compat.h"

using namespace llvm;

namespace froe::spirv {

constexpr unsigned MaxBlocks = 128;

Paths::Paths(const Module &M, const Types &T, Function &F) : M(M), T(T) {
  F.walk([&](Instruction &I) {
    if (mayNotContinue(I))
      Stops.insert({I.Parent, unsigned(I.Position)});
  });
}

void Paths::addGoal(Goals &G, const Instruction &I) const {
  if (I.Position < lookupOr(Stops, I.Parent, ~0U))
    G.insert(I.Parent);
}

/// Compares two numbers that are not negative, so signedness does not matter.
static std::optional<bool> compare(spv::Op Op, uint32_t Left, uint32_t Right) {
  switch (Op) {
  case spv::OpINotEqual:
    return Left != Right;
  case spv::OpULessThan:
  case spv::OpSLessThan:
    return Left < Right;
  case spv::OpULessThanEqual:
  case spv::OpSLessThanEqual:
    return Left <= Right;
  case spv::OpUGreaterThan:
  case spv::OpSGreaterThan:
    return Left > Right;
  case spv::OpUGreaterThanEqual:
  case spv::OpSGreaterThanEqual:
    return Left >= Right;
  default:
    return std::nullopt;
  }
}

/// Where \p B branches in the first iteration of \p L, if constants decide it,
/// as they do in `for (i = 0; i < 4; ++i)`.
Block *Paths::firstTurn(const Loop &L, Block &B) const {
  const Instruction &Branch = *B.Terminator;
  if (Branch.Op != spv::OpBranchConditional)
    return nullptr;
  const Instruction &Test = M.definition(Branch.Operands[0]);
  if (Test.Operands.size() != 2 || Test.IsId.count() != 2)
    return nullptr;

  auto FirstValue = [&](Id Value) {
    const Instruction &Phi = M.definition(Value);
    if (Phi.Op == spv::OpPhi && Phi.Parent == L.Header)
      for (size_t Slot = 0; Slot < Phi.Operands.size(); Slot += 2)
        if (Phi.Operands[Slot + 1] == L.Preheader->label().Result)
          Value = Phi.Operands[Slot];
    return T.constantIndex(Value);
  };
  std::optional<uint32_t> Left = FirstValue(Test.Operands[0]);
  std::optional<uint32_t> Right = FirstValue(Test.Operands[1]);
  std::optional<bool> Holds =
      Left && Right ? compare(Test.Op, *Left, *Right) : std::nullopt;
  return Holds ? M.definition(Branch.Operands[*Holds ? 1 : 2]).Parent : nullptr;
}

bool Paths::allReach(Block &From, const Goals &G) const {
  if (From.Successors.size() > MaxBlocks)
    return false;
  const Loop *Entered = From.Successors.front()->InnermostLoop;
  if (Entered && Entered->Preheader != &From)
    Entered = nullptr;

  SmallPtrSet<const Block *, 16> Seen;
  auto Pending = to_vector(From.Successors);
  while (!Pending.empty()) {
    Block *B = Pending.pop_back_val();
    if (B->dominates(From))
      return false;
    if (!Seen.insert(B).second) {
      // firstTurn() says nothing about a second iteration.
      if (Entered && B == Entered->Header)
        return false;
      continue;
    }
    if (G.contains(B))
      continue;
    if (B->Successors.empty() || Stops.contains(B) ||
        Seen.size() + B->Successors.size() > MaxBlocks)
      return false;
    if (Block *Next = Entered ? firstTurn(*Entered, *B) : nullptr)
      Pending.push_back(Next);
    else
      append_range(Pending, B->Successors);
  }
  return true;
}

Block *nearbyCommonDominator(Block &A, const Block &B) {
  Block *Top = &A;
  for (unsigned Step = 0; Step < MaxBlocks; ++Step, Top = Top->Dominator)
    if (Top->dominates(B))
      return Top;
  return nullptr;
}

} // namespace froe::spirv
