//===- Native.cpp - Runs test functions as machine code -------------------===//

#include "Native.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <sys/mman.h>
#include <sys/time.h>

using namespace llvm;
using namespace froe::test;

static ExitOnError Check("compare-loops: ");
static const Input *CurrentInput;
static Outcome *CurrentOutcome;
static unsigned DataCalls;
static std::atomic<uint64_t> Runs;
static sigjmp_buf Escape;

uint8_t *froe::test::arena() {
  static uint8_t *const Start = [] {
    size_t Page = sys::Process::getPageSizeEstimate();
    // Far from other mappings, which a stray index could otherwise reach, and
    // outside the shadow memory of ASan.
    void *Remote = reinterpret_cast<void *>(uintptr_t(0x30) << 40);
    void *Pages =
        mmap(Remote, 3 * Page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    auto *Middle = static_cast<uint8_t *>(Pages) + Page;
    if (Pages == MAP_FAILED || mprotect(Middle, Page, PROT_READ | PROT_WRITE))
      Check(errorCodeToError(errnoAsErrorCode()));
    return Middle + Page - ArenaSize;
  }();
  return Start;
}

static void emit(uint64_t Value) {
  CurrentOutcome->Effects.push_back({Value});
  if (CurrentOutcome->Effects.size() == CurrentInput->MaxEffects)
    siglongjmp(Escape, Outcome::CutShort);
}

static uint8_t data() { return dataAt(CurrentInput->Seed, DataCalls++); }

static void onSignal(int Number) {
  if (CurrentOutcome)
    siglongjmp(Escape, Outcome::Undefined);
  signal(Number, SIG_DFL);
}

/// Ends a run that has lasted from one tick of processor time to the next.
static void onTick(int Number) {
  static uint64_t RunsAtLastTick;
  if (std::exchange(RunsAtLastTick, Runs) == Runs && CurrentOutcome)
    onSignal(Number);
}

NativeModule::NativeModule(const Module &M) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Machine = Check(orc::JITTargetMachineBuilder::detectHost());
  Machine.setCodeGenOptLevel(CodeGenOptLevel::None);
  // Some inputs lead to undefined behaviour, which must not run wild.
  Machine.getOptions().TrapUnreachable = true;
  Jit = Check(orc::LLJITBuilder().setJITTargetMachineBuilder(Machine).create());

  orc::SymbolMap Runtime;
  auto Define = [&](StringRef Name, auto *Function) {
    Runtime[Jit->mangleAndIntern(Name)] = {orc::ExecutorAddr::fromPtr(Function),
                                           JITSymbolFlags::Callable};
  };
  Define("emit", emit);
  Define("cold", emit);
  Define("data", data);
  Check(Jit->getMainJITDylib().define(orc::absoluteSymbols(Runtime)));
  // The JIT wants a context of its own.
  SmallString<0> Bitcode;
  raw_svector_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  auto Context = std::make_unique<LLVMContext>();
  auto Copy = Check(parseBitcodeFile({Bitcode, ""}, *Context));
  Copy->setDataLayout(Jit->getDataLayout());
  Check(Jit->addIRModule({std::move(Copy), std::move(Context)}));

  struct sigaction Action = {};
  Action.sa_handler = onSignal;
  Action.sa_flags = SA_NODEFER;
  for (int Number : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE})
    sigaction(Number, &Action, nullptr);
  Action.sa_handler = onTick;
  Action.sa_flags |= SA_RESTART;
  sigaction(SIGVTALRM, &Action, nullptr);
  itimerval EverySecond{{1, 0}, {1, 0}};
  setitimer(ITIMER_VIRTUAL, &EverySecond, nullptr);
}

NativeModule::~NativeModule() = default;

NativeModule::Entry NativeModule::lookup(const std::string &Name) {
  return Check(Jit->lookup(Name)).toPtr<Entry>();
}

void froe::test::runNatively(NativeModule::Entry Function, const Input &In,
                             Outcome &Out) {
  CurrentInput = &In;
  CurrentOutcome = &Out;
  DataCalls = 0;
  ++Runs;
  Out.Effects.clear();
  std::ranges::copy(initialContent(In), arena());
  switch (sigsetjmp(Escape, /*savemask=*/0)) {
  case Outcome::Returned:
    std::apply(Function, In.Arguments);
    Out.End = Outcome::Returned;
    break;
  case Outcome::CutShort:
    Out.End = Outcome::CutShort;
    break;
  default:
    Out.End = Outcome::Undefined;
    Out.Reason = "a fault, a trap or a hang";
  }
  CurrentOutcome = nullptr;
  std::copy_n(arena(), ArenaSize, Out.Memory.begin());
}
