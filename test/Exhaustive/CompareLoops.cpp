//===- CompareLoops.cpp - Runs functions before and after Froe ------------===//
//
// Each function of a module (see Run.h) is compared with what Froe makes of it:
// as machine code on every input, and in the interpreter on a sample of inputs,
// some of them poison. The interpreter also runs each rewrite without the
// clean-up that follows it, which could hide a fault, and with -froe-verify.
//
// An i8 argument takes every value, a wider one the values near the limits of
// every type, and a pointer every place in the arena that its alignment allows.
// The attribute "values"="N" keeps an argument below N. A function may have:
//
//   "fires"  some input must enter a steady loop, a region or a multiplication
//   "lanes"  on some input, its iterations must run together
//   "gaps"   a wide load may read between two elements that the original reads
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "Native.h"
#include "Operations.h"

#include "Pipeline.h"
#include "Steady/SteadyPass.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <deque>

using namespace llvm;
using namespace froe;
using namespace froe::test;

static cl::opt<std::string> InputFile(cl::Positional, cl::init("-"),
                                      cl::desc("<module>"));
static cl::opt<unsigned>
    Samples("samples", cl::init(400),
            cl::desc("Inputs on which each function is interpreted"));
static cl::opt<bool> Native("native", cl::init(true),
                            cl::desc("Run machine code on every input"));
static cl::opt<unsigned>
    MinEntered("min-entered", cl::init(1),
               cl::desc("Percentage of functions that must run a steady loop"));
static cl::opt<bool>
    WithVectors("vectors",
                cl::desc("Tell Froe of the host's vectors, as scans need"));
static cl::opt<unsigned>
    MinLanes("min-lanes",
             cl::desc("Percentage of functions that must run lanes"));
static cl::opt<std::string>
    Plant("plant", cl::desc("Test the tests: plant thaw, nsw, over-read, sub, "
                            "unmask, unfuse or align"));
static cl::opt<bool> CheckInterpreter(
    "check-interpreter",
    cl::desc("Test the tests: compare the interpreter with machine code"));

/// Every start value is tried, so a short run crosses every boundary.
static constexpr unsigned ShortRun = 32, LongRun = 1200;
static ExitOnError Check("compare-loops: ");

static std::vector<uint64_t> valuesOf(const Argument &A) {
  Type *Ty = A.getType();
  std::vector<uint64_t> Values;
  uint64_t Count = Ty->isPointerTy() ? ArenaSize + 1 : 256;
  Attribute Limit =
      A.getParent()->getAttributes().getParamAttr(A.getArgNo(), "values");
  if (Limit.isValid() && Limit.getValueAsString().getAsInteger(10, Count))
    Check(createStringError("\"values\" is not a number"));
  if (Limit.isValid() || Ty->isPointerTy() || Ty->isIntegerTy(8)) {
    Align Step = Ty->isPointerTy() ? A.getParamAlign().valueOrOne() : Align();
    for (uint64_t N = 0; N < Count; N += Step.value())
      Values.push_back(N + (Ty->isPointerTy() ? uintptr_t(arena()) : 0));
    return Values;
  }
  for (unsigned Bit : {7, 8, 15, 16, 30, 31, 32, 62, 63})
    for (int64_t Near : {-9, -4, -2, -1, 0, 1, 3, 8})
      if (Bit < Ty->getIntegerBitWidth())
        Values.insert(Values.end(),
                      {(1ULL << Bit) + Near, -(1ULL << Bit) + Near});
  for (int64_t Small = -12; Small <= 20; ++Small)
    Values.push_back(Small);
  return Values;
}

namespace {

/// All the inputs of one function, numbered.
class Domain {
public:
  explicit Domain(const Function &F)
      : HasReals(any_of(instructions(F), computesWithReals)) {
    for (const Argument &A : F.args())
      Size *= Values.emplace_back(valuesOf(A)).size();
  }
  uint64_t size() const { return Size; }

  Input operator[](uint64_t Number) const {
    Input In{{}, Number, ShortRun};
    In.HasReals = HasReals;
    for (auto [Argument, Choices] : zip(In.Arguments, Values)) {
      Argument = Choices[Number % Choices.size()];
      Number /= Choices.size();
    }
    return In;
  }

