//===- LowerGep.cpp - Address arithmetic without getelementptr ------------===//
//
// Every getelementptr of a function, instruction or constant, becomes integer
// arithmetic by the data layout. For `struct { int x, y; } *a` and `int i`:
//
//   %x = gep %S, ptr %a, i32 %i, i32 0        %0 = ptrtoint %a
//   %y = gep %S, ptr %a, i32 %i, i32 1        %1 = sext %i
//                                       =>    %2 = shl %1, 3
//                                             %3 = add %0, %2
//                                             %x = inttoptr %3
//                                             %4 = add %3, 4
//                                             %y = inttoptr %4
//
// An address is a base, plus scaled indices, plus one constant. The constant is
// added last and each step is emitted once, so neighbours share the rest. All
// arithmetic wraps at the index width and has no flags: inbounds says nothing
// about the sums of regrouped terms.
//
// With <bytes>, each addition is a getelementptr of i8, which keeps provenance.
//
// Refused, with a remark: non-integral pointers, which include those that are
// wider than their index.
//
//===----------------------------------------------------------------------===//

#include "Lower/LowerGep.h"

#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static constexpr const char *PassName = "froe-lower-gep";

namespace {

/// Index * Scale, times vscale if it is scalable. A null index stands for 1.
struct Term {
  Value *Index;
  APInt Scale;
  bool IsScalable;
};

struct Offset {
  SmallVector<Term, 2> Terms;
  APInt Constant;
};

class Lowering {
public:
  Lowering(Function &F, const DominatorTree &DT, OptimizationRemarkEmitter &ORE,
           bool KeepPointers)
      : DL(F.getDataLayout()), DT(DT), ORE(ORE), KeepPointers(KeepPointers),
        Builder(F.getContext()) {}

  /// Bodies go first, each after its dominators. Then code is always added
  /// below all that a block has gained so far.
  void visitBody(BasicBlock &Block);
  void visitPhis(BasicBlock &Block);
  /// Erases what turned out to be unused, and says whether anything changed.
  bool finish();

private:
  void visit(Instruction &I);
  bool shouldLower(const GEPOperator &GEP);
  Value *lowerConstant(Constant *C);
  Value *lower(GEPOperator &GEP);
  Value *emitTerm(const Term &T, Type *IndexType);
  Value *emitSum(Value *Base, const Offset &O, Type *IndexType);

  Value *emitOnce(unsigned Opcode, Value *Left, const void *Right,
                  function_ref<Value *()> Emit);
  Value *emitBinary(Instruction::BinaryOps Opcode, Value *Left, Value *Right);
  Value *emitCast(Instruction::CastOps Opcode, Value *V, Type *To);
  Value *emitSplat(Value *V, Type *LoopFacts);

  const DataLayout &DL;
  const DominatorTree &DT;
  OptimizationRemarkEmitter &ORE;
  bool KeepPointers;
  IRBuilder<> Builder;
  /// The latest copy of each step. In preorder, no older one can dominate.
  DenseMap<std::tuple<unsigned, Value *, const void *>, Value *> Emitted;
  SmallPtrSet<const Constant *, 16> Unchanged;
  SmallVector<WeakTrackingVH> MaybeDead;
  bool Changed = false;
};

struct LowerGepPass : froe::PassBase<LowerGepPass> {
  explicit LowerGepPass(bool KeepPointers) : KeepPointers(KeepPointers) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
  /// Whoever asks for it cannot take a getelementptr at -O0 either.
  static bool isRequired() { return true; }

  bool KeepPointers;
};

} // namespace

/// Moves the constant addends of \p Index to \p Addend, as far as extending the
/// index to the width of \p Addend distributes over them.
static Value *splitIndex(Value *Index, APInt &Addend) {
  unsigned Width = Addend.getBitWidth();
  // Unreachable code may define a value by itself, so the depth is limited.
  for (unsigned Depth = 0; Depth < MaxAnalysisRecursionDepth; ++Depth) {
    bool IsExtended = Index->getType()->getScalarSizeInBits() < Width;
    Value *Rest;
    const APInt *C;
    if (match(Index, m_APInt(C))) {
      Addend += C->sextOrTrunc(Width);
      return nullptr;
    }
    if (IsExtended ? match(Index, m_NSWAddLike(m_Value(Rest), m_APInt(C)))
                   : match(Index, m_AddLike(m_Value(Rest), m_APInt(C))))
      Addend += C->sextOrTrunc(Width);
    else if (!match(Index, m_SExt(m_Value(Rest))))
      break;
    Index = Rest;
  }
  return Index;
}

