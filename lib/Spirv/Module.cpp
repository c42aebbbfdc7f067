//===- Module.cpp - A SPIR-V module in memory -----------------------------===//

#include "Spirv/Module.h"

#include "Spirv/Opcodes.h"

using namespace llvm;

namespace froe::spirv {

void Instruction::setOperands(ArrayRef<Id> Ids, ArrayRef<uint32_t> Literals) {
  SmallVector<uint32_t, 4> Words(Ids);
  append_range(Words, Literals);
  Operands = std::move(Words);
  IsId = SmallBitVector(Ids.size(), true);
}

std::string Instruction::string(unsigned Slot) const {
  std::string Text;
  for (uint32_t Word : drop_begin(Operands, Slot))
    for (unsigned Shift : {0, 8, 16, 24})
      Text += char(Word >> Shift);
  return Text.substr(0, Text.find('\0'));
}

bool Loop::contains(const Block &B) const {
  for (const Loop *L = B.InnermostLoop; L; L = L->Parent)
    if (L == this)
      return true;
  return false;
}

Instruction &Block::firstOfExit() {
  Instruction &Before = *std::prev(Terminator->getIterator());
  bool IsMerge =
      Before.Op == spv::OpSelectionMerge || Before.Op == spv::OpLoopMerge;
  return IsMerge ? Before : *Terminator;
}

void Function::walk(function_ref<void(Instruction &)> Visit) {
  for (Block *B : Reachable)
    for (Instruction &I : make_early_inc_range(B->Instructions))
      Visit(I);
}

Module::Module(const HeaderWords &Header)
    : Header(Header), Definitions(Header[BoundSlot]),
      Replacements(Header[BoundSlot]) {}

Module::HeaderWords Module::header() const {
  HeaderWords Current = Header;
  Current[BoundSlot] = idBound();
  return Current;
}

void Module::forEachInstruction(function_ref<void(Instruction &)> Visit) {
  for_each(Globals, Visit);
  for (Function &F : Functions) {
    for_each(F.Header, Visit);
    for (Block &B : F.Blocks)
      for_each(B.Instructions, Visit);
    for_each(F.Footer, Visit);
  }
}

void Module::indexGlobals() {
  SmallVector<const Instruction *> GroupUses;
  for (Instruction &I : Globals) {
    ArrayRef<uint32_t> Words = I.Operands;
    switch (I.Op) {
    case spv::OpCapability:
      Capabilities.push_back(Words[0]);
      break;
    case spv::OpName:
      Names[Words[0]] = &I;
      break;
    case spv::OpDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
      Decorations[Words[0]].push_back({Decoration::NoMember, Words.slice(1)});
      if (!FirstDecoration)
        FirstDecoration = &I;
      break;
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateString:
      Decorations[Words[0]].push_back({Words[1], Words.slice(2)});
      break;
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate:
      GroupUses.push_back(&I);
      break;
    case spv::OpUndef:
      Undefs[I.Type] = I.Result;
      break;
    case spv::OpTypeFunction:
      FunctionTypes[Words] = I.Result;
      break;
    default:
      break;
    }
  }

  for (const Instruction *Use : GroupUses) {
    SmallVector<Decoration> Group(decorations(Use->Operands[0]));
    for (unsigned Slot : drop_begin(Use->IsId.set_bits()))
      for (Decoration D : Group) {
        if (Use->Op == spv::OpGroupMemberDecorate)
          D.Member = Use->Operands[Slot + 1];
        Decorations[Use->Operands[Slot]].push_back(D);
      }
  }
}

bool Module::hasCapability(spv::Capability Capability) const {
  return is_contained(Capabilities, Capability);
}

std::string Module::name(Id Target) const {
  const Instruction *Name = Names.lookup(Target);
  std::string Text = Name ? Name->string(1) : "";
  return Text.empty() ? "%" + std::to_string(Target) : Text;
}

ArrayRef<Decoration> Module::decorations(Id Target) const {
  auto Found = Decorations.find(Target);
  if (Found == Decorations.end())
    return {};
  return Found->second;
}

const Decoration *Module::findDecoration(Id Target,
                                         spv::Decoration Kind) const {
  for (const Decoration &D : decorations(Target))
    if (D.kind() == Kind && D.Member == Decoration::NoMember)
      return &D;
  return nullptr;
}

bool Module::hasEssentialDecoration(Id Target) const {
  return any_of(decorations(Target), [](const Decoration &D) {
    return D.kind() != spv::DecorationRelaxedPrecision;
  });
}

void Module::relaxPrecision(Id Target) {
  Instruction &I = create(spv::OpDecorate, 0, 0);
  I.setOperands(Target, spv::DecorationRelaxedPrecision);
  Globals.insert(FirstDecoration->getIterator(), I);
  Decorations[Target].push_back(
      {Decoration::NoMember, ArrayRef(I.Operands).slice(1)});
}

Id Module::resolve(Id Value) {
  Id Last = Value;
  while (Replacements[Last])
    Last = Replacements[Last];
  while (Value != Last)
    Value = std::exchange(Replacements[Value], Last);
  return Last;
}

Id Module::freshId() {
  Definitions.push_back(nullptr);
  Replacements.push_back(0);
  return idBound() - 1;
}

Instruction &Module::create(spv::Op Op, Id Type, Id Result) {
  Instruction &I = *new (Storage.Allocate()) Instruction;
  I.Op = Op;
  I.Type = Type;
  I.Result = Result;
  if (Result)
    Definitions[Result] = &I;
  return I;
}

void Module::insertBefore(Instruction &Next, Instruction &New) {
  HasChanges = true;
  New.Parent = Next.Parent;
  New.Position = Next.Position;
  Next.Parent->Instructions.insert(Next.getIterator(), New);
}

Id Module::undef(Id Type) {
  Id &Undef = Undefs[Type];
  if (!Undef || definition(Undef).IsErased) {
    Undef = freshId();
    Globals.push_back(create(spv::OpUndef, Type, Undef));
  }
  return Undef;
}

Id Module::functionType(ArrayRef<Id> ResultAndParameters) {
  Id Known = FunctionTypes.lookup(ResultAndParameters);
  if (Known && !definition(Known).IsErased)
    return Known;
  Instruction &Type = create(spv::OpTypeFunction, 0, freshId());
  Type.setOperands(ResultAndParameters);
  Globals.push_back(Type);
  return FunctionTypes[Type.Operands] = Type.Result;
}

void Module::replace(Instruction &I, Id Value, ArrayRef<uint32_t> Indices) {
  if (Indices.empty() && !hasEssentialDecoration(I.Result)) {
    merge(I, Value);
    return;
  }
  I.Op = Indices.empty() ? spv::OpCopyObject : spv::OpCompositeExtract;
  I.setOperands(Value, Indices);
}

void Module::merge(Instruction &I, Id Twin) {
  Replacements[I.Result] = Twin;
  erase(I);
}

void Module::erase(Instruction &I) { I.IsErased = HasChanges = true; }

void Module::commit() {
  if (!std::exchange(HasChanges, false))
    return;
  unsigned NextPosition = 1;
  auto Sweep = [&](InstructionList &List, bool HasPositions = false) {
    for (Instruction &I : make_early_inc_range(List)) {
      if (I.IsErased) {
        List.remove(I);
        continue;
      }
      I.Position = HasPositions ? NextPosition++ : 0;
      if (I.Parent || !isAnnotation(I))
        for (unsigned Slot : I.IsId.set_bits())
          I.Operands[Slot] = resolve(I.Operands[Slot]);
    }
  };
  Sweep(Globals);
  for (Function &F : Functions) {
    Sweep(F.Header);
    Sweep(F.Footer);
    for (Block &B : F.Blocks)
      if (!B.isReachable())
        Sweep(B.Instructions);
    for (Block *B : F.Reachable) {
      Sweep(B->Instructions, /*HasPositions=*/true);
      B->PositionEnd = NextPosition;
    }
    for (Block *B : F.Reachable)
      B->PositionEnd = F.Reachable[B->OrderEnd - 1]->PositionEnd;
  }
}

} // namespace froe::spirv
