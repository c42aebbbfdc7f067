//===- Compilations.cpp - Compiling files for their remarks ---------------===//
//
// The build's own flags are kept, and ours follow them: where a flag is given
// twice, the compilers take the last.
//
//===----------------------------------------------------------------------===//

#include "Compilations.h"
#include "PrecompiledHeaders.h"
#include "Support/Compat.h"
#include "toolchain/Compilers.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace froe;
using namespace clang::options;

static bool isRust(StringRef File) { return File.ends_with(".rs"); }

static bool isFortran(StringRef File) {
  return is_contained(
      {".f", ".for", ".ftn", ".f77", ".f90", ".f95", ".f03", ".f08"},
      StringRef(sys::path::extension(File).lower()));
}

Dialect Compilation::dialect() const {
  return isFortran(File) ? FlangOption : chosenDialect(Arguments, ClangOption);
}

std::vector<DriverArgument> Compilation::parse() const {
  BumpPtrAllocator Storage;
  cl::ExpansionContext Expander(Storage,
                                responseFileSyntax(Arguments, ClangOption));
  Expander.setCurrentDir(Directory);
  SmallVector<const char *> Words;
  for (const std::string &Word : Arguments)
    Words.push_back(Word.c_str());
  // The compiler will say what is wrong with a response file.
  consumeError(Expander.expandResponseFiles(Words));
  return parseArguments(CommandLine(Words.begin(), Words.end()), dialect());
}

std::string Compilation::absolute(const Twine &Path) const {
  SmallString<128> Whole(Path.str());
  makeAbsolute(Directory, Whole);
  sys::path::remove_dots(Whole);
  return Whole.str().str();
}

/// Everything after "--" would be taken for a file.
static void insertFlags(CommandLine &Command, const CommandLine &Flags) {
  Command.insert(find(Command, "--"), Flags.begin(), Flags.end());
}

void Compilation::addFlags(const CommandLine &Flags) {
  insertFlags(Arguments, Flags);
}

void Compilation::addProfile(const std::string &Path, bool IsSampled) {
  std::string Flag = IsSampled ? "profile-sample-use=" : "profile-use=";
  StringRef Prefix = isRust(File)            ? (IsSampled ? "-Z" : "-C")
                     : dialect() == CLOption ? "/clang:-f"
                                             : "-f";
  addFlags({Prefix.str() + Flag + Path});
}

bool Compilation::isOptimized() const {
  if (isRust(File))
    return true;
  for (std::vector<DriverArgument> Args = parse();
       const DriverArgument &Arg : reverse(Args)) {
    StringRef Value = Arg.Values.empty() ? StringRef() : Arg.Values[0];
    unsigned Level = 0;
    if (Arg.is(OPT_O_Group))
      return Arg.is(OPT_O4, OPT_Ofast) ||
             (!Value.getAsInteger(10, Level) && Level >= 2);
    // clang-cl's /Ob2 and /Oy are not levels.
    if (Arg.is(OPT__SLASH_O) && Value.find_first_of("12dx") == 0)
      return Value[0] == '2' || Value[0] == 'x';
  }
  return false;
}

/// Whether \p Arg asks for a file that would be written into the build.
static bool namesOutput(const DriverArgument &Arg) {
  if (Arg.is(OPT_Wp_COMMA))
    return !Arg.Values.empty() && Arg.Values[0].starts_with("-M");
  return Arg.is(OPT_o, OPT_M_Group, OPT_save_temps_EQ, OPT_save_stats_EQ,
                OPT_ftime_trace, OPT_ftime_trace_EQ, OPT__serialize_diags,
                OPT_gen_cdb_fragment_path, OPT_fproc_stat_report_EQ,
                OPT_fmodule_output, OPT_fmodule_output_EQ, OPT_dumpdir,
                OPT_fthin_link_bitcode_EQ, OPT_ftest_coverage,
                OPT_fcrash_diagnostics_dir, OPT__SLASH_Fo, OPT__SLASH_o,
                OPT__SLASH_FA, OPT__SLASH_Fa);
}

static CommandLine recordingFlags(const Compilation &Job,
                                  const std::string &Scratch) {
  CommandLine Flags{"-emit-llvm",
                    "-o" + Scratch + "/output",
                    "-g",
                    "-w",
                    "-fno-lto",
                    "-fsave-optimization-record=yaml",
                    "-foptimization-record-passes=^(froe|loop-vectorize)$",
                    "-foptimization-record-file=" + Scratch +
                        "/output.opt.yaml"};
  if (Job.dialect() == FlangOption) {
    append_values(Flags, "-module-dir", Scratch);
    return Flags;
  }
  Flags.push_back("-fstandalone-debug");
  // These are errors without LTO.
  append_values(Flags, "-fno-whole-program-vtables",
                "-fno-virtual-function-elimination", "-fno-sanitize=cfi");
  if (Job.dialect() == CLOption)
    for (std::string &Flag : Flags)
      Flag.insert(0, "/clang:");
  return Flags;
}