static Offset splitOffset(const GEPOperator &GEP, const DataLayout &DL) {
  unsigned Width = DL.getIndexTypeSizeInBits(GEP.getType());
  Offset O = {{}, APInt::getZero(Width)};
  for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
    Value *Index = nullptr;
    APInt Count = APInt::getZero(Width);
    TypeSize Size = TypeSize::getZero();
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      const APInt &Field =
          cast<Constant>(Step.getOperand())->getUniqueInteger();
      Size = DL.getStructLayout(Struct)->getElementOffset(Field.getZExtValue());
      Count = 1;
    } else {
      Size = Step.getSequentialElementStride(DL);
      Index = splitIndex(Step.getOperand(), Count);
    }
    APInt Scale = APInt(64, Size.getKnownMinValue()).zextOrTrunc(Width);
    if (Index && !Scale.isZero())
      O.Terms.push_back({Index, Scale, Size.isScalable()});
    if (!Size.isScalable())
      O.Constant += Count * Scale;
    else if (!(Count * Scale).isZero())
      O.Terms.push_back({nullptr, Count * Scale, true});
  }
  return O;
}

Value *Lowering::emitOnce(unsigned Opcode, Value *Left, const void *Right,
                          function_ref<Value *()> Emit) {
  Value *&Known = Emitted[{Opcode, Left, Right}];
  auto *Earlier = dyn_cast_if_present<Instruction>(Known);
  if (!Earlier ||
      !DT.dominates(Earlier->getParent(), Builder.GetInsertBlock())) {
    Known = Emit();
    MaybeDead.push_back(Known);
  }
  return Known;
}

Value *Lowering::emitBinary(Instruction::BinaryOps Opcode, Value *Left,
                            Value *Right) {
  return emitOnce(Opcode, Left, Right,
                  [&] { return Builder.CreateBinOp(Opcode, Left, Right); });
}

Value *Lowering::emitCast(Instruction::CastOps Opcode, Value *V, Type *To) {
  return emitOnce(Opcode, V, To,
                  [&] { return Builder.CreateCast(Opcode, V, To); });
}

/// Gives \p V as many lanes as \p LoopFacts has.
Value *Lowering::emitSplat(Value *V, Type *LoopFacts) {
  auto *Vector = dyn_cast<VectorType>(LoopFacts);
  if (!Vector || V->getType()->isVectorTy())
    return V;
  return emitOnce(Instruction::ShuffleVector, V, LoopFacts, [&] {
    return Builder.CreateVectorSplat(Vector->getElementCount(), V);
  });
}

Value *Lowering::emitTerm(const Term &T, Type *IndexType) {
  Type *Scalar = IndexType->getScalarType();
  Value *Product = T.Index;
  if (Product) {
    Type *From = Product->getType();
    bool IsWider = From->getScalarSizeInBits() > Scalar->getIntegerBitWidth();
    Product = emitCast(IsWider ? Instruction::Trunc : Instruction::SExt,
                       Product, From->getWithNewType(Scalar));
  }
  if (T.IsScalable) {
    Value *VScale = emitOnce(Instruction::Call, nullptr, Scalar, [&] {
      return Builder.CreateIntrinsic(Intrinsic::vscale, {Scalar}, {});
    });
    Product = Product ? emitBinary(Instruction::Mul, Product,
                                   emitSplat(VScale, Product->getType()))
                      : VScale;
  }
  Type *Ty = Product->getType();
  if (!T.Scale.isPowerOf2())
    Product =
        emitBinary(Instruction::Mul, Product, ConstantInt::get(Ty, T.Scale));
  else if (!T.Scale.isOne())
    Product = emitBinary(Instruction::Shl, Product,
                         ConstantInt::get(Ty, T.Scale.logBase2()));
  return emitSplat(Product, IndexType);
}

