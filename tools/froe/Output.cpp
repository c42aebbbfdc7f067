//===- Output.cpp - Writing what -o names ---------------------------------===//

#include "Output.h"
#include "Support/Compat.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <filesystem>

using namespace llvm;
namespace fs = llvm::sys::fs;
using Writer = function_ref<void(raw_ostream &)>;

/// A stream that is destroyed with its error still set aborts the program.
static std::error_code takeError(raw_fd_ostream &Stream) {
  std::error_code Code = Stream.error();
  Stream.clear_error();
  return Code;
}

static std::error_code writeInPlace(StringRef Path, Writer Write) {
  std::error_code Code;
  raw_fd_ostream Stream(Path, Code, fs::OF_Append);
  if (Code)
    return Code;
  Write(Stream);
  Stream.flush();
  return takeError(Stream);
}

/// fs::TempFile would fill in each '%' of the folder's name too, and learns of
/// an error in closing only after it has renamed.
static std::error_code replaceFile(StringRef Path, const fs::file_status &Old,
                                   Writer Write) {
  SmallString<32> Name;
  fs::createUniquePath(".froe-%%%%%%%%%%%%", Name, /*MakeAbsolute=*/false);
  SmallString<128> Temporary = sys::path::parent_path(Path);
  sys::path::append(Temporary, Name);

  sys::RemoveFileOnSignal(Temporary);
  auto Forget =
      froe::onScopeExit([&] { sys::DontRemoveFileOnSignal(Temporary); });
  // A limit on the size of files is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  int File;
  if (std::error_code Code = fs::openFileForWrite(
          Temporary, File, fs::CD_CreateNew, fs::OF_None,
          fs::exists(Old) ? fs::owner_write : fs::all_read | fs::all_write))
    return Code;
  if (fs::exists(Old)) {
    // Only root may give a file away, and some file systems have no modes.
    std::ignore = fs::changeFileOwnership(File, -1, Old.getGroup());
    std::ignore = fs::changeFileOwnership(File, Old.getUser(), -1);
    std::ignore = fs::setPermissions(File, Old.permissions());
  }

  raw_fd_ostream Stream(File, /*shouldClose=*/true);
  Write(Stream);
  Stream.close();
  std::error_code Code = takeError(Stream);
  if (!Code)
    Code = fs::rename(Temporary, Path);
  if (Code)
    std::ignore = fs::remove(Temporary);
  return Code;
}

static std::error_code writeToPath(StringRef Path, Writer Write) {
  if (Path == "-")
    return writeInPlace(Path, Write);
  fs::file_status Old;
  if (std::error_code Code = fs::status(Path, Old);
      Code && Code != std::errc::no_such_file_or_directory)
    return Code;
  if (fs::exists(Old) && !fs::is_regular_file(Old))
    return writeInPlace(Path, Write);

  // One link at a time, since the last may name a file that is yet to be made.
  std::filesystem::path Target = Path.str();
  std::error_code Code;
  while (fs::is_symlink_file(Target.native())) {
    std::filesystem::path Folder =
        canonical(Target.has_parent_path() ? Target.parent_path() : ".", Code);
    // Such a link, as behind /dev/stdout, stands for a file that is held open.
    if (Folder.native().starts_with("/proc/"))
      return writeInPlace(Path, Write);
    if (!Code)
      Target = Folder / read_symlink(Target, Code);
    if (Code)
      return Code;
  }
  return replaceFile(Target.native(), Old, Write);
}

Error froe::writeOutput(StringRef Path, Writer Write) {
  if (std::error_code Code = writeToPath(Path, Write))
    return createFileError(
        Path == "-" ? "<stdout>" : Path,
        createStringError("cannot be written: " + Code.message()));
  return Error::success();
}
