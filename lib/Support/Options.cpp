//===- Options.cpp - What a user can switch -------------------------------===//
//
// Each option is an LLVM flag. Several hosts parse their flags before they load
// a plugin, so the same flags are also read from FROE_OPTIONS.
//
//===----------------------------------------------------------------------===//

#include "Support/Options.h"
#include "Support/RemarkFiles.h"
#include "Support/SkipList.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"

#include <mutex>

using namespace llvm;

static froe::Options Current;
static std::string SkipPath, RemarkFolder;

namespace {
template <typename T> struct Flag : cl::opt<T, /*ExternalStorage=*/true> {
  Flag(StringRef Name, T &Field, StringRef Description)
      : cl::opt<T, true>(Name, cl::location(Field), cl::desc(Description)) {}
};

struct Flags {
  Flag<bool> Range{"froe-range", Current.Range,
                   "Remove conditions that the iteration decides"};
  Flag<bool> Invariant{"froe-invariant", Current.Invariant,
                       "Test loop-invariant conditions once"};
  Flag<bool> Memory{"froe-memory", Current.Memory,
                    "Hoist and promote memory under overlap tests"};
  Flag<bool> Carried{"froe-carried", Current.Carried,
                     "Version loops on the tags of carried values"};
  Flag<bool> Reuse{"froe-reuse", Current.Reuse,
                   "Reuse values of earlier iterations"};
  Flag<bool> Guards{"froe-guards", Current.Guards,
                    "Remove known guards and merge adjacent ones"};
  Flag<bool> Lanes{"froe-lanes", Current.Lanes,
                   "Run several iterations of an outer loop together"};
  Flag<bool> Scans{"froe-scans", Current.Scans,
                   "Test groups of iterations whose exits depend on data"};
  Flag<bool> ReadAhead{"froe-read-ahead", Current.ReadAhead,
                       "Let scans read ahead within a page"};
  Flag<bool> Small{"froe-small", Current.Small,
                   "Specialize loops for small counts, strides and periods"};
  Flag<bool> Regions{"froe-regions", Current.Regions,
                     "Cut loops where their conditions turn"};
  Flag<bool> Division{"froe-division", Current.Division,
                      "Multiply where a loop divides by an invariant"};
  Flag<bool> Assist{"froe-assist", Current.Assist,
                    "Respell loops that LLVM would vectorize badly"};
  Flag<bool> Verify{"froe-verify", Current.Verify,
                    "Keep what was removed as assertions"};
  Flag<bool> Force{"froe-force", Current.Force,
                   "Transform even where it does not pay"};
  Flag<unsigned> Growth{"froe-growth", Current.Growth,
                        "Instructions that may be added for one loop nest"};
  Flag<unsigned> Steps{"froe-steps", Current.Steps,
                       "Steps that the analysis of one loop may take"};
  Flag<unsigned> MinTrips{"froe-min-trips", Current.MinTrips,
                          "Enter steady loops for runs this short"};
  Flag<unsigned> Bisect{"froe-bisect", Current.Bisect,
                        "Stop after this many transformations in a module"};
  Flag<std::string> Skip{"froe-skip", SkipPath,
                         "A list of functions and files to leave alone"};
  Flag<std::string> Remarks{"froe-remarks", RemarkFolder,
                            "Write the remarks that a report needs here"};
  cl::opt<froe::GepLowering, true> LowerGep{
      "froe-lower-gep", cl::location(Current.LowerGep), cl::ValueOptional,
      cl::desc("Replace every getelementptr, after all other passes"),
      cl::values(
          clEnumValN(froe::GepLowering::Integers, "", "with integers"),
          clEnumValN(froe::GepLowering::Bytes, "bytes", "with byte offsets"))};
  cl::opt<std::string> CacheKey{
      "froe-cache-key", cl::Hidden,
      cl::desc("Ignored by Froe; a linker's cache includes it in its key")};
};
} // namespace

// LLVM aborts when a flag is defined twice, as by a second copy of the plugin.
static const auto Registered = cl::getRegisteredOptions().contains("froe-range")
                                   ? nullptr
                                   : std::make_unique<Flags>();

Error froe::setOption(StringRef Word) {
  auto [Name, Value] = Word.ltrim('-').split('=');
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option || !Name.starts_with("froe-"))
    return createStringError("unknown option '" + Word + "'");
  if ((Name == "froe-skip" && Value.empty()) ||
      Option->addOccurrence(/*pos=*/0, Name, Value))
    return createStringError("bad value in '" + Word + "'");
  return Error::success();
}

[[noreturn]] static void fail(StringRef Source, Error E) {
  // clang answers LLVM's fatal errors with a crash report.
  errs() << "error: " << Source << ": " << toString(std::move(E)) << '\n';
  sys::RunInterruptHandlers();
  std::_Exit(1);
}

static void readEnvironment() {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(getenv("FROE_OPTIONS"), Saver, Words);
  // The host's own command line wins.
  erase_if(Words, [](StringRef Word) {
    cl::Option *Option =
        cl::getRegisteredOptions().lookup(Word.ltrim('-').split('=').first);
    return Option && Option->getNumOccurrences();
  });
  for (StringRef Word : Words)
    if (Error E = froe::setOption(Word))
      fail("FROE_OPTIONS", std::move(E));
}

const froe::Options &froe::options() {
  static std::once_flag Once;
  std::call_once(Once, readEnvironment);
  return Current;
}

StringRef froe::remarkFolder() {
  options();
  return RemarkFolder;
}

const froe::SkipList *froe::skipList() {
  static const std::optional<SkipList> List = []() -> std::optional<SkipList> {
    options();
    if (SkipPath.empty())
      return std::nullopt;
    Expected<SkipList> Read = SkipList::read(SkipPath);
    if (!Read)
      fail("-froe-skip", Read.takeError());
    return std::move(*Read);
  }();
  return List ? &*List : nullptr;
}

// rustc and ThinLTO give each module a pipeline on some thread, so a count for
// the whole process would differ from run to run.
static thread_local unsigned Transformations;

void froe::restartBisection() { Transformations = 0; }

bool froe::shouldTransform() { return Transformations++ < options().Bisect; }
