//===- Installation.cpp - Froe's own files, and its options ---------------===//

#include "toolchain/Installation.h"
#include "Support/Options.h"
#include "toolchain/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace froe;

Expected<Installation> Installation::locate() {
  std::string Self = sys::fs::getMainExecutable("", nullptr);
  StringRef Folder = sys::path::parent_path(Self);
  if (!Folder.consume_back("/libexec/froe"))
    Folder = sys::path::parent_path(Folder);
  Installation Found(Folder);
  if (!sys::fs::exists(Found.plugin()))
    return createStringError(
        Found.plugin() + " is missing. Froe's programs look for it beside " +
        "their own folder, so move the whole tree, or use a symbolic link");
  return Found;
}

Expected<std::string> Installation::cacheKey() const {
  auto Plugin = MemoryBuffer::getFile(plugin(), /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Plugin)
    return createFileError(plugin(), Plugin.getError());
  std::string Both = utohexstr(xxh3_64bits((*Plugin)->getBuffer())) +
                     environment("FROE_OPTIONS").str();
  return utohexstr(xxh3_64bits(Both), /*LowerCase=*/true);
}

Error froe::exportOptions(ArrayRef<std::string> Words) {
  SmallVector<StringRef> All;
  SplitString(environment("FROE_OPTIONS"), All);
  append_range(All, Words);
  for (StringRef Word : All)
    if (Error E = setOption(Word))
      return E;
  if (!All.empty())
    setenv("FROE_OPTIONS", join(All, " ").c_str(), /*replace=*/true);
  return Error::success();
}
