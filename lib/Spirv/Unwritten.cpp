//===- Unwritten.cpp - Warn of locals read before they are written --------===//
//
//   vec2 p;
//   p.x = 1.0;
//   if (c) p.y = 2.0;
//   use(p.x);             fine
//   use(p);               p.y may not have been written
//
// Each scalar of a variable has a bit in a mask, and the scalars of a large
// variable share bits. A search goes back from each load, dropping the bits
// that writes supply, and warns if any reaches the start of the function.
//
// A false warning costs more than a missed one. So a call counts as writing all
// that it is handed, an array that is stored to at a run-time index counts as
// written from the start, and a load only reads the parts that are then used.
// Some front ends write `p.x = 1.0` as a load of p, an insert and a store; that
// reads nothing, and writes p.x alone.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Locals.h"
#include "Spirv/Passes.h"
#include "Spirv/ReachingWrites.h"
#include "Support/Compat.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace froe::spirv {

using Mask = uint64_t;
constexpr uint64_t MaskBits = 64;

namespace {

/// Follows loaded values through inserts, extracts and shuffles, to find the
/// parts of a variable that each load and store is really about.
class Parts {
public:
  Parts(const Module &M, const Memory &Mem, Function &F);
  Mask of(const Instruction &LoadOrStore) const;

private:
  /// The value of a load, with some of its parts replaced.
  struct Edit {
    const Instruction *Load;
    Mask Replaced = 0;
  };

  void use(Id Value, ArrayRef<uint32_t> Indices = {});
  void visit(const Instruction &I);
  void visitShuffle(const Instruction &I);

  const Module &M;
  const Memory &Mem;
  DenseMap<Id, Edit> Edits;
  DenseMap<const Instruction *, Mask> Touched;
};

} // namespace

/// The bits of the part at \p Path of a \p Type. A run-time index counts as 0.
static Mask maskOf(const Types &T, Id Type, ArrayRef<uint32_t> Path) {
  uint64_t Total = T[Type].Scalars;
  uint64_t First = 0;
  for (uint32_t Index : Path) {
    if (Index & DynamicIndex)
      Index = 0;
    First += T.scalarsBefore(Type, Index);
    Type = T.part(Type, Index);
  }
  uint64_t End = First + T[Type].Scalars;
  if (End > Total)
    return ~Mask(0);
  uint64_t Bits = std::min(Total, MaskBits);
  return maskTrailingOnes<Mask>(divideCeil(End * Bits, Total)) &
         maskTrailingZeros<Mask>(First * Bits / Total);
}

/// The bits of the part at \p Indices of what \p LoadOrStore addresses.
static Mask maskAt(const Memory &Mem, const Instruction &LoadOrStore,
                   ArrayRef<uint32_t> Indices = {}) {
  Access A = Mem.accessedBy(LoadOrStore);
  append_range(A.Path, Indices);
  return maskOf(Mem.types(), Mem.types().pointee(A.Root), A.Path);
}

Parts::Parts(const Module &M, const Memory &Mem, Function &F) : M(M), Mem(Mem) {
  F.walk([&](Instruction &I) { visit(I); });
}

Mask Parts::of(const Instruction &LoadOrStore) const {
  bool IsLoad = LoadOrStore.Op == spv::OpLoad;
  return lookupOr(Touched, &LoadOrStore, IsLoad ? 0 : maskAt(Mem, LoadOrStore));
}

void Parts::use(Id Value, ArrayRef<uint32_t> Indices) {
  if (auto Found = Edits.find(Value); Found != Edits.end()) {
    auto [Load, Replaced] = Found->second;
    Touched[Load] |= maskAt(Mem, *Load, Indices) & ~Replaced;
  }
}

void Parts::visitShuffle(const Instruction &I) {
  const Instruction &First = M.definition(I.Operands[0]);
  uint32_t Length = Mem.types()[First.Type].Length;
  std::optional<Edit> E;
  if (First.Type == I.Type && Edits.contains(First.Result))
    E = Edits.at(First.Result);
  for (auto [Place, Lane] : enumerate(drop_begin(I.Operands, 2))) {
    if (E && Lane == Place)
      continue;
    if (E)
      E->Replaced |= maskAt(Mem, *E->Load, uint32_t(Place));
    if (Lane < Length)
      use(I.Operands[0], Lane);
    else if (Lane != ~0U)
      use(I.Operands[1], Lane - Length);
  }
  if (E)
    Edits.insert({I.Result, *E});
}

