//===- SkipList.cpp - Code that the user has opted out --------------------===//

#include "Support/SkipList.h"
#include "Support/SymbolNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace froe;

/// \p Line without the spaces and comments that LLVM would take for a part of
/// its pattern.
static Expected<std::string> tidy(StringRef Line) {
  Line = Line.trim().split(" #").first.split("\t#").first.rtrim();
  if (Line.empty() || Line.starts_with('#'))
    return "";
  if (Line.starts_with('['))
    return Line.str();
  std::string Kind = Line.split(':').first.rtrim().lower();
  StringRef Pattern = Line.split(':').second.ltrim();
  if (!is_contained({"fun", "src", "crate"}, Kind) || Pattern.empty())
    return createStringError("expected fun:NAME, src:PATH or crate:NAME");
  if (Pattern.contains('='))
    return createStringError("a pattern cannot hold '='; write '?' for it");
  if (Pattern.find_first_of("\"'") == 0)
    return createStringError("write the pattern without quotes");
  if (Error E = GlobPattern::create(Pattern).takeError())
    return E;
  if (Kind == "src") {
    Pattern.consume_front("./");
    return "src:" + Pattern.str() + (Pattern.ends_with('/') ? "*" : "");
  }
  // cargo's `miniz-oxide` is rustc's `miniz_oxide`.
  if (Kind == "crate" && !Pattern.contains('['))
    return "crate:" + join(split(Pattern, '-'), "_");
  return Kind + ":" + Pattern.str();
}

Expected<SkipList> SkipList::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Contents = (*File)->getBuffer();
  Contents.consume_front("\xef\xbb\xbf");
  if (Contents.contains('\0'))
    return createFileError(Path, createStringError("save it as UTF-8 text"));

  SkipList List;
  SmallString<128> Absolute(Path);
  (void)sys::fs::make_absolute(Absolute);
  List.Path = Absolute.str();
  for (size_t Number = 1; !Contents.empty(); ++Number) {
    StringRef Line = Contents.substr(0, Contents.find_first_of("\r\n"));
    Contents = Contents.drop_front(Line.size());
    Contents = Contents.substr(Contents.starts_with("\r\n") ? 2 : 1);
    Expected<std::string> Entry = tidy(Line);
    if (!Entry)
      return createFileError(Path, Number,
                             createStringError("'" + Line.trim() + "': " +
                                               toString(Entry.takeError())));
    List.Text += *Entry + '\n';
  }
  std::string Problem;
  List.Patterns = SpecialCaseList::create(
      MemoryBuffer::getMemBuffer(List.Text).get(), Problem);
  if (!List.Patterns)
    return createFileError(Path, createStringError(Problem));
  return List;
}

std::string SkipList::lineFor(StringRef Symbol) {
  std::string Line = "fun:";
  for (char C : plainName(Symbol)) {
    if (StringRef("*?[]{}\\").contains(C))
      Line += '\\';
    Line += C == '=' ? '?' : C;
  }
  return Line;
}

bool SkipList::hasEnd(StringRef Kind, StringRef Name,
                      StringRef Separator) const {
  for (; !Name.empty(); Name = Name.split(Separator).second)
    if (Patterns->inSection("froe", Kind, Name))
      return true;
  return false;
}

bool SkipList::hasFunction(StringRef Symbol) const {
  std::string Name = plainName(Symbol);
  auto [Crate, Rest] = StringRef(Name).split("::");
  // Fortran adds an underscore to an external procedure.
  return Patterns->inSection("froe", "fun", Symbol) ||
         Patterns->inSection("froe", "fun", readableName(Symbol)) ||
         hasEnd("fun", Name, "::") ||
         (Symbol.consume_back("_") &&
          Patterns->inSection("froe", "fun", Symbol)) ||
         (!Rest.empty() && Patterns->inSection("froe", "crate", Crate));
}

bool SkipList::hasSource(StringRef Path) const {
  return hasEnd("src", Path, "/");
}

bool SkipList::namesSources() const {
  return StringRef(Text).starts_with("src:") ||
         StringRef(Text).contains("\nsrc:");
}

std::string SkipList::digest() const {
  return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true);
}