  /// Favours arguments that are small, close together or near a limit.
  Input sample(uint64_t Number) const {
    uint64_t State = Number;
    auto Below = [&](uint64_t Limit) {
      return (State = scramble(State)) % Limit;
    };
    Input In{{}, Number, Below(64) ? ShortRun : LongRun / 4};
    In.HasReals = HasReals;
    In.Fuses = Number % 3;
    uint64_t Index = 0;
    for (auto [Argument, Choices] : zip(In.Arguments, Values)) {
      uint64_t Count = Choices.size();
      uint64_t Anchors[] = {0, Count / 2, Index, Below(Count)};
      Index = (Anchors[Below(4)] + 8 * Count + Below(17) - 8) % Count;
      Argument = Choices[Index];
    }
    if (Number % 4 == 1)
      In.PoisonArguments = 1 << Below(Values.size());
    if (Number % 8 == 2)
      In.PoisonBytes = uint64_t(0xff) << Below(ArenaSize);
    return In;
  }

private:
  std::vector<std::vector<uint64_t>> Values;
  uint64_t Size = 1;
  bool HasReals;
};

struct RewriteAlonePass : PassBase<RewriteAlonePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    Rounds R{options().Growth};
    addSteadyLoops(F, AM, R);
    return PreservedAnalyses::none();
  }
};

/// Faults of the kinds that only the interpreter can see.
struct PlantFaultPass : PassBase<PlantFaultPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Plant == "thaw" && isa<FreezeInst>(I))
        I.replaceAllUsesWith(I.getOperand(0));
      else if (Plant == "nsw" && I.getOpcode() == Instruction::Add)
        I.setHasNoSignedWrap();
      else if (Plant == "over-read" && isa<LoadInst>(I))
        new LoadInst(Type::getInt64Ty(F.getContext()), I.getOperand(0), "",
                     /*isVolatile=*/false, Align(1), I.getIterator());
      else if (Plant == "sub" && I.getOpcode() == Instruction::Sub)
        I.getOperandUse(0).swap(I.getOperandUse(1));
      else if (Plant == "align" && isa<LoadInst>(I))
        cast<LoadInst>(I).setAlignment(Align(16));
      else if (auto *Call = dyn_cast<IntrinsicInst>(&I))
        plantInCall(*Call);
    return PreservedAnalyses::none();
  }

  static void plantInCall(IntrinsicInst &Call) {
    if (Plant == "unfuse" && Call.getIntrinsicID() == Intrinsic::fmuladd) {
      IRBuilder<> B(&Call);
      Value *Product = B.CreateFMul(Call.getOperand(0), Call.getOperand(1));
      Call.replaceAllUsesWith(B.CreateFAdd(Product, Call.getOperand(2)));
    }
    if (Plant == "unmask" && Call.mayReadOrWriteMemory())
      for (Use &Mask : Call.args())
        if (Mask->getType()->isIntOrIntVectorTy(1))
          Mask = Constant::getAllOnesValue(Mask->getType());
  }
};

/// The module after one treatment.
struct Variant {
  StringRef Name;
  std::unique_ptr<Module> M;
};

struct Totals {
  uint64_t Functions = 0, Entered = 0, RanLanes = 0, Failed = 0;
  uint64_t NativeInputs = 0, Interpreted = 0, WithPoison = 0;
};

} // namespace

static void
runPasses(Module &M,
          function_ref<void(FunctionPassManager &, PassBuilder &)> AddPasses) {
  std::unique_ptr<TargetMachine> Target;
  if (WithVectors) {
    InitializeNativeTarget();
    Target = Check(orc::JITTargetMachineBuilder(Triple(sys::getProcessTriple()))
                       .createTargetMachine());
  }
  PassBuilder PB(Target.get());
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  PB.registerModuleAnalyses(Modules);
  PB.registerCGSCCAnalyses(Components);
  PB.registerFunctionAnalyses(Functions);
  PB.registerLoopAnalyses(Loops);
  PB.crossRegisterProxies(Loops, Functions, Components, Modules);
  Modules.getResult<FunctionAnalysisManagerModuleProxy>(M);
  FunctionPassManager Passes;
  AddPasses(Passes, PB);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    PrettyStackTraceFormat Where("in @%s", F.getName().str().c_str());
    Passes.run(F, Functions);
    if (verifyFunction(F, &errs()))
      Check(createStringError("invalid IR in @" + F.getName()));
  }
}

static Variant transformed(const Module &M, StringRef Name,
                           function_ref<void(FunctionPassManager &)> AddPass) {
  Variant Result{Name, CloneModule(M)};
  runPasses(*Result.M, [&](FunctionPassManager &Passes, PassBuilder &) {
    AddPass(Passes);
    if (!Plant.empty())
      Passes.addPass(PlantFaultPass());
  });
  return Result;
}

