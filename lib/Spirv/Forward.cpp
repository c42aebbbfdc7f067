//===- Forward.cpp - Compute and load each value once ---------------------===//
//
// Value numbering over the dominator tree. A load is keyed by its variable, its
// path, and the last write that may have changed it:
//
//   OpStore dst.v[0] %x
//   %a = OpLoad src.pos
//   OpStore dst.v[1] %y
//   %b = OpLoad dst.v[0]      is %x: the store in between goes elsewhere
//   %c = OpLoad src.pos.y     is OpCompositeExtract %a 1
//
// Pure instructions are numbered too, so that equal indices are seen to be
// equal, and an extract looks through the inserts that promotion left.
//
// Writes are tracked for each class of memory that may overlap: one local or
// global, all parameters together, all buffers together. Barriers, calls,
// atomics, opaque accesses and unknown instructions are fences, which count as
// writes to everything but the locals that no call is handed.
//
// Refused: opaque accesses, locals that escape, handles across blocks, the
// reuse of a loop's values after the loop, new uses of a tied value, and what a
// fragment shader stores to a buffer.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Expression.h"
#include "Spirv/Locals.h"
#include "Spirv/Opcodes.h"
#include "Spirv/Passes.h"
#include "Spirv/ReachingWrites.h"
#include "Support/Compat.h"

using namespace llvm;

namespace froe::spirv {
namespace {

class Forwarder {
public:
  Forwarder(Module &M, const Memory &Mem, Function &F, bool DropsBufferStores);
  void visit(Instruction &I);

private:
  void visitLoad(Instruction &Load);
  void visitExpression(Instruction &I);
  void foldPhi(Instruction &Phi);
  void foldExtract(Instruction &Extract);

  Instruction *lastWrite(const Instruction &Load, const Access &A) const;
  bool takePart(Instruction &Load, const Access &A, Id Whole, size_t Depth);
  Instruction *findAvailable(const Key &K, const Instruction &At) const;

