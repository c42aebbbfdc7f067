//===- PrecompiledHeaders.cpp - Doing without precompiled headers ---------===//

#include "PrecompiledHeaders.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace froe;
using namespace clang::options;

bool PrecompiledHeaders::noteIfMadeBy(const Compilation &Job) {
  std::vector<DriverArgument> Args = Job.parse();
  const DriverArgument *Language = lastOf(Args, OPT_x);
  bool IsHeader = Language && Language->Values[0] != "none"
                      ? Language->Values[0].ends_with("-header")
                      : is_contained({".h", ".H", ".hh", ".hpp", ".hxx"},
                                     sys::path::extension(Job.File));
  if (IsHeader) {
    const DriverArgument *Output = lastOf(Args, OPT_o);
    Sources[Job.absolute(Output ? Output->Values[0] : Job.File + ".gch")] =
        Job.absolute(Job.File);
  }
  return IsHeader;
}

/// The header that \p Precompiled stands for, or "" if that is not known.
std::string PrecompiledHeaders::sourceOf(const std::string &Precompiled) const {
  SmallString<128> Beside(Precompiled);
  sys::path::replace_extension(Beside, "");
  if (Beside != Precompiled && sys::fs::is_regular_file(Beside) &&
      sys::path::has_extension(Beside))
    return Beside.str().str();
  return Sources.lookup(Precompiled);
}

/// GCC takes NAME.gch for NAME wherever it searches. Meson relies on that, and
/// leaves the header itself out of the search path.
std::string
PrecompiledHeaders::findHeader(const std::string &Name, const Compilation &Job,
                               ArrayRef<DriverArgument> Args) const {
  std::vector<std::string> Candidates{Job.absolute(Name)};
  for (const DriverArgument &Arg : Args)
    if (Arg.is(OPT_I, OPT_iquote))
      Candidates.push_back(Job.absolute(Arg.Values[0] + "/" + Name));
  for (const std::string &Path : Candidates) {
    if (sys::fs::exists(Path))
      return Path;
    for (const char *Extension : {".gch", ".pch"})
      if (auto Known = Sources.find(Path + Extension); Known != Sources.end())
        return Known->second;
  }
  return Name;
}

CommandLine
PrecompiledHeaders::includeAsText(const Compilation &Job,
                                  std::vector<DriverArgument> &Args) const {
  std::vector<DriverArgument> Kept;
  std::vector<std::string> Headers;
  for (size_t I = 0; I < Args.size(); ++I) {
    const DriverArgument &Arg = Args[I];
    // CMake writes each word of these flags after its own -Xclang.
    bool IsPair =
        Arg.is(OPT_Xclang) && I + 1 < Args.size() && Args[I + 1].is(OPT_Xclang);
    const std::vector<std::string> &Values = Args[I + IsPair].Values;
    std::string Header;
    if (Arg.is(OPT_include) || (IsPair && Arg.Values[0] == "-include"))
      Header = findHeader(Values[0], Job, Args);
    else if (Arg.is(OPT_include_pch) ||
             (IsPair && Arg.Values[0] == "-include-pch"))
      Header = sourceOf(Job.absolute(Values[0]));

    if (!Header.empty()) {
      I += IsPair;
      // CMake names a header both as text and precompiled.
      if (!is_contained(Headers, Header))
        Headers.push_back(Header);
    } else if (!Arg.is(OPT__SLASH_Yc, OPT__SLASH_Yu, OPT__SLASH_Fp)) {
      Kept.push_back(Arg);
    }
  }
  Args = std::move(Kept);

  // Given -include itself, the driver would look for a precompiled header.
  CommandLine Flags;
  for (const std::string &Header : Headers)
    append_values(Flags, "-Xclang", "-include", "-Xclang", Header);
  return Flags;
}
