//===- RecordFiles.cpp - Reading LLVM's remark files ----------------------===//

#include "Report/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace froe::report;
using remarks::Argument;
using remarks::Remark;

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

static Expected<Report> readRecord(StringRef Path,
                                   ArrayRef<std::string> Directories) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Contents = (*File)->getBuffer();
  // A compiler with nothing to say leaves an empty file.
  if (Contents.empty())
    return Report();
  auto Format = expectedToOptional(remarks::magicToFormat(Contents));
  auto Parser = remarks::createRemarkParser(
      Format.value_or(remarks::Format::Unknown), Contents);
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