void Parts::visit(const Instruction &I) {
  ArrayRef<uint32_t> Words = I.Operands;
  if (I.Op == spv::OpLoad) {
    if (Mem.accessedBy(I).Kind == Storage::Local)
      Edits.insert({I.Result, {&I}});
  } else if (I.Op == spv::OpCompositeExtract) {
    use(Words[0], Words.drop_front());
  } else if (I.Op == spv::OpVectorShuffle) {
    visitShuffle(I);
  } else if (I.Op == spv::OpCompositeInsert && Edits.contains(Words[1])) {
    use(Words[0]);
    Edit E = Edits.at(Words[1]);
    E.Replaced |= maskAt(Mem, *E.Load, Words.drop_front(2));
    Edits.insert({I.Result, E});
  } else if (I.Op == spv::OpStore && Edits.contains(Words[1]) &&
             Edits.at(Words[1]).Load->Operands[0] == Words[0]) {
    Touched[&I] = Edits.at(Words[1]).Replaced;
  } else {
    for (Id Operand : I.ids())
      use(Operand);
  }
}

/// The usual case, which needs no search: `float x = 1.0;`.
static bool isInitialized(const Local &L) {
  if (L.Definition->Operands.size() > 1)
    return true;
  if (L.Stores.empty() || L.Stores.front()->Operands[0] != L.Definition->Result)
    return false;
  const Instruction &First = *L.Stores.front();
  return all_of(L.Loads, [&](const Instruction *Load) {
    return First.Position < Load->Position &&
           Load->Position < First.Parent->PositionEnd;
  });
}

static bool mayReadUnwritten(const Memory &Mem, const Local &L,
                             function_ref<Mask(const Instruction &)> PartsOf) {
  const Types &T = Mem.types();
  Id Type = T.pointee(L.Definition->Result);
  Mask Unwritten = ~Mask(0);
  for (const Instruction *Store : L.Stores) {
    Access A = Mem.accessedBy(*Store);
    ArrayRef<uint32_t> Known = ArrayRef(A.Path).take_until(
        [](uint32_t Index) { return Index & DynamicIndex; });
    if (Known.size() < A.Path.size())
      Unwritten &= ~maskOf(T, Type, Known);
  }

  ReachingWrites Writes(L.writes());
  SmallVector<std::pair<Instruction *, Mask>> Pending;
  for (const Instruction *Load : L.Loads)
    if (Load->Parent->isReachable())
      Pending.emplace_back(Writes.before(*Load), PartsOf(*Load) & Unwritten);
  SmallDenseMap<const Instruction *, Mask> Searched;
  size_t Steps = 0;
  while (!Pending.empty()) {
    auto [Write, Wanted] = Pending.pop_back_val();
    Wanted &= ~Searched[Write];
    Searched[Write] |= Wanted;
    if (Wanted && !Write)
      return true;
    if (!Wanted || Write->Op == spv::OpFunctionCall)
      continue;
    Steps += ReachingWrites::inputCount(*Write);
    if (Steps > L.searchBudget())
      return false;
    if (Write->Op == spv::OpStore) {
      Pending.emplace_back(Writes.before(*Write), Wanted & ~PartsOf(*Write));
      continue;
    }
    for (Block *From : Write->Parent->Predecessors)
      if (From->isReachable())
        Pending.emplace_back(Writes.before(*From->Terminator), Wanted);
  }
  return false;
}

std::vector<std::string> findUnwrittenReads(Module &M, const Memory &Mem) {
  std::vector<std::string> Warnings;
  for (Function &F : M.Functions) {
    // Most functions are cleared without following any value.
    std::optional<Parts> Followed;
    auto Addressed = [&](const Instruction &I) { return maskAt(Mem, I); };
    auto Exact = [&](const Instruction &I) {
      if (!Followed)
        Followed.emplace(M, Mem, F);
      return Followed->of(I);
    };
    for (const auto &[Variable, L] : findLocals(M, Mem, F)) {
      if (L.isVariable() && !L.Escapes && !isInitialized(L) &&
          mayReadUnwritten(Mem, L, Addressed) &&
          mayReadUnwritten(Mem, L, Exact))
        Warnings.push_back("'" + M.name(Variable) + "' in '" +
                           M.name(F.definition().Result) +
                           "' may be read before it is written");
    }
  }
  return Warnings;
}

} // namespace froe::spirv
