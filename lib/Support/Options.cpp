//===- Options.cpp - What a user can switch -------------------------------===//

#include "Support/Options.h"

#include "llvm/IR/Function.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/DebugCounter.h"

using namespace llvm;

DEBUG_COUNTER(Transformations, "froe", "Controls which transformations run");

static froe::Options Current;

using Switch = cl::opt<bool, /*ExternalStorage=*/true>;
static Switch Range("froe-range", cl::location(Current.Range),
                    cl::desc("Remove conditions that the iteration decides"));
static Switch Invariant("froe-invariant", cl::location(Current.Invariant),
                        cl::desc("Test loop-invariant conditions once"));
static Switch Memory("froe-memory", cl::location(Current.Memory),
                     cl::desc("Hoist and promote memory under overlap tests"));
static Switch Carried("froe-carried", cl::location(Current.Carried),
                      cl::desc("Version loops on the tags of carried values"));
static Switch Reuse("froe-reuse", cl::location(Current.Reuse),
                    cl::desc("Reuse values of earlier iterations"));
static Switch Guards("froe-guards", cl::location(Current.Guards),
                     cl::desc("Remove known guards and merge adjacent ones"));
static Switch Verify("froe-verify", cl::location(Current.Verify),
                     cl::desc("Keep what was removed as assertions"));
static Switch Force("froe-force", cl::location(Current.Force),
                    cl::desc("Transform even where it does not pay"));
static cl::opt<unsigned, true>
    Growth("froe-growth", cl::location(Current.Growth),
           cl::desc("Instructions that may be added for one loop nest"));

const froe::Options &froe::options() { return Current; }

bool froe::isOptedOut(const Function &F) {
  return F.hasFnAttribute("froe-off");
}

bool froe::shouldTransform() {
  return DebugCounter::shouldExecute(Transformations);
}
