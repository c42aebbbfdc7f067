//===- Report.cpp - What Froe did to each source loop ---------------------===//

#include "Report/Report.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace froe::report;

template <typename T>
static void appendNew(std::vector<T> &To, const std::vector<T> &From) {
  for (const T &Item : From)
    if (!is_contained(To, Item))
      To.push_back(Item);
}

void Report::merge(const Report &Other) {
  Sources.insert(Other.Sources.begin(), Other.Sources.end());
  for (const auto &[Key, Theirs] : Other.Loops) {
    auto [Entry, IsNew] = Loops.try_emplace(Key, Theirs);
    if (IsNew)
      continue;
    // An inline function is compiled with every file that uses it.
    Loop &Ours = Entry->second;
    appendNew(Ours.Changes, Theirs.Changes);
    appendNew(Ours.Refusals, Theirs.Refusals);
    if (Ours.Accesses.empty())
      Ours.Accesses = Theirs.Accesses;
    if (Theirs.Vectorized > Ours.Vectorized) {
      Ours.Vectorized = Theirs.Vectorized;
      Ours.VectorizerSays = Theirs.VectorizerSays;
    }
  }
}

Expected<std::string> froe::report::readText(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  return Text.str();
}