template <typename Pass> static void add(FunctionPassManager &Passes) {
  Passes.addPass(Pass());
}

static void addLanesAlone(FunctionPassManager &Passes) {
  addTransform("froe-lanes", Passes);
}

static void addScansAlone(FunctionPassManager &Passes) {
  addTransform("froe-scans", Passes);
}

static void addCutsAlone(FunctionPassManager &Passes) {
  for (StringRef Name : {"froe-known-remainders", "froe-wraparounds",
                         "froe-regions", "froe-division"})
    addTransform(Name, Passes);
}

/// Why \p After may not stand in for \p Before; empty if it may.
static std::string difference(const Outcome &Before, const Outcome &After) {
  for (auto [N, Old, New] : zip(seq(LongRun), Before.Effects, After.Effects))
    if (!Old.IsPoison && Old != New)
      return New.IsPoison ? formatv("effect {0} is poison", N).str()
                          : formatv("effect {0} is {1}, not {2}", N,
                                    int64_t(New.Value), int64_t(Old.Value));
  if (After.End == Outcome::Undefined)
    return After.Reason;
  if (Before.End != After.End || Before.Effects.size() != After.Effects.size())
    return formatv("{0} effects, not {1}", After.Effects.size(),
                   Before.Effects.size());
  if (Before.End == Outcome::CutShort)
    return "";
  if (After.BytesWritten & ~Before.BytesWritten)
    return "a store that the original does not make";
  if (After.BytesRead & ~(Before.BytesRead | Before.BytesWritten))
    return "a load of bytes that the original does not touch";
  if (After.PoisonBytes & ~Before.PoisonBytes)
    return "poison in memory";
  for (unsigned N = 0; Before.Memory != After.Memory && N < ArenaSize; ++N)
    if (Before.Memory[N] != After.Memory[N] && !(Before.PoisonBytes >> N & 1))
      return formatv("byte {0} is {1}, not {2}", N, After.Memory[N],
                     Before.Memory[N]);
  return "";
}

/// \p Bytes, and each run of under 16 other bytes that lies between two of
/// them.
static uint64_t withGaps(uint64_t Bytes) {
  uint64_t Filled = Bytes;
  for (unsigned Span = 2; Span <= 16; ++Span)
    for (uint64_t Starts = Bytes & Bytes >> Span, N = 1; N < Span; ++N)
      Filled |= Starts << N;
  return Filled;
}

static bool isDetermined(const Outcome &O) {
  return O.End != Outcome::Undefined && !O.FrozePoison;
}

/// A run that was cut short may have been heading for undefined behaviour.
static bool isReallyDetermined(Interpreter &Original, Input In) {
  In.MaxEffects = LongRun;
  return isDetermined(Original.run(In));
}

static bool fail(const Function &F, StringRef How, const Input &In,
                 StringRef Why) {
  outs() << "FAIL @" << F.getName() << '(';
  ListSeparator Comma;
  for (const Argument &A : F.args()) {
    uint64_t Value = In.Arguments[A.getArgNo()];
    outs() << Comma;
    if (In.PoisonArguments >> A.getArgNo() & 1)
      outs() << "poison";
    else if (A.getType()->isPointerTy())
      outs() << "arena+" << Value - uintptr_t(arena());
    else
      outs() << SignExtend64(Value, A.getType()->getIntegerBitWidth());
  }
  outs() << ") " << How << ": " << Why << '\n';
  return false;
}

static bool compareInterpreted(const Function &F, ArrayRef<Variant> Variants,
                               Totals &Total) {
  Interpreter Original(F);
  std::deque<Interpreter> Changed;
  for (const Variant &V : Variants)
    Changed.emplace_back(*V.M->getFunction(F.getName()));
  Domain Inputs(F);
  bool Entered = false, RanLanes = false;
  for (unsigned N = 0; N < Samples; ++N) {
    Input In = Inputs.sample(N);
    Outcome Before = Original.run(In);
    if (!isDetermined(Before))
      continue;
    if (F.hasFnAttribute("gaps"))
      Before.BytesRead = withGaps(Before.BytesRead);
    ++Total.Interpreted;
    Total.WithPoison += In.PoisonArguments || In.PoisonBytes;
    for (auto [V, Machine] : zip(Variants, Changed)) {
      Outcome After = Machine.run(In);
      // An assertion about poison may go either way.
      if (V.Name.starts_with("verify") && After.FrozePoison &&
          StringRef(After.Reason) == "a trap")
        continue;
      Entered |= After.RanSteadyLoop;
      RanLanes |= After.RanLanes;
      std::string Why = difference(Before, After);
      if (!Why.empty() && isReallyDetermined(Original, In))
        return fail(F, V.Name, In, Why);
    }
  }
  Total.Entered += Entered;
  Total.RanLanes += RanLanes;
  StringRef Missing = !Entered && F.hasFnAttribute("fires")    ? "a steady loop"
                      : !RanLanes && F.hasFnAttribute("lanes") ? "lanes"
                                                               : "";
  if (!Missing.empty())
    outs() << "FAIL @" << F.getName() << ": no input runs " << Missing << '\n';
  return Missing.empty();
}

