//===- Records.cpp - Reading LLVM's remark files --------------------------===//
//
// A remark is a list of keyed arguments. Those with the keys known here are
// data; the rest, joined, are its message. The copies of a loop keep its source
// position, which is how the vectorizer's remarks are matched with Froe's.
//
//===----------------------------------------------------------------------===//

#include "Report/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace froe::report;
using remarks::Argument;
using remarks::Remark;

static std::string validText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

static bool isYes(StringRef Word) { return Word == "yes" || Word == "true"; }

static int64_t integer(StringRef Digits) {
  int64_t N = 0;
  to_integer(Digits.trim(), N, /*Base=*/10);
  return N;
}

static std::string withUnixLineEnds(StringRef Text) {
  return join(split(join(split(Text, "\r\n"), "\n"), '\r'), "\n");
}

static std::string functionName(StringRef Symbol) {
  std::string Name = demangle(Symbol);
  // Rust ends a name with "::h" and a hash of 16 digits.
  if (Name.size() > 19 && StringRef(Name).take_back(19).starts_with("::h") &&
      all_of(StringRef(Name).take_back(16), isHexDigit))
    Name.resize(Name.size() - 19);
  return validText(Name);
}

static std::vector<Access> readAccesses(const Remark &R) {
  std::vector<Access> Groups;
  for (const Argument &Arg : R.Args) {
    if (Arg.Key == "Access")
      Groups.emplace_back().Text = validText(Arg.Val);
    if (Groups.empty())
      continue;
    Access &Group = Groups.back();
    if (Arg.Key == "Parent")
      Group.Parent =
          std::clamp<int64_t>(integer(Arg.Val), -1, ssize(Groups) - 2);
    else if (Arg.Key == "Level")
      Group.Level = integer(Arg.Val);
    else if (Arg.Key == "Pattern")
      Group.Pattern = validText(Arg.Val);
    else if (Arg.Key == "Kind")
      Group.Kind = validText(Arg.Val);
    else if (Arg.Key == "Conditional")
      Group.Conditional = isYes(Arg.Val);
    else if (Arg.Key == "ElementSize")
      Group.ElementSize = integer(Arg.Val);
    else if (Arg.Key == "Gaps")
      Group.Gaps = isYes(Arg.Val);
    else if (Arg.Key == "Offsets" && !Arg.Val.empty())
      append_range(Group.Offsets, map_range(split(Arg.Val, ','), integer));
  }
  return Groups;
}

static Refusal readRefusal(const Remark &R) {
  Refusal Why{validText(R.RemarkName), "", ""};
  for (const Argument &Arg : R.Args)
    (Arg.Key == "Advice" ? Why.Advice : Why.Message) += validText(Arg.Val);
  if (StringRef Reason = Why.Message; Reason.consume_front("loop left alone: "))
    Why.Message = Reason.str();
  return Why;
}

static void readVerdict(const Remark &R, Loop &L) {
  std::string Whole = validText(R.getArgsAsMsg());
  StringRef Message = Whole;
  Message.consume_front("loop not vectorized");
  Message = Message.ltrim(": ");
  if (R.RemarkName == "Vectorized") {
    L.Vectorized = true;
    L.VectorizerSays = Message;
  } else if (!L.Vectorized.value_or(false)) {
    L.Vectorized = false;
    // Froe itself switches vectorization off in the copies that run rarely.
    if (L.VectorizerSays.empty() && !Message.contains("explicitly disabled"))
      L.VectorizerSays = Message;
  }
}

