//===- Report.cpp - What Froe did to each source loop ---------------------===//

#include "Report/Report.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace froe::report;

template <typename T>
static void appendNew(std::vector<T> &To, const std::vector<T> &From) {
  for (const T &Item : From)
    if (!is_contained(To, Item))
      To.push_back(Item);
}

StringRef Loop::outcome() const {
  return !Changes.empty()    ? "changed"
         : ChangedWith       ? "changed with its nest"
         : !Refusals.empty() ? "refused"
                             : "nothing to do";
}

void froe::report::mergeEntries(Report::Entries &Whole,
                                const Report::Entries &Part) {
  for (const auto &[Key, Theirs] : Part) {
    auto [Entry, IsNew] = Whole.try_emplace(Key, Theirs);
    if (IsNew)
      continue;
    // An inline function is compiled with every file that uses it.
    Loop &Ours = Entry->second;
    appendNew(Ours.Changes, Theirs.Changes);
    appendNew(Ours.Refusals, Theirs.Refusals);
    Ours.ChangedWith = std::max(Ours.ChangedWith, Theirs.ChangedWith);
    if (Ours.Accesses.empty())
      Ours.Accesses = Theirs.Accesses;
    if (Theirs.Vectorized > Ours.Vectorized) {
      Ours.Vectorized = Theirs.Vectorized;
      Ours.VectorizerSays = Theirs.VectorizerSays;
      Ours.Obstacles = Theirs.Obstacles;
    }
  }
}

void Report::merge(const Report &Other) {
  Sources.insert(Other.Sources.begin(), Other.Sources.end());
  mergeEntries(Loops, Other.Loops);
  mergeEntries(Others, Other.Others);
  append_range(Work, Other.Work);
  if (Measure.empty()) {
    Measure = Other.Measure;
    Hotspots = Other.Hotspots;
  }
}

void Report::select(StringRef File, StringRef Function) {
  // Less than this is the loop's own counting.
  constexpr double LeastOuterShare = 0.005;
  StringSet<> Unused;
  for (Entries *Kept : {&Loops, &Others})
    for (const Loop &L : make_second_range(*Kept))
      Unused.insert(L.Where.File);
  for (Entries *Kept : {&Loops, &Others}) {
    std::erase_if(*Kept, [&](const auto &Entry) {
      const Loop &L = Entry.second;
      return !StringRef(L.Where.File).contains_insensitive(File) ||
             !StringRef(L.Function).contains_insensitive(Function) ||
             (L.HasInner && L.Changes.empty() && L.Refusals.empty() &&
              L.Share < LeastOuterShare);
    });
    for (const Loop &L : make_second_range(*Kept))
      Unused.erase(L.Where.File);
  }
  std::erase_if(
      Sources, [&](const auto &Entry) { return Unused.contains(Entry.first); });
  erase_if(Hotspots, [&](const Hotspot &Own) {
    return !File.empty() ||
           !StringRef(Own.Function).contains_insensitive(Function);
  });
}

std::string froe::report::validText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

Expected<std::string> froe::report::readText(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  return Text.str();
}