/// Why machine code that did \p Actual may not stand in for what the
/// interpreter runs; empty if it may.
static std::string differenceOfNative(Interpreter &Referee, const Input &In,
                                      const Outcome &Actual) {
  // Machine code does not tell which of its results were poison.
  Outcome Expected = Referee.run(In);
  Expected.BytesRead = Expected.BytesWritten = 0;
  std::string Why = difference(Expected, Actual);
  return !Why.empty() && isDetermined(Expected) && !Expected.MadeNaN &&
                 isReallyDetermined(Referee, In)
             ? Why
             : "";
}

static bool compareNatively(const Function &F, NativeModule &Original,
                            NativeModule &Changed, Totals &Total) {
  NativeModule::Entry Old = Original.lookup(F.getName().str());
  NativeModule::Entry New = Changed.lookup(F.getName().str());
  Interpreter Referee(F);
  Domain Inputs(F);
  Outcome Before, After;
  for (uint64_t N = 0; N < Inputs.size(); ++N) {
    Input In = Inputs[N];
    runNatively(Old, In, Before);
    if (Before.End == Outcome::Undefined)
      continue;
    runNatively(New, In, After);
    ++Total.NativeInputs;
    if (!CheckInterpreter && difference(Before, After).empty())
      continue;
    if (std::string Why = differenceOfNative(Referee, In, After); !Why.empty())
      return fail(F, "native", In, Why);
  }
  return true;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  Check(setOption("-froe-force"));
  // The interpreter reports each byte that only the rewrite reads.
  Check(setOption("-froe-read-ahead=false"));
  cl::ParseCommandLineOptions(Argc, Argv);
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(InputFile, Problem, Context);
  if (!M) {
    Problem.print("compare-loops", errs());
    return 2;
  }
  if (verifyModule(*M, &errs()))
    return 2;
  runPasses(*M, [](FunctionPassManager &Passes, PassBuilder &PB) {
    Check(PB.parsePassPipeline(Passes, "mem2reg,loop-simplify,lcssa"));
  });

  std::vector<Variant> Variants;
  Variants.push_back(transformed(*M, "shipped", add<RewriteAlonePass>));
  // The same entry with a lower threshold, which short inputs can pass.
  Check(setOption("-froe-min-trips=2"));
  Variants.push_back(transformed(*M, "rewrite", add<RewriteAlonePass>));
  Variants.push_back(transformed(*M, "pass", add<FroePass>));
  Variants.push_back(transformed(*M, "lanes", addLanesAlone));
  if (WithVectors)
    Variants.push_back(transformed(*M, "scans", addScansAlone));
  Variants.push_back(transformed(*M, "cuts", addCutsAlone));
  Check(setOption("-froe-verify"));
  Variants.push_back(transformed(*M, "verify-cuts", addCutsAlone));
  Variants.push_back(transformed(*M, "verify-lanes", addLanesAlone));
  Variants.push_back(transformed(*M, "verify", add<RewriteAlonePass>));
  std::optional<NativeModule> Original, Changed;
  if (Native) {
    Original.emplace(*M);
    Changed.emplace(*Variants[2].M);
  }

  Totals Total;
  for (const Function &F : *M) {
    if (F.isDeclaration())
      continue;
    ++Total.Functions;
    Total.Failed += !compareInterpreted(F, Variants, Total) ||
                    (Native && !compareNatively(F, *Original, *Changed, Total));
  }
  outs() << formatv("{0} functions, {1} ran a steady loop, {2} failed; {3} "
                    "native inputs, {4} interpreted, {5} of those with poison; "
                    "{6} ran lanes\n",
                    Total.Functions, Total.Entered, Total.Failed,
                    Total.NativeInputs, Total.Interpreted, Total.WithPoison,
                    Total.RanLanes);
  return Total.Failed || !Total.Functions ||
         Total.Entered * 100 < Total.Functions * MinEntered ||
         Total.RanLanes * 100 < Total.Functions * MinLanes;
}