/// LLVM's YAML remark parser strips single quotes and does no more, so a name
/// that is not ASCII would keep its double quotes and its escapes.
static void decodeScalars(Remark &R, StringSaver &Saver) {
  auto Decode = [&](StringRef &Raw) {
    if (Raw.size() < 2 || !Raw.starts_with('"') || !Raw.ends_with('"')) {
      if (Raw.contains("''"))
        Raw = Saver.save(join(split(Raw, "''"), "'"));
      return;
    }
    SourceMgr Quiet;
    Quiet.setDiagHandler([](const SMDiagnostic &, void *) {});
    yaml::Stream Document(Raw, Quiet);
    SmallString<64> Text;
    if (auto *Scalar =
            dyn_cast_if_present<yaml::ScalarNode>(Document.begin()->getRoot()))
      Raw = Saver.save(Scalar->getValue(Text));
  };
  Decode(R.FunctionName);
  if (R.Loc)
    Decode(R.Loc->SourceFilePath);
  for (Argument &Arg : R.Args) {
    Decode(Arg.Val);
    if (Arg.Loc)
      Decode(Arg.Loc->SourceFilePath);
  }
}

namespace {
class RecordReader {
public:
  explicit RecordReader(ArrayRef<std::string> Folders) : Folders(Folders) {}
  void add(const Remark &R);
  Report finish();

private:
  std::string findSource(StringRef Recorded) const;
  Position position(const std::optional<remarks::RemarkLocation> &Location);
  Change readChange(const Remark &R);

  ArrayRef<std::string> Folders;
  /// From the path in a record to the path on this machine.
  StringMap<std::string> Paths;
  Report Result;
};
} // namespace

/// Records lack the compiler's working directory, and clang makes a path
/// relative to whichever parent of that directory it shares.
std::string RecordReader::findSource(StringRef Recorded) const {
  SmallString<128> Here, Found;
  (void)sys::fs::real_path(".", Here);
  for (StringRef Folder : Folders)
    for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
      SmallString<128> Candidate(Recorded);
      sys::path::make_absolute(Folder, Candidate);
      if (sys::fs::is_regular_file(Candidate) &&
          !sys::fs::real_path(Candidate, Found)) {
        StringRef Shortest = Found;
        Shortest.consume_front((Here + "/").str());
        return Shortest.str();
      }
    }
  return Recorded.str();
}

Position
RecordReader::position(const std::optional<remarks::RemarkLocation> &Location) {
  if (!Location)
    return {};
  auto [Entry, IsNew] = Paths.try_emplace(Location->SourceFilePath);
  if (IsNew)
    Entry->second = findSource(Location->SourceFilePath);
  return {validText(Entry->second), Location->SourceLine,
          Location->SourceColumn};
}

Change RecordReader::readChange(const Remark &R) {
  Change Made;
  Made.Kind = validText(R.RemarkName);
  for (const Argument &Arg : R.Args) {
    if (Arg.Key == "Removed")
      Made.Removed.push_back({validText(Arg.Val), position(Arg.Loc)});
    else if (Arg.Key == "Condition")
      Made.Conditions.push_back(validText(Arg.Val));
    else if (Arg.Key == "Head")
      Made.Head = isYes(Arg.Val);
    else if (Arg.Key == "Tail")
      Made.Tail = isYes(Arg.Val);
    else if (Arg.Key == "SizeBefore")
      Made.SizeBefore = integer(Arg.Val);
    else if (Arg.Key == "SizeAdded")
      Made.SizeAdded = integer(Arg.Val);
    else
      Made.Message += validText(Arg.Val);
  }
  return Made;
}

void RecordReader::add(const Remark &R) {
  if (R.PassName != "froe" && R.PassName != "loop-vectorize")
    return;
  Position Where = position(R.Loc);
  std::string Function = functionName(R.FunctionName);
  Loop &L = Result.Loops[{Where, Function}];
  L.Where = Where;
  L.Function = Function;

  if (R.PassName != "froe") {
    // Without a position it could be about any loop of the function.
    if (R.Loc)
      readVerdict(R, L);
  } else if (R.RemarkType == remarks::Type::Passed) {
    L.Changes.push_back(readChange(R));
  } else if (R.RemarkType == remarks::Type::Missed ||
             R.RemarkName.starts_with("Kept")) {
    if (Refusal Why = readRefusal(R); !is_contained(L.Refusals, Why))
      L.Refusals.push_back(Why);
  } else if (R.RemarkName == "Accesses" && L.Accesses.empty()) {
    L.Accesses = readAccesses(R);
  }
}

