//===- Promote.cpp - Turn local variables into values ---------------------===//
//
// A variable whose accesses all have constant indices needs no memory:
//
//   %a: OpStore %v %x                  %a:
//   %b: %p = OpAccessChain %v 1        %b: %1 = OpCompositeInsert %y %x 1
//       OpStore %p %y             =>
//   %c: %q = OpAccessChain %v 0        %c: %2 = OpPhi %x %a %1 %b
//       %z = OpLoad %q                     %z = OpCompositeExtract %2 0
//
// Each load takes the value that the write reaching it left in the whole
// variable. Only writes that some load depends on get a value, so there are no
// dead phis. A variable that debug information refers to loses its loads and
// keeps its stores, so a debugger finds it as before.
//
// Refused: a variable that escapes, is handed to a call, or is indexed at run
// time or out of range. Phis can also outweigh the accesses that they replace;
// such a variable is promoted only with the words that others saved.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Locals.h"
#include "Spirv/Passes.h"
#include "Spirv/ReachingWrites.h"
#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace froe::spirv {
namespace {

/// A write whose value of the whole variable is needed.
struct State {
  Instruction *Write;
  /// The earlier states that it is made from: none if it sets everything.
  SmallVector<Instruction *, 2> Inputs;
};

struct Plan {
  Local Variable;
  /// The write that reaches each of the variable's loads.
  SmallVector<Instruction *, 2> Sources;
  SmallVector<State, 1> States;
  /// How many words the module gains, at most.
  int64_t Growth = 0;
};

} // namespace

/// An instruction has at most 65,535 words, and a phi takes two for an input.
constexpr size_t MaxPhiInputs = 32766;
/// An opcode, a type and a result. OpUndef and OpDecorate are as long.
constexpr int64_t HeadWords = 3;

/// The instructions that only exist to keep \p L in memory.
static SmallVector<Instruction *> upkeep(const Local &L) {
  if (L.IsWatched)
    return {};
  auto All = to_vector(concat<Instruction *const>(L.Stores, L.Chains));
  All.push_back(L.Definition);
  return All;
}

static bool isRelaxed(const Module &M, const Local &L) {
  return M.findDecoration(L.Definition->Result,
                          spv::DecorationRelaxedPrecision);
}

static std::optional<Plan> plan(const Module &M, const Memory &Mem, Local L) {
  const Types &T = Mem.types();
  if (!L.isVariable() || L.Escapes || !L.IsFixed || !L.Calls.empty() ||
      !T[T.pointee(L.Definition->Result)].IsPlain)
    return std::nullopt;

  int64_t Removed = 0;
  for (const Instruction *I : upkeep(L))
    Removed += I->wordCount();
  int64_t Added = 0;

  Plan P;
  ReachingWrites Writes(L.Stores);
  SmallSetVector<Instruction *, 8> Needed;
  for (Instruction *Load : L.Loads) {
    P.Sources.push_back(Writes.before(*Load));
    Needed.insert(P.Sources.back());
    Removed += Load->wordCount();
    if (size_t Depth = Mem.accessedBy(*Load).Path.size())
      Added += HeadWords + 1 + int64_t(Depth);
  }

  int64_t WordsPerValue = isRelaxed(M, L) ? 2 * HeadWords : HeadWords;
  for (size_t Next = 0, Steps = 0; Next < Needed.size(); ++Next) {
    Instruction *Write = Needed[Next];
    if (!Write) {
      Added += HeadWords;
      continue;
    }
    bool IsJoin = Write->Op == spv::OpLabel;
    size_t Depth = IsJoin ? 0 : Mem.accessedBy(*Write).Path.size();
    State &S = P.States.emplace_back(State{Write, {}});
    if (!IsJoin && Depth == 0)
      continue;
    size_t Count = ReachingWrites::inputCount(*Write);
    Steps += Count;
    if (Steps > L.searchBudget() || Count > MaxPhiInputs)
      return std::nullopt;
    Added += WordsPerValue + int64_t(2 * Count + Depth);
    S.Inputs = Writes.inputs(*Write);
    insertRange(Needed, S.Inputs);
  }
  P.Growth = Added - Removed;
  P.Variable = std::move(L);
  return P;
}

static void apply(Module &M, const Memory &Mem, const Plan &P) {
  const Instruction &Variable = *P.Variable.Definition;
  Id Type = Mem.types().pointee(Variable.Result);

  // Phis refer to each other, so all states get their ids first.
  SmallDenseMap<const Instruction *, Id> Values;
  for (const State &S : P.States)
    Values[S.Write] = S.Inputs.empty() ? S.Write->Operands[1] : M.freshId();
  auto ValueAfter = [&](const Instruction *Write) {
    if (Write)
      return Values.at(Write);
    bool HasInitializer = Variable.Operands.size() > 1;
    return HasInitializer ? Variable.Operands[1] : M.undef(Type);
  };

  for (const auto &[Write, Inputs] : P.States) {
    if (Inputs.empty())
      continue;
    bool IsJoin = Write->Op == spv::OpLabel;
    Instruction &New = M.create(IsJoin ? spv::OpPhi : spv::OpCompositeInsert,
                                Type, Values.at(Write));
    if (IsJoin) {
      SmallVector<Id> Pairs;
      for (auto [Input, From] : zip(Inputs, Write->Parent->Predecessors))
        Pairs.append({ValueAfter(Input), From->label().Result});
      New.setOperands(Pairs);
    } else {
      New.setOperands({Write->Operands[1], ValueAfter(Inputs[0])},
                      Mem.accessedBy(*Write).Path);
    }
    M.insertBefore(*std::next(Write->getIterator()), New);
    if (isRelaxed(M, P.Variable))
      M.relaxPrecision(New.Result);
  }

  for (auto [Load, Source] : zip(P.Variable.Loads, P.Sources))
    M.replace(*Load, ValueAfter(Source), Mem.accessedBy(*Load).Path);
  for (Instruction *I : upkeep(P.Variable))
    M.erase(*I);
}

void promoteLocals(Module &M, const Memory &Mem) {
  std::vector<Plan> Plans;
  for (Function &F : M.Functions)
    for (auto &[Variable, Uses] : findLocals(M, Mem, F))
      if (std::optional<Plan> P = plan(M, Mem, std::move(Uses)))
        Plans.push_back(std::move(*P));

  // Those that save words go first, in their own order, then the cheapest.
  std::vector<std::pair<int64_t, const Plan *>> Queue;
  for (const Plan &P : Plans)
    Queue.emplace_back(std::max<int64_t>(P.Growth, 0), &P);
  sort(Queue);
  int64_t Growth = 0;
  for (const Plan *P : make_second_range(Queue)) {
    Growth += P->Growth;
    if (Growth > 0)
      break;
    apply(M, Mem, *P);
  }
}

} // namespace froe::spirv