/// Adds \p O to \p Base, which is a pointer or an integer of \p IndexType.
Value *Lowering::emitSum(Value *Base, const Offset &O, Type *IndexType) {
  // The constant of a base that was lowered before joins this one's.
  APInt Addend = O.Constant;
  Value *Inner;
  const APInt *C;
  if ((match(Base, m_Add(m_Value(Inner), m_APInt(C))) ||
       match(Base, m_PtrAdd(m_Value(Inner), m_APInt(C)))) &&
      C->getBitWidth() == Addend.getBitWidth()) {
    Base = Inner;
    Addend += *C;
  }

  Value *Sum = emitSplat(Base, IndexType);
  auto Add = [&](Value *Bytes) {
    if (!KeepPointers)
      return emitBinary(Instruction::Add, Sum, Bytes);
    return emitOnce(Instruction::GetElementPtr, Sum, Bytes,
                    [&] { return Builder.CreatePtrAdd(Sum, Bytes); });
  };
  for (const Term &T : O.Terms)
    Sum = Add(emitTerm(T, IndexType));
  return Addend.isZero() ? Sum : Add(ConstantInt::get(IndexType, Addend));
}

Value *Lowering::lower(GEPOperator &GEP) {
  Value *Base = GEP.getPointerOperand();
  Type *IndexType = DL.getIndexType(GEP.getType());
  Offset O = splitOffset(GEP, DL);
  Changed = true;
  if (O.Terms.empty() && O.Constant.isZero())
    return emitSplat(Base, GEP.getType());
  if (KeepPointers)
    return emitSum(Base, O, IndexType);

  Value *Address;
  Type *BaseType = DL.getIndexType(Base->getType());
  if (!match(Base, m_IntToPtr(m_Value(Address))) ||
      Address->getType() != BaseType)
    Address = emitCast(Instruction::PtrToInt, Base, BaseType);
  return emitCast(Instruction::IntToPtr, emitSum(Address, O, IndexType),
                  GEP.getType());
}

bool Lowering::shouldLower(const GEPOperator &GEP) {
  // A pointer that is wider than its index holds more than an address.
  if (unsigned Space = GEP.getPointerAddressSpace();
      DL.isNonIntegralAddressSpace(Space) ||
      DL.getIndexSizeInBits(Space) != DL.getPointerSizeInBits(Space)) {
    ORE.emit([&] {
      return OptimizationRemarkMissed(PassName, "NonIntegral",
                                      &*Builder.GetInsertPoint())
             << "getelementptr kept: pointers in address space "
             << ore::NV("AddressSpace", GEP.getPointerAddressSpace())
             << " are not integers";
    });
    return false;
  }
  bool IsByteOffset =
      GEP.getNumIndices() == 1 && GEP.getSourceElementType()->isIntegerTy(8) &&
      GEP.getOperand(1)->getType() == DL.getIndexType(GEP.getType());
  return !KeepPointers || !IsByteOffset;
}

/// The result is a constant wherever LLVM has one for it, because a landing pad
/// and an immediate operand of inline assembly accept nothing else.
Value *Lowering::lowerConstant(Constant *C) {
  if (!isa<ConstantExpr, ConstantAggregate>(C) || Unchanged.contains(C))
    return C;
  SmallVector<Value *> Operands;
  for (Value *Operand : C->operand_values())
    Operands.push_back(lowerConstant(cast<Constant>(Operand)));
  auto *GEP = dyn_cast<GEPOperator>(C);
  bool Lowers = GEP && shouldLower(*GEP);
  if (!Lowers && equal(Operands, C->operand_values())) {
    Unchanged.insert(C);
    return C;
  }

  if (isa<ConstantAggregate>(C)) {
    Value *Whole = PoisonValue::get(C->getType());
    for (auto [Index, Part] : enumerate(Operands))
      Whole = isa<ConstantVector>(C)
                  ? Builder.CreateInsertElement(Whole, Part, Index)
                  : Builder.CreateInsertValue(Whole, Part, unsigned(Index));
    return Whole;
  }

  Instruction *Copy = cast<ConstantExpr>(C)->getAsInstruction();
  copy(Operands, Copy->op_begin());
  if (!Lowers && !all_of(Operands, IsaPred<Constant>))
    return Builder.Insert(Copy);
  Value *Result =
      Lowers ? lower(*cast<GEPOperator>(Copy))
             : cast<ConstantExpr>(C)->getWithOperands(to_vector(map_range(
                   Operands, [](Value *V) { return cast<Constant>(V); })));
  Copy->deleteValue();
  return Result;
}

