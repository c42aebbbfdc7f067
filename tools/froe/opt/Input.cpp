//===- Input.cpp - Reading inputs -----------------------------------------===//

#include "opt/Input.h"

#include "Spirv/Optimizer.h"
#include "Support/Compat.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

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
  auto Close = onScopeExit([&] { std::ignore = fs::closeFile(*File); });
  return readUpToLimit(*File);
}

bool isShaderFile(StringRef Path) {
  if (!fs::is_regular_file(Path))
    return false;
  auto Start = MemoryBuffer::getFileSlice(Path, sizeof(uint32_t), /*Offset=*/0);
  return Start && spirv::hasMagicNumber((*Start)->getBuffer());
}

} // namespace froe::opt
