//===- Linker.cpp - Getting Froe into a link ------------------------------===//
//
// Nothing is guessed from the flags, since the target, configuration files and
// PATH have their say too. The driver is asked which linker it would run, and
// that linker is asked whether it takes Froe.
//
//===----------------------------------------------------------------------===//

#include "Linker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace froe;
using namespace clang::options;

/// The linker's command, or an empty one if \p Command links nothing.
static Expected<CommandLine> findLink(CommandLine Command, Dialect Spoken) {
  // A folder of libraries reaches linkers only, and unlike a linker flag it
  // does not itself cause a link. Microsoft's linkers have a mark of their own.
  StringRef Mark = "/froe-marks-the-link";
  Command.insert(Command.begin() + 1, "-###");
  if (Spoken == CLOption)
    Mark = "-out:";
  else
    Command.insert(Command.begin() + 1, "-L" + Mark.str());
  Expected<Outcome> Jobs = capture(Command);
  if (!Jobs)
    return Jobs.takeError();

  CommandLine Link;
  for (StringRef Line : split(Jobs->Output, '\n')) {
    if (!Line.starts_with(" \"") || !Line.contains(Mark))
      continue;
    BumpPtrAllocator Storage;
    StringSaver Saver(Storage);
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine(Line, Saver, Words);
    // Debug information can make a compiler's job quote the whole command.
    if (!is_contained({"-cc1", "-fc1"}, StringRef(Words[1]).take_front(4)))
      Link.assign(Words.begin(), Words.end());
  }
  // With offloading, another program stands in front of the linker.
  for (StringRef Word : Link)
    if (Word.consume_front("--linker-path="))
      Link.front() = Word.str();
  return Link;
}

/// Only the lld of the plugin's own LLVM does, and only for ELF and Mach-O.
static Expected<bool> linkerTakes(const CommandLine &Link,
                                  const CommandLine &Flags, unsigned Llvm) {
  CommandLine Trial{Link.front(), "--version"};
  // The emulation is what turns ld.lld into the linker for MinGW.
  if (auto Flag = find(Link, "-m"); Link.end() - Flag >= 2)
    append_values(Trial, Flag[0], Flag[1]);
  append_range(Trial, Flags);
  Expected<Outcome> Answer = capture(Trial);
  if (!Answer)
    return Answer.takeError();
  // Any other line is a complaint.
  StringRef Banner = StringRef(Answer->Output).trim();
  return Answer->Succeeded && !Banner.contains('\n') &&
         Banner.contains("LLD " + utostr(Llvm) + ".");
}

static bool isBitcodeFile(const std::string &Path) {
  file_magic Kind;
  return sys::fs::is_regular_file(Path) && !identify_magic(Path, Kind) &&
         Kind == file_magic::bitcode;
}

static bool isLld(StringRef Linker) {
  SmallString<128> Real;
  return !sys::fs::real_path(Linker, Real) &&
         sys::path::filename(Real).contains("lld");
}

Expected<LinkPlan> froe::planLink(const CommandLine &Command,
                                  ArrayRef<DriverArgument> Args, Dialect Spoken,
                                  const Plugin &Froe) {
  // Most commands only compile, and are spared a second start of the driver.
  if (lastOf(Args, OPT_c, OPT_S, OPT_E, OPT_fsyntax_only))
    return LinkPlan();
  CommandLine Link;
  if (Error E = findLink(Command, Spoken).moveInto(Link))
    return E;
  if (Link.empty())
    return LinkPlan();

  const DriverArgument *Lto = lastOf(Args, OPT_flto_EQ, OPT_fno_lto);
  bool IsThin = is_contained(Link, "-plugin-opt=thinlto") ||
                (Lto && is_contained(Lto->Values, "thin"));
  bool IsLto = IsThin || (Lto && Lto->is(OPT_flto_EQ));
  bool HasBitcode = !IsLto && any_of(Args, [](const DriverArgument &Arg) {
    return Arg.is(OPT_INPUT) && isBitcodeFile(Arg.Words.front());
  });
  // lld takes bitcode, even from archives, whether or not the link says -flto.
  if (!IsLto && !HasBitcode && !isLld(Link.front()))
    return LinkPlan();

  Expected<std::string> Key = Froe.cacheKey();
  if (!Key)
    return Key.takeError();
  CommandLine Load{"--load-pass-plugin=" + Froe.Path, "-mllvm",
                   "-load=" + Froe.Path, "-mllvm", "-froe-cache-key=" + *Key};
  bool Takes = false;
  if (Error E = linkerTakes(Link, Load, Froe.Llvm).moveInto(Takes))
    return E;

  LinkPlan Plan;
  const DriverArgument *Choice = lastOf(Args, OPT_ld_path_EQ, OPT_fuse_ld_EQ);
  if (!Takes && IsLto && !Choice) {
    CommandLine WithLld = Command, Other;
    WithLld.insert(WithLld.begin() + 1, "-fuse-ld=lld");
    if (Error E = findLink(WithLld, Spoken).moveInto(Other))
      return E;
    if (!Other.empty())
      if (Error E = linkerTakes(Other, Load, Froe.Llvm).moveInto(Takes))
        return E;
    Plan.ReplacesLinker = Takes;
  }
  if (Plan.ReplacesLinker)
    Plan.Flags.push_back("-fuse-ld=lld");
  if (Takes)
    for (const std::string &Word : Load)
      append_values(Plan.Flags, "-Xlinker", Word);

  // With full LTO, Froe has already run in the compiler.
  if (!IsThin && !HasBitcode)
    return Plan;
  Plan.Warning =
      (Twine("Froe will not run: with -flto=thin it runs in the linker, and ") +
       sys::path::filename(Link.front()) + " cannot load it; only lld " +
       Twine(Froe.Llvm) + " can, and not for every object format")
          .str();
  if (Choice)
    Plan.Warning += ". Compile without ThinLTO, or remove " + Choice->Words[0];
  return Plan;
}
