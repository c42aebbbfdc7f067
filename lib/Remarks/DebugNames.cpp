//===- DebugNames.cpp - Variables and members from debug info -------------===//

#include "Remarks/DebugNames.h"

#include "Analysis/Counters.h"
#include "Support/Compat.h"
#include "Support/SymbolNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace froe;

unsigned froe::inlineDepth(const DILocation *Location) {
  unsigned Depth = 0;
  while (Location && (Location = Location->getInlinedAt()))
    ++Depth;
  return Depth;
}

/// What \p Record adds to the value to get its variable, if that is all it does
/// but resize it.
static std::optional<int64_t> addendOf(const DbgVariableRecord &Record) {
  if (Record.hasArgList())
    return std::nullopt;
  uint64_t Addend = 0, Pushed = 0;
  for (auto Operation : Record.getExpression()->expr_ops()) {
    uint64_t Code = Operation.getOp();
    if (Code == dwarf::DW_OP_plus_uconst)
      Addend += Operation.getArg(0);
    else if (Code == dwarf::DW_OP_constu)
      Pushed = Operation.getArg(0);
    else if (Code == dwarf::DW_OP_minus)
      Addend -= Pushed;
    else if (!is_contained<uint64_t>({dwarf::DW_OP_LLVM_convert,
                                      dwarf::DW_OP_LLVM_fragment,
                                      dwarf::DW_OP_stack_value},
                                     Code))
      return std::nullopt;
  }
  return isInt<32>(Addend) ? std::optional<int64_t>(Addend) : std::nullopt;
}

static bool isInLibrary(const DILocation &Frame) {
  return isStandardLibrary(
      (Frame.getDirectory() + "/" + Frame.getFilename()).str());
}

DILocation *froe::outsideLibrary(DILocation *Location) {
  for (DILocation *Frame = Location; Frame; Frame = Frame->getInlinedAt())
    if (!isInLibrary(*Frame))
      return Frame;
  return Location;
}

bool froe::isReserved(StringRef Name) {
  return Name.starts_with("__") || Name.starts_with("_M_");
}

/// The name that the programmer gave to the variable of \p Record, or "".
static StringRef nameIn(const DbgVariableRecord &Record) {
  StringRef Name = Record.getVariable()->getName();
  // Cython's C calls the programmer's `i` `__pyx_v_i`.
  Name.consume_front("__pyx_v_");
  const DILocation *Where = Record.getDebugLoc();
  // flang makes up `._QFsumEa1` for an extent, and rustc `iter` for a `for`.
  bool IsMadeUp = isReserved(Name) || Name.starts_with('.') ||
                  (Name == "iter" && Where->getFilename().ends_with(".rs")) ||
                  (Where->getInlinedAt() && isInLibrary(*Where));
  return IsMadeUp ? "" : Name;
}

static SmallVector<DbgVariableRecord *> recordsOf(const Value *V) {
  SmallVector<DbgVariableRecord *> Records;
  if (isa<Instruction, Argument>(V))
    Records = debugValuesOf(V);
  erase_if(Records, [&](const DbgVariableRecord *Record) {
    return nameIn(*Record).empty() || !addendOf(*Record) ||
           Record->getVariableLocationOp(0) != V;
  });
  return Records;
}

/// Whether \p V is only what \p Var starts as, like `begin` in `p = begin`.
static bool isLaterChanged(const Value *V, const DILocalVariable *Var) {
  constexpr size_t MaxValues = 24;
  SmallSetVector<const Value *, 8> Later;
  Later.insert(V);
  for (size_t N = 0; N < Later.size() && N < MaxValues; ++N) {
    if (N && any_of(recordsOf(Later[N]), [&](const DbgVariableRecord *Record) {
          return Record->getVariable() == Var;
        }))
      return true;
    for (const User *U : Later[N]->users())
      if (isa<PHINode, GetElementPtrInst, BinaryOperator, CastInst, SelectInst>(
              U))
        Later.insert(U);
  }
  return false;
}

/// The better of two names has the lesser rank.
static auto rankOf(const DbgVariableRecord &Record, bool IsChanged) {
  const DILocalVariable *Var = Record.getVariable();
  return std::tuple(inlineDepth(Record.getDebugLoc()), IsChanged,
                    Record.getExpression()->isFragment(), Var->getLine(),
                    Var->getName());
}

