//===- Recovery.cpp - Turning a crash into an error -----------------------===//

#include "opt/Recovery.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <exception>
#include <mutex>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace froe::opt {

static thread_local std::string FatalReason;

static void leave(void *, const char *Reason, bool) {
  FatalReason = Reason;
  if (CrashRecoveryContext *Recovery = CrashRecoveryContext::GetCurrent())
    Recovery->HandleExit(1);
  errs() << "froe: error: " << Reason << '\n';
  std::abort();
}

static uint64_t stackSize() {
  rlimit Limit = {};
  getrlimit(RLIMIT_STACK, &Limit);
  return std::min<uint64_t>(Limit.rlim_cur, UINT32_MAX);
}

namespace {

/// While it lives, a thread that exhausts its stack prints an error and ends
/// the program. LLVM and the validator recurse along types, constants and
/// metadata, which can name each other to any depth. There is no going on,
/// since the stack may well run out inside malloc, with its lock held.
class StackWatch {
public:
  explicit StackWatch(StringRef File)
      : Message(("froe: error: '" + File +
                 "': the module is nested too deeply for the stack\n")
                    .str()) {
    stack_t Own = {};
    Own.ss_sp = HandlerStack.get();
    Own.ss_size = HandlerStackSize;
    sigaltstack(&Own, &Earlier);
    Current = this;
  }
  StackWatch(const StackWatch &) = delete;
  StackWatch &operator=(const StackWatch &) = delete;
  ~StackWatch() {
    Current = nullptr;
    sigaltstack(&Earlier, nullptr);
  }

  /// Goes in front of the handler of CrashRecoveryContext.
  static void install() {
    struct sigaction Action = {};
    Action.sa_sigaction = onFault;
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &Action, &Recover);
  }

private:
  static void onFault(int Signal, siginfo_t *Fault, void *) {
    if (Current && Current->Top - uintptr_t(Fault->si_addr) < Current->Reach) {
      // Other threads may be writing temporary files.
      sys::RunInterruptHandlers();
      std::ignore = write(STDERR_FILENO, Current->Message.data(),
                          Current->Message.size());
      _exit(1);
    }
    Recover.sa_handler(Signal);
  }

  static constexpr size_t HandlerStackSize = 1 << 18, LargestFrame = 1 << 20;
  static inline thread_local const StackWatch *Current;
  static inline struct sigaction Recover;

  std::string Message;
  /// A fault that is less than Reach below Top lies just past the stack's end.
  uintptr_t Top = uintptr_t(__builtin_frame_address(0));
  uint64_t Reach = stackSize() + LargestFrame;
  std::unique_ptr<char[]> HandlerStack{new char[HandlerStackSize]};
  stack_t Earlier = {};
};

} // namespace

static void installHandlers() {
  CrashRecoveryContext::Enable();
  StackWatch::install();
  install_fatal_error_handler(leave);
  install_bad_alloc_error_handler(leave);
  std::set_terminate([] { leave(nullptr, "an uncaught exception", false); });
}

Expected<Outcome> runRecovering(StringRef File,
                                function_ref<Expected<Outcome>()> Work) {
  static std::once_flag Once;
  std::call_once(Once, installHandlers);
  StackWatch Watch(File);
  std::optional<Expected<Outcome>> Result;
  FatalReason = "a crash";
  // An exception would otherwise end up, unseen, in a future of the thread
  // pool.
  if (CrashRecoveryContext().RunSafely(
          [&]() noexcept { Result.emplace(Work()); }))
    return std::move(*Result);
  return createStringError(
      "the module is damaged, or shows a bug in Froe; it led to: " +
      FatalReason);
}

} // namespace froe::opt
