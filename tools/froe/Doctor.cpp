//===- Doctor.cpp - froe doctor -------------------------------------------===//
//
// Loading a plugin can fail without a word, so each toolchain compiles a loop,
// and passes only if Froe's remark about it comes back.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "toolchain/Compilers.h"
#include "toolchain/Installation.h"
#include "toolchain/Interruption.h"
#include "toolchain/Process.h"

#include "llvm/Support/Format.h"

using namespace llvm;
using namespace froe;

static constexpr StringLiteral Help =
    R"(Compiles a loop with each toolchain that is installed, and says whether Froe ran.

Usage: froe doctor

  ok        Froe changed the loop
  absent    the toolchain is not installed
  warning   Froe has no plugin for its version of LLVM, and can do without it
  FAILED    it should work and does not; the exit status is then 1

Examples:
  froe doctor
  FROE_CC=/opt/llvm/bin/clang froe doctor
)";

static constexpr StringLiteral CLoop = R"(
void smooth(int *__restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i > 0 ? i - 1 : 0] + in[i] + in[i + 1 < n ? i + 1 : i];
}
)";

static constexpr StringLiteral FortranLoop = R"(
subroutine smooth(res, a, n)
  integer :: n, i, res(n), a(n)
  do i = 1, n
    res(i) = a(max(i - 1, 1)) + a(i) + a(min(i + 1, n))
  end do
end subroutine
)";

static constexpr StringLiteral RustLoop = R"(
#[no_mangle]
pub fn smooth(out: &mut [u32], a: &[u32], n: usize) {
    for i in 0..n {
        out[i] = a[i.saturating_sub(1)] + a[i] + a[(i + 1).min(n - 1)];
    }
}
)";

namespace {
class Doctor {
public:
  Doctor(Installation Tree, StringRef Scratch)
      : Tree(std::move(Tree)), Scratch(Scratch) {}

  void examine(StringRef Subject, const Driver &Kind, StringRef File,
               StringRef Source, const CommandLine &Flags);
  void examineClang(const std::string &Name);
  void examineRust();

  bool Failed = false;

private:
  void say(StringRef Verdict, StringRef Subject, const Twine &Detail);
  void compile(StringRef Subject, const Twine &Compiler, CommandLine Command,
               StringRef File, StringRef Source, StringRef Evidence);

  Installation Tree;
  std::string Scratch;
};
} // namespace

void Doctor::say(StringRef Verdict, StringRef Subject, const Twine &Detail) {
  if (DeferredInterruption::pending())
    return;
  Failed |= Verdict == "FAILED";
  outs() << left_justify(Verdict, 9) << left_justify(Subject, 9) << Detail
         << '\n';
  outs().flush();
}

void Doctor::compile(StringRef Subject, const Twine &Compiler,
                     CommandLine Command, StringRef File, StringRef Source,
                     StringRef Evidence) {
  std::string Path = Scratch + "/" + File.str();
  if (Error E = writeToOutput(Path, [&](raw_ostream &OS) {
        OS << Source;
        return Error::success();
      }))
    return say("FAILED", Subject, toString(std::move(E)));
  append_values(Command, Path, "-o", Path + ".out");

  Expected<Outcome> Result = capture(Command);
  if (!Result)
    say("FAILED", Subject, toString(Result.takeError()));
  else if (!Result->Succeeded)
    say("FAILED", Subject,
        Compiler + ", which could not build the loop:\n" + Result->Output);
  else if (!StringRef(Result->Output).contains(Evidence))
    say("FAILED", Subject, Compiler + ", but Froe did not change the loop");
  else
    say("ok", Subject, Compiler);
}

void Doctor::examine(StringRef Subject, const Driver &Kind, StringRef File,
                     StringRef Source, const CommandLine &Flags) {
  bool Needed = &Kind != &FortranDriver || !environment(Kind.Variable).empty();
  Expected<std::string> Compiler = findCompiler(Kind);
  if (!Compiler)
    return say(Needed ? "FAILED" : "absent", Subject,
               toString(Compiler.takeError()));
  if (Error E = pluginFor(Kind, *Compiler, Tree).takeError())
    return say(Needed ? "FAILED" : "warning", Subject, toString(std::move(E)));

  CommandLine Command{Tree.program(Kind.Wrapper), "-O2", "-Rpass=froe"};
  append_range(Command, Flags);
  compile(Subject, Twine(Kind.Wrapper) + " runs " + *Compiler, Command, File,
          Source, File);
}

/// Whoever passes -fpass-plugin by hand must take the plugin that suits.
void Doctor::examineClang(const std::string &Name) {
  std::optional<std::string> Path = findProgram(Name);
  if (!Path)
    return;
  Expected<Plugin> Froe = pluginFor(CDriver, *Path, Tree);
  if (!Froe)
    return say("warning", Name, toString(Froe.takeError()));
  compile(Name, *Path + " loads " + Froe->Path,
          {*Path, "-O2", "-c", "-Rpass=froe", "-fpass-plugin=" + Froe->Path},
          "smooth.c", CLoop, "smooth.c");
}

void Doctor::examineRust() {
  Expected<Rustc> Compiler = findRustc();
  if (!Compiler)
    return say("absent", "Rust", toString(Compiler.takeError()));
  if (Error E = pluginFor(*Compiler, Tree).takeError())
    return say("warning", "Rust", toString(std::move(E)));
  compile("Rust", "froe cargo runs " + Compiler->Path,
          {Tree.rustcWrapper(), "-O", "--crate-type=lib", "--emit=obj",
           "-Cremark=froe", "-Cdebuginfo=1"},
          "smooth.rs", RustLoop, "froe (success)");
}

int froe::doctorCommand(ArrayRef<const char *> Args) {
  if (asksForHelp(Args)) {
    outs() << Help;
    return 0;
  }
  if (!Args.empty())
    return reportError("froe", createStringError("doctor takes no arguments"));
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return reportError("froe", Tree.takeError());
  DeferredInterruption UntilCleanedUp;
  TemporaryFolder Scratch;
  if (Error E = Scratch.create())
    return reportError("froe", std::move(E));
  // An option could switch off the very change that is looked for.
  unsetenv("FROE_OPTIONS");

  Doctor D(*Tree, Scratch.path());
  D.examine("C", CDriver, "smooth.c", CLoop, {"-c"});
  D.examine("C++", CxxDriver, "smooth.cpp", CLoop, {"-c"});
  D.examine("ThinLTO", CDriver, "smooth.c", CLoop,
            {"-flto=thin", "-g", "-shared", "-fPIC", "-nostdlib"});
  D.examine("Fortran", FortranDriver, "smooth.f90", FortranLoop, {"-c"});
  D.examineRust();
  D.examineClang("clang");
  for (unsigned Llvm : supportedVersions())
    D.examineClang("clang-" + std::to_string(Llvm));
  return D.Failed;
}