StringRef froe::nameNear(const Value *V) {
  SmallVector<DbgVariableRecord *> Records = recordsOf(V);
  if (Records.empty())
    return "";
  return nameIn(**std::ranges::min_element(Records, {}, [](const auto *Record) {
    return rankOf(*Record, /*IsChanged=*/false);
  }));
}

/// Whether \p Record follows all the accesses of an iteration of \p Own's loop.
static bool endsIteration(const DbgVariableRecord &Record, const Counter &Own) {
  const Instruction *Next = Record.getInstruction();
  return Next->getParent() == Own.Phi->getIncomingBlock(Own.Latch) &&
         none_of(make_range(Next->getIterator(), Next->getParent()->end()),
                 std::mem_fn(&Instruction::mayReadOrWriteMemory));
}

std::optional<NamedCounter> froe::asNamedCounter(const Value *V) {
  std::optional<ShiftedPhi> Sum = ShiftedPhi::of(V);
  std::optional<Counter> Own = Sum ? Counter::of(Sum->Phi) : std::nullopt;
  if (!Own)
    return std::nullopt;
  SmallVector<std::pair<const Value *, int64_t>> Holders;
  for (auto [Holder, Shift] : {std::pair<const Value *, int64_t>(Own->Phi, 0),
                               {Own->next(), Own->Step}}) {
    Holders.push_back({Holder, Shift});
    for (const User *U : Holder->users())
      if (isa<TruncInst, ZExtInst, SExtInst>(U))
        Holders.push_back({U, Shift});
  }

  // In `if (better) best = i`, the counter is not to be called `best`.
  SmallPtrSet<const DILocalVariable *, 8> Carried;
  for (const PHINode &Other : Own->Phi->getParent()->phis())
    if (!Counter::of(&Other))
      for (const DbgVariableRecord *Record : recordsOf(&Other))
        Carried.insert(Record->getVariable());

  // A variable that is updated at the end of an iteration was one step behind
  // during it. That says most, since `i-- > 0` updates it before the body.
  std::optional<NamedCounter> Best;
  std::tuple<unsigned, bool, int64_t, unsigned, StringRef> BestRank;
  for (auto [Holder, Shift] : Holders)
    for (const DbgVariableRecord *Record : recordsOf(Holder)) {
      int64_t Offset = Shift + *addendOf(*Record);
      bool IsUpdate = Offset && endsIteration(*Record, *Own);
      Offset -= IsUpdate ? Own->Step : 0;
      std::tuple Rank(inlineDepth(Record->getDebugLoc()), !IsUpdate,
                      std::abs(Offset), Record->getVariable()->getLine(),
                      nameIn(*Record));
      if (!Record->getExpression()->isFragment() &&
          !Carried.contains(Record->getVariable()) &&
          (!Best || Rank < BestRank)) {
        Best = {Own->Phi, nameIn(*Record), Sum->Shift - Offset};
        BestRank = Rank;
      }
    }
  return Best;
}

bool froe::isFortran(const Value *V) {
  const Module *M = nullptr;
  if (auto *I = dyn_cast<Instruction>(V))
    M = I->getModule();
  else if (auto *Parameter = dyn_cast<Argument>(V))
    M = Parameter->getParent()->getParent();
  else if (auto *Global = dyn_cast<GlobalValue>(V))
    M = Global->getParent();
  return M && any_of(M->debug_compile_units(), [](const DICompileUnit *Unit) {
           return dwarf::isFortran(dwarf::SourceLanguage(languageOf(*Unit)));
         });
}

std::optional<Variable> froe::variableHolding(const Value *V) {
  SmallVector<DbgVariableRecord *> Records = recordsOf(V);
  erase_if(Records, [](auto *Record) { return *addendOf(*Record) != 0; });
  if (Records.empty())
    return std::nullopt;
  bool HasChoice = !isa<PHINode>(V) && Records.size() > 1;
  const DbgVariableRecord *Best =
      *std::ranges::min_element(Records, {}, [&](const auto *Record) {
        return rankOf(*Record,
                      HasChoice && isLaterChanged(V, Record->getVariable()));
      });

  Variable Found{nameIn(*Best), Best->getVariable()->getType(), std::nullopt};
  Found.Declaration = Best->getVariable();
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
