//===- DebugNames.cpp - Variables and members from debug info -------------===//

#include "Remarks/DebugNames.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

unsigned froe::inlineDepth(const DILocation *Location) {
  unsigned Depth = 0;
  while (Location && (Location = Location->getInlinedAt()))
    ++Depth;
  return Depth;
}

/// Whether \p Record gives its variable the value itself, at most resized.
static bool isPlainCopy(const DbgVariableRecord &Record) {
  return !Record.hasArgList() &&
         all_of(Record.getExpression()->expr_ops(), [](auto Operation) {
           return is_contained<uint64_t>({dwarf::DW_OP_LLVM_convert,
                                          dwarf::DW_OP_LLVM_fragment,
                                          dwarf::DW_OP_stack_value},
                                         Operation.getOp());
         });
}

DILocation *froe::outsideLibrary(DILocation *Location) {
  for (DILocation *Frame = Location; Frame; Frame = Frame->getInlinedAt()) {
    std::string Path =
        (Frame->getDirectory() + "/" + Frame->getFilename()).str();
    if (none_of(
            ArrayRef<StringRef>{"include/c++/", "library/core/",
                                "library/alloc/", "library/std/"},
            [&](StringRef Folder) { return StringRef(Path).contains(Folder); }))
      return Frame;
  }
  return Location;
}

bool froe::isReserved(StringRef Name) {
  return Name.starts_with("__") || Name.starts_with("_M_");
}

std::optional<Variable> froe::variableHolding(const Value *V) {
  if (!isa<Instruction, Argument>(V))
    return std::nullopt;
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(const_cast<Value *>(V), Records);

  auto Rank = [](const DbgVariableRecord *Record) {
    const DILocalVariable *Var = Record->getVariable();
    return std::tuple(inlineDepth(Record->getDebugLoc()), Var->getLine(),
                      Var->getName());
  };
  const DbgVariableRecord *Best = nullptr;
  StringRef BestName;
  for (const DbgVariableRecord *Record : Records) {
    StringRef Name = Record->getVariable()->getName();
    // Cython's C calls the programmer's `i` `__pyx_v_i`.
    Name.consume_front("__pyx_v_");
    if (Name.empty() || isReserved(Name) || !isPlainCopy(*Record) ||
        Record->getVariableLocationOp(0) != V)
      continue;
    if (!Best || Rank(Record) < Rank(Best))
      std::tie(Best, BestName) = std::pair(Record, Name);
  }
  if (!Best)
    return std::nullopt;

  Variable Found{BestName, Best->getVariable()->getType(), std::nullopt};
  if (auto Part = Best->getExpression()->getFragmentInfo())
    Found.PartOffset = Part->OffsetInBits / 8;
  unsigned Depth = inlineDepth(Best->getDebugLoc());
  if (auto *I = dyn_cast<Instruction>(V); I && Depth && !isa<PHINode>(I))
    Found.Borrowed = Best->getVariable()->isParameter() ||
                     Depth > inlineDepth(I->getDebugLoc());
  return Found;
}

std::optional<Variable> froe::variableAt(const Value *V) {
  const DIVariable *Var = nullptr;
  if (auto *Global = dyn_cast<GlobalVariable>(V)) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    Global->getDebugInfo(Descriptions);
    if (!Descriptions.empty())
      Var = Descriptions.front()->getVariable();
  } else if (isa<AllocaInst, Argument>(V)) {
    for (DbgVariableRecord *Record : findDVRDeclares(const_cast<Value *>(V)))
      Var = Record->getVariable();
    if (auto *Slot = dyn_cast<AllocaInst>(V))
      for (DbgVariableRecord *Record : at::getDVRAssignmentMarkers(Slot))
        Var = Record->getVariable();
  }
  if (!Var || Var->getName().empty())
    return std::nullopt;
  return Variable{Var->getName(), Var->getType(), std::nullopt};
}

const DIType *froe::unqualified(const DIType *Type) {
  while (auto *Derived = dyn_cast_if_present<DIDerivedType>(Type)) {
    if (!is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                       dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_restrict_type,
                       dwarf::DW_TAG_atomic_type},
                      Derived->getTag()))
      break;
    Type = Derived->getBaseType();
  }
  return Type;
}

int64_t froe::sizeOf(const DIType *Type) {
  Type = unqualified(Type);
  return Type ? Type->getSizeInBits() / 8 : 0;
}

const DIDerivedType *froe::memberAt(const DICompositeType &Record,
                                    int64_t Offset, bool Indexed) {
  const DIDerivedType *Best = nullptr;
  int64_t BestDistance = 0;
  for (const DINode *Element : Record.getElements()) {
    auto *Member = dyn_cast_if_present<DIDerivedType>(Element);
    if (!Member || Member->isStaticMember() ||
        !is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance},
                      Member->getTag()))
      continue;
    const DIType *Type = unqualified(Member->getBaseType());
    auto *Aggregate = dyn_cast_if_present<DICompositeType>(Type);
    bool IsArray = Aggregate && Type->getTag() == dwarf::DW_TAG_array_type;
    // An empty base or allocator shares its address with a real member.
    if (Aggregate && !IsArray && sizeOf(Type) <= 1 && sizeOf(&Record) > 1)
      continue;
    int64_t Begin = Member->getOffsetInBits() / 8;
    int64_t Distance = std::max<int64_t>(
        {Begin - Offset, Offset - (Begin + sizeOf(Type) - 1), 0});
    bool Fits = Indexed ? IsArray || (Aggregate && !Distance) : !Distance;
    if (Fits && (!Best || Distance < BestDistance))
      std::tie(Best, BestDistance) = std::pair(Member, Distance);
  }
  return Best;
}