static const Driver &driverOf(const Compilation &Job) {
  return isFortran(Job.File) ? FortranDriver : Job.AsCxx ? CxxDriver : CDriver;
}

/// The path of the compiler \p Name, if it can load one of Froe's plugins.
static std::optional<std::string>
findWithPlugin(const Driver &Kind, StringRef Name, const Installation &Tree) {
  std::optional<std::string> Path = findProgram(Name);
  // A build may reach the wrapper through a link that is called clang.
  SmallString<128> Real;
  if (!Path || sys::fs::real_path(*Path, Real) ||
      sys::path::filename(Real) == Kind.Wrapper)
    return std::nullopt;
  Error E = pluginFor(Kind, *Path, Tree).takeError();
  if (!E)
    return Path;
  WithColor::warning(errs(), "froe")
      << "reporting with " << Kind.Wrapper << "'s own compiler, since "
      << toString(std::move(E)) << '\n';
  return std::nullopt;
}

void froe::keepBuildCompilers(MutableArrayRef<Compilation> Jobs,
                              const Installation &Tree) {
  StringMap<std::optional<std::string>> Paths;
  for (Compilation &Job : Jobs) {
    const Driver &Kind = driverOf(Job);
    StringRef Name = sys::path::filename(Job.Compiler);
    if (!Name.contains(Kind.Name) || !environment(Kind.Variable).empty())
      continue;
    auto [Known, IsNew] = Paths.try_emplace(
        Name == Job.Compiler ? Job.Compiler : Job.absolute(Job.Compiler));
    if (IsNew)
      Known->second = findWithPlugin(Kind, Known->first(), Tree);
    if (Known->second)
      Job.Variables.push_back(Kind.Variable + ("=" + *Known->second));
  }
}

/// A command that leaves the remarks of \p Job as YAML files in \p Scratch.
static CommandLine commandFor(const Compilation &Job,
                              const PrecompiledHeaders &Headers,
                              const Installation &Tree,
                              const std::string &Scratch) {
  if (isRust(Job.File)) {
    CommandLine Command{Tree.rustcWrapper()};
    append_range(Command, Job.Arguments);
    append_values(Command, "--emit=obj", "--out-dir=" + Scratch,
                  "-Cdebuginfo=2", "-Ccodegen-units=1", "-Cremark=froe",
                  "-Cremark=loop-vectorize", "-Zremark-dir=" + Scratch);
    return Command;
  }

  CommandLine Command{Tree.program(driverOf(Job).Wrapper), "-c"};
  std::vector<DriverArgument> Args = Job.parse();
  append_range(Command, Headers.includeAsText(Job, Args));
  for (const DriverArgument &Arg : Args) {
    // The build's Fortran modules are read, never replaced.
    if (Arg.is(OPT_module_dir))
      Command.push_back("-I" + Arg.Values[0]);
    else if (Arg.is(OPT_fmodules_cache_path))
      Command.push_back("-fmodules-cache-path=" + Scratch + "/modules");
    else if (!namesOutput(Arg))
      append_range(Command, Arg.Words);
  }
  insertFlags(Command, recordingFlags(Job, Scratch));
  return Command;
}

/// Moves the arguments into a response file if the system would refuse them.
static Error shorten(CommandLine &Command, const std::string &Path) {
  auto Words = to_vector_of<StringRef>(Command);
  if (sys::commandLineFitsWithinSystemLimits(Command.front(), Words))
    return Error::success();
  if (Error E = writeToOutput(Path, [&](raw_ostream &OS) {
        for (StringRef Word : drop_begin(Words)) {
          sys::printArg(OS, Word, /*Quote=*/true);
          OS << '\n';
        }
        return Error::success();
      }))
    return E;
  Command = {Command.front(), "@" + Path};
  return Error::success();
}

Expected<report::Report> froe::reportOn(const Compilation &Job,
                                        const PrecompiledHeaders &Headers,
                                        const Installation &Tree) {
  TemporaryFolder Scratch;
  if (Error E = Scratch.create())
    return E;
  CommandLine Compile = commandFor(Job, Headers, Tree, Scratch.path());
  if (Error E = shorten(Compile, Scratch.path() + "/arguments"))
    return E;
  CommandLine Command{"/usr/bin/env"};
  append_range(Command, Job.Variables);
  // A compiler that is interrupted may leave its own temporary files.
  append_values(Command, "TMPDIR=" + Scratch.path(), "/bin/sh", "-c",
                R"(cd -- "$0" && exec "$@")", Job.Directory);
  append_range(Command, Compile);
  Expected<Outcome> Result = capture(Command);
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded)
    return createStringError(Job.File + " did not compile:\n" +
                             StringRef(Result->Output).rtrim());
  if (!sys::fs::exists(Scratch.path() + "/output") && !isRust(Job.File))
    return createStringError(
        Job.File + " is not a source file, a remark file or a saved report");
  // flang records a file's name without its folder.
  std::string Source = Job.absolute(Job.File);
  return report::readRecords(
      Scratch.path(), {Job.Directory, sys::path::parent_path(Source).str()});
}
