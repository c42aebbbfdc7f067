//===- Files.cpp - Reading inputs and replacing outputs -------------------===//

#include "opt/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace froe::opt {

constexpr uint64_t MaxInputBytes = uint64_t(1) << 30;

/// MemoryBuffer would follow an endless pipe until memory runs out.
static Expected<std::string> readUpToLimit(fs::file_t File) {
  fs::file_status Status;
  if (std::error_code Code = fs::status(File, Status))
    return errorCodeToError(Code);
  std::string Bytes;
  std::array<char, fs::DefaultReadChunkSize> Chunk;
  while (std::max<uint64_t>(Status.getSize(), Bytes.size()) <= MaxInputBytes) {
    Expected<size_t> Count = fs::readNativeFile(File, Chunk);
    if (!Count)
      return Count.takeError();
    if (*Count == 0)
      return Bytes;
    Bytes.append(Chunk.data(), *Count);
  }
  return createStringError("the file is larger than the limit of 1 GiB");
}

Expected<std::string> readInput(StringRef Path) {
  if (Path == "-")
    return readUpToLimit(fs::getStdinHandle());
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close([&] { std::ignore = fs::closeFile(*File); });
  return readUpToLimit(*File);
}

static Error writeAll(raw_fd_ostream &Stream, StringRef Bytes) {
  Stream << Bytes;
  Stream.flush();
  std::error_code Code = Stream.error();
  Stream.clear_error();
  return errorCodeToError(Code);
}

/// writeToOutput() would abort on a full disk, and forget the permissions.
static Error replaceFile(StringRef Path, StringRef Bytes) {
  Expected<fs::TempFile> Temporary = fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream Stream(Temporary->FD, /*shouldClose=*/false);
  if (Error E = writeAll(Stream, Bytes))
    return joinErrors(std::move(E), Temporary->discard());
  // Some file systems have no permissions to set.
  if (ErrorOr<fs::perms> Permissions = fs::getPermissions(Path))
    std::ignore = fs::setPermissions(Temporary->FD, *Permissions);
  return Temporary->keep(Path);
}

static Error writeToFileOrDevice(StringRef Path, StringRef Bytes) {
  if (Path == "-" || (fs::exists(Path) && !fs::is_regular_file(Path))) {
    std::error_code Code;
    raw_fd_ostream Stream(Path, Code);
    return Code ? errorCodeToError(Code) : writeAll(Stream, Bytes);
  }
  // A symbolic link stays one.
  SmallString<128> Target;
  return replaceFile(fs::real_path(Path, Target) ? Path : Target.str(), Bytes);
}

Error writeOutput(StringRef Path, StringRef Bytes) {
  if (Error E = writeToFileOrDevice(Path, Bytes))
    return createFileError(
        Path == "-" ? "<stdout>" : Path,
        createStringError("cannot be written: " + toString(std::move(E))));
  return Error::success();
}

} // namespace froe::opt
