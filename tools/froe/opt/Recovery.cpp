//===- Recovery.cpp - Turning a crash into an error -----------------------===//

#include "opt/Recovery.h"

#include "llvm/Support/CrashRecoveryContext.h"

#include <exception>
#include <mutex>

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

static void installHandlers() {
  CrashRecoveryContext::Enable();
  install_fatal_error_handler(leave);
  install_bad_alloc_error_handler(leave);
  std::set_terminate([] { leave(nullptr, "an uncaught exception", false); });
}

Expected<Outcome> runRecovering(function_ref<Expected<Outcome>()> Work) {
  static std::once_flag Once;
  std::call_once(Once, installHandlers);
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