  Module &M;
  const Memory &Mem;
  bool DropsBufferStores;
  Locals AllLocals;
  ReachingWrites Fences;
  DenseMap<uint64_t, ReachingWrites> Stores;
  /// Blocks are visited in preorder, so an entry that no longer dominates the
  /// current block never will again, and can be overwritten.
  KeyTable Available;
};

} // namespace

/// How many stores or inserts a search steps over, which keeps it linear.
constexpr unsigned MaxSteps = 32;

static uint64_t classOf(const Access &A) {
  bool RootsMayOverlap =
      A.Kind == Storage::Buffer || A.Kind == Storage::Parameter;
  return Make_64(uint32_t(A.Kind), RootsMayOverlap ? 0 : A.Root);
}

static unsigned positionOf(const Instruction *Write) {
  return Write ? Write->Position : 0;
}

/// Invocations leave a loop at different times, so a driver pays to keep a
/// value of the loop for each, and some lose it (lavapipe 22 yields zero).
static bool isAvailable(const Instruction *Earlier, const Instruction &At) {
  if (!Earlier || !Earlier->Parent->dominates(*At.Parent))
    return false;
  const Loop *L = Earlier->Parent->InnermostLoop;
  return !L || L->contains(*At.Parent);
}

Forwarder::Forwarder(Module &M, const Memory &Mem, Function &F,
                     bool DropsBufferStores)
    : M(M), Mem(Mem), DropsBufferStores(DropsBufferStores),
      AllLocals(findLocals(M, Mem, F)) {
  SmallVector<Instruction *> AllFences;
  DenseMap<uint64_t, SmallVector<Instruction *, 2>> AllStores;
  F.walk([&](Instruction &I) {
    Effect E = effectOf(M, I);
    if (E == Effect::Fence)
      AllFences.push_back(&I);
    if (E != Effect::Access)
      return;
    Access A = Mem.accessedBy(I);
    if (A.Kind == Storage::Opaque)
      AllFences.push_back(&I);
    else if (I.Op == spv::OpStore)
      AllStores[classOf(A)].push_back(&I);
  });
  Fences = ReachingWrites(AllFences);
  for (const auto &[Class, Writes] : AllStores)
    Stores.try_emplace(Class, Writes);
}

/// The store, fence or join after which nothing changes what \p Load reads.
Instruction *Forwarder::lastWrite(const Instruction &Load,
                                  const Access &A) const {
  if (A.Kind == Storage::Constant || A.Kind == Storage::Handle)
    return nullptr;
  bool IsExposed =
      A.Kind != Storage::Local || !AllLocals.find(A.Root)->second.Calls.empty();
  Instruction *Fence = IsExposed ? Fences.before(Load) : nullptr;
  auto Class = Stores.find(classOf(A));
  if (Class == Stores.end())
    return Fence;

  // Both dominate the load, so the greater position is the later one.
  Instruction *Write = Class->second.before(Load);
  for (unsigned Step = 0; positionOf(Write) > positionOf(Fence); ++Step) {
    if (Step == MaxSteps || Write->Op != spv::OpStore ||
        !A.isApartFrom(Mem.accessedBy(*Write)))
      return Write;
    Write = Class->second.before(*Write);
  }
  return Fence;
}

/// Replaces \p Load with a part of \p Whole, which is the value at the first
/// \p Depth indices of its path.
bool Forwarder::takePart(Instruction &Load, const Access &A, Id Whole,
                         size_t Depth) {
  ArrayRef<uint32_t> Rest = ArrayRef(A.Path).drop_front(Depth);
  if (!Rest.empty() &&
      (Depth < A.FixedFrom || !Mem.types()[M.definition(Whole).Type].IsPlain))
    return false;
  M.replace(Load, Whole, Rest);
  if (!Load.IsErased)
    visit(Load);
  return true;
}

Instruction *Forwarder::findAvailable(const Key &K,
                                      const Instruction &At) const {
  Instruction *Found = Available.lookup(K);
  return isAvailable(Found, At) ? Found : nullptr;
}

void Forwarder::visitLoad(Instruction &Load) {
  Access A = Mem.accessedBy(Load);
  if (A.Kind == Storage::Opaque ||
      (A.Kind == Storage::Local && AllLocals.find(A.Root)->second.Escapes))
    return;

  Instruction *Write = lastWrite(Load, A);
  if (isAvailable(Write, Load) && Write->Op == spv::OpStore &&
      !(DropsBufferStores && A.Kind == Storage::Buffer)) {
    Access Stored = Mem.accessedBy(*Write);
    if (Stored.contains(A) &&
        takePart(Load, A, M.resolve(Write->Operands[1]), Stored.Path.size()))
      return;
  }

  auto KeyAtDepth = [&](size_t Depth) {
    Key K = keyOfLoad(M, Load, A.Root, ArrayRef(A.Path).take_front(Depth),
                      [](Id Index) { return Index; });
    K.push_back(A.Kind == Storage::Handle ? Load.Parent->Order
                                          : positionOf(Write));
    return K;
  };
  Key Exact = KeyAtDepth(A.Path.size());
  if (const Instruction *Twin = findAvailable(Exact, Load)) {
    M.merge(Load, Twin->Result);
    return;
  }
  for (size_t Depth = A.Path.size(); Depth-- > A.FixedFrom;)
    if (const Instruction *Whole = findAvailable(KeyAtDepth(Depth), Load))
      if (takePart(Load, A, Whole->Result, Depth))
        return;
  Available[Exact] = &Load;
}

void Forwarder::visitExpression(Instruction &I) {
  Key K = keyOfExpression(M, I, [&](Id Operand) { return M.resolve(Operand); });
  Instruction *&Twin = Available[K];
  if (isAvailable(Twin, I))
    M.merge(I, Twin->Result);
  else
    Twin = &I;
}

void Forwarder::foldPhi(Instruction &Phi) {
  Id Only = 0;
  for (size_t Slot = 0; Slot < Phi.Operands.size(); Slot += 2) {
    Id Input = M.resolve(Phi.Operands[Slot]);
    if (Input == Phi.Result || Input == Only)
      continue;
    if (Only)
      return;
    Only = Input;
  }
  // A decorated phi would become a copy, which cannot stand among phis.
  if (Only && Mem.types()[Phi.Type].IsPlain && !isTied(M, Only) &&
      !M.hasEssentialDecoration(Phi.Result))
    M.merge(Phi, Only);
}

void Forwarder::foldExtract(Instruction &Extract) {
  Id Whole = M.resolve(Extract.Operands[0]);
  ArrayRef<uint32_t> Path = ArrayRef(Extract.Operands).drop_front();
  for (unsigned Step = 0; Step < MaxSteps && !Path.empty(); ++Step) {
    const Instruction &Source = M.definition(Whole);
    if (Source.Op == spv::OpCompositeInsert) {
      ArrayRef<uint32_t> Inserted = ArrayRef(Source.Operands).drop_front(2);
      if (Path.take_front(Inserted.size()) == Inserted) {
        Whole = Source.Operands[0];
        Path = Path.drop_front(Inserted.size());
      } else if (Inserted.take_front(Path.size()) != Path) {
        Whole = Source.Operands[1];
      } else {
        break;
      }
    } else if ((Source.Op == spv::OpCompositeConstruct ||
                Source.Op == spv::OpConstantComposite) &&
               // A vector can also be built from shorter vectors.
               Source.Operands.size() == Mem.types()[Source.Type].Length &&
               Path.front() < Source.Operands.size()) {
      Whole = Source.Operands[consumeFront(Path)];
    } else {
      break;
    }
    Whole = M.resolve(Whole);
  }
  if (!isTied(M, Whole))
    M.replace(Extract, Whole, Path);
}

void Forwarder::visit(Instruction &I) {
  if (I.Op == spv::OpLoad) {
    visitLoad(I);
  } else if (I.Op == spv::OpPhi) {
    foldPhi(I);
  } else if (isExpression(M, Mem.types(), I)) {
    if (I.Op == spv::OpCompositeExtract)
      foldExtract(I);
    if (!I.IsErased)
      visitExpression(I);
  }
}

/// Any invocation of a fragment shader may be a helper, from its start or after
/// a demote, and a helper's stores reach only its locals, privates and outputs.
/// A library of shader functions may be linked into such a shader.
static bool mayRunAsHelper(const Module &M) {
  return (M.hasCapability(spv::CapabilityLinkage) &&
          !M.hasCapability(spv::CapabilityKernel)) ||
         any_of(M.Globals, [](const Instruction &I) {
           return I.Op == spv::OpEntryPoint &&
                  I.Operands[0] == spv::ExecutionModelFragment;
         });
}

void forwardValues(Module &M, const Memory &Mem) {
  bool DropsBufferStores = mayRunAsHelper(M);
  for (Function &F : M.Functions) {
    Forwarder Pass(M, Mem, F, DropsBufferStores);
    F.walk([&](Instruction &I) { Pass.visit(I); });
  }
}

} // namespace froe::spirv