Report RecordReader::finish() {
  // The vectorizer also remarks on single instructions, and an outer loop is
  // worth listing only if Froe considered it.
  std::erase_if(Result.Loops, [](const auto &Entry) {
    const Loop &L = Entry.second;
    return L.Changes.empty() && L.Refusals.empty() &&
           (L.Accesses.empty() || !L.Vectorized.has_value());
  });
  for (const std::string &Path : make_second_range(Paths)) {
    std::string Name = validText(Path);
    auto First = Result.Loops.lower_bound({{Name}, ""});
    if (First == Result.Loops.end() || First->second.Where.File != Name ||
        !sys::fs::is_regular_file(Path))
      continue;
    // A record may come from another machine; it is still worth reading.
    if (auto Text = expectedToOptional(readText(Path)))
      Result.Sources[Name] = validText(withUnixLineEnds(*Text));
  }
  return std::move(Result);
}

static Expected<Report> readRecord(StringRef Path,
                                   ArrayRef<std::string> Directories) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Contents = (*File)->getBuffer();
  // A compiler with nothing to say leaves an empty file.
  if (Contents.empty())
    return Report();
  auto Parser = remarks::createRemarkParser(remarks::Format::Auto, Contents);
  if (!Parser) {
    consumeError(Parser.takeError());
    return createFileError(Path, createStringError("not an LLVM remark file"));
  }

  bool IsYaml = (*Parser)->ParserFormat == remarks::Format::YAML;
  // YAML that stops anywhere else is often still valid.
  if (IsYaml && !Contents.rtrim().ends_with("\n..."))
    return createFileError(Path, createStringError("the file is cut short"));

  SmallString<128> Absolute(Path);
  (void)sys::fs::make_absolute(Absolute);
  std::vector<std::string> Folders = Directories;
  Folders.push_back(sys::path::parent_path(Absolute).str());
  RecordReader Reader(Folders);
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  for (;;) {
    Expected<std::unique_ptr<Remark>> Next = (*Parser)->next();
    if (Next) {
      if (IsYaml)
        decodeScalars(**Next, Saver);
      Reader.add(**Next);
      continue;
    }
    if (Error E = handleErrors(Next.takeError(),
                               [](const remarks::EndOfFileError &) {}))
      return createFileError(Path, std::move(E));
    return Reader.finish();
  }
}

bool froe::report::isRecordName(StringRef Path) {
  return is_contained({".yaml", ".bitstream"}, sys::path::extension(Path));
}

Expected<Report> froe::report::readRecords(StringRef Path,
                                           ArrayRef<std::string> Directories) {
  if (!sys::fs::is_directory(Path))
    return readRecord(Path, Directories);

  // A build folder may hold other YAML, but compilers put "opt." in the name.
  std::vector<std::string> Files;
  std::error_code EC;
  for (sys::fs::recursive_directory_iterator
           Entry(Path, EC, /*follow_symlinks=*/false),
       End;
       Entry != End && !EC; Entry.increment(EC))
    if (isRecordName(Entry->path()) &&
        sys::path::filename(Entry->path()).contains("opt."))
      Files.push_back(Entry->path());
  if (EC)
    return createFileError(Path, EC);
  if (Files.empty())
    return createFileError(
        Path, createStringError("no remark files (*.opt.yaml) in this folder; "
                                "for a compile_commands.json, use -p"));
  llvm::sort(Files);

  Report Whole;
  for (const std::string &File : Files) {
    Expected<Report> Part = readRecord(File, Directories);
    if (!Part)
      return Part.takeError();
    Whole.merge(*Part);
  }
  return Whole;
}