void Lowering::visitPhis(BasicBlock &Block) {
  for (PHINode &Phi : Block.phis())
    for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
      if (auto *C = dyn_cast<Constant>(Incoming)) {
        Builder.SetInsertPoint(From->getTerminator());
        // All edges from one block must carry the same value.
        if (Value *Lowered = lowerConstant(C); Lowered != C)
          Phi.setIncomingValueForBlock(From, Lowered);
      }
}

void Lowering::visitBody(BasicBlock &Block) {
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end()))
    visit(I);
}

void Lowering::visit(Instruction &I) {
  Builder.SetInsertPoint(&I);
  for (Use &Operand : I.operands())
    if (auto *C = dyn_cast<Constant>(Operand))
      if (Value *Lowered = lowerConstant(C); Lowered != C)
        Operand = Lowered;
  for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
    for (Value *Location : to_vector(Record.location_ops()))
      if (auto *C = dyn_cast_if_present<Constant>(Location))
        if (auto *Lowered = dyn_cast<Constant>(lowerConstant(C)))
          Record.replaceVariableLocationOp(C, Lowered, /*AllowEmpty=*/true);

  auto *GEP = dyn_cast<GEPOperator>(&I);
  if (!GEP || !shouldLower(*GEP))
    return;
  Value *Lowered = lower(*GEP);
  if (Lowered == &I) // Only in unreachable code.
    Lowered = PoisonValue::get(I.getType());
  if (isa<Instruction>(Lowered) && Lowered != GEP->getPointerOperand() &&
      !Lowered->hasName())
    Lowered->takeName(&I);
  I.replaceAllUsesWith(Lowered);
  MaybeDead.push_back(&I);
}

bool Lowering::finish() {
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
  return Changed;
}

PreservedAnalyses LowerGepPass::run(Function &F, FunctionAnalysisManager &FAM) {
  const auto &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  Lowering L(F, DT, FAM.getResult<OptimizationRemarkEmitterAnalysis>(F),
             KeepPointers);
  for (const DomTreeNode *Node : depth_first(DT.getRootNode()))
    L.visitBody(*Node->getBlock());
  for (BasicBlock &Block : F)
    if (!DT.isReachableFromEntry(&Block))
      L.visitBody(Block);
  for (BasicBlock &Block : F)
    L.visitPhis(Block);

  if (!L.finish())
    return PreservedAnalyses::all();
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

static void addIfRequested(ModulePassManager &MPM) {
  froe::GepLowering Mode = froe::options().LowerGep;
  if (Mode != froe::GepLowering::Off)
    MPM.addPass(createModuleToFunctionPassAdaptor(
        LowerGepPass(Mode == froe::GepLowering::Bytes)));
}

void froe::registerLowerGep(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &FPM,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (!Name.consume_front(PassName) ||
            (!Name.empty() && Name != "<bytes>"))
          return false;
        FPM.addPass(LowerGepPass(/*KeepPointers=*/!Name.empty()));
        return true;
      });
  registerAroundOptimizer(
      PB, /*Early=*/[](auto &&...) {},
      [](ModulePassManager &MPM, OptimizationLevel, ThinOrFullLTOPhase Phase) {
        // The linker's optimizer would suffer from it, and make new ones.
        if (Phase != ThinOrFullLTOPhase::ThinLTOPreLink &&
            Phase != ThinOrFullLTOPhase::FullLTOPreLink)
          addIfRequested(MPM);
      });
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel) { addIfRequested(MPM); });
}
