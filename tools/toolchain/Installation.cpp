//===- Installation.cpp - Froe's own files, and its options ---------------===//

#include "toolchain/Installation.h"
#include "Support/Options.h"
#include "Support/SkipList.h"
#include "toolchain/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace froe;

Expected<Installation> Installation::locate() {
  std::string Self = sys::fs::getMainExecutable("", nullptr);
  StringRef Folder = sys::path::parent_path(Self);
  if (!Folder.consume_back("/libexec/froe"))
    Folder = sys::path::parent_path(Folder);
  Installation Found(Folder);
  if (std::string Own = Found.pathOfPlugin(LLVM_VERSION_MAJOR);
      !sys::fs::exists(Own))
    return createStringError(
        Own + " is missing. Froe's programs look for it beside " +
        "their own folder, so move the whole tree, or use a symbolic link");
  return Found;
}

std::string Installation::pathOfPlugin(unsigned Llvm) const {
  // The plain name is always for the LLVM that the tree's programs are for.
  return Root + "/lib/libFroe" +
         (Llvm == LLVM_VERSION_MAJOR ? "" : "-" + utostr(Llvm)) + ".so";
}

/// \p Text as the value of a variable on the command line of make.
static std::string quotedForMake(StringRef Text) {
  if (all_of(Text, [](char C) {
        return isAlnum(C) || StringRef("/._-+").contains(C);
      }))
    return Text.str();
  std::string ForMake = join(split(Text, '$'), "$$");
  return "'" + join(split(ForMake, '\''), "'\\''") + "'";
}

Expected<Plugin> Installation::plugin(StringRef Compiler, unsigned Llvm) const {
  std::string Path = pathOfPlugin(Llvm);
  if (sys::fs::exists(Path))
    return Plugin{Path, Llvm};
  return createStringError(Compiler + " is built on LLVM " + Twine(Llvm) +
                           ", and Froe's plugin for that version is missing. "
                           "In Froe's source folder, run: make plugin LLVM=" +
                           Twine(Llvm) + " PREFIX=" + quotedForMake(Root));
}

Expected<std::string> Plugin::cacheKey() const {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  std::string Both = utohexstr(xxh3_64bits((*File)->getBuffer())) +
                     environment("FROE_OPTIONS").str();
  if (const SkipList *List = skipList())
    Both += List->digest();
  return utohexstr(xxh3_64bits(Both), /*LowerCase=*/true);
}

Error froe::exportOptions(ArrayRef<std::string> Words) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Earlier;
  cl::TokenizeGNUCommandLine(environment("FROE_OPTIONS"), Saver, Earlier);
  std::string All;
  raw_string_ostream OS(All);
  ListSeparator Space(" ");
  std::vector<std::string> Given(Earlier.begin(), Earlier.end());
  append_range(Given, Words);
  for (std::string &Word : Given) {
    // cargo runs each compiler in a folder of its own.
    if (auto [Name, Path] = StringRef(Word).split('=');
        Name.ltrim('-') == "froe-skip" && !Path.empty()) {
      SmallString<128> Absolute(Path);
      (void)sys::fs::make_absolute(Absolute);
      Word = ("-froe-skip=" + Absolute).str();
    }
    if (Error E = setOption(Word))
      return E;
    sys::printArg(OS << Space, Word, /*Quote=*/StringRef(Word).contains('\''));
  }
  if (!All.empty())
    setenv("FROE_OPTIONS", All.c_str(), /*replace=*/true);
  // A fault in the list is reported once, and not by every compiler.
  skipList();
  return Error::success();
}
