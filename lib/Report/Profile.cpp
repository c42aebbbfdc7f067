//===- Profile.cpp - Giving each sample to a loop -------------------------===//
//
// A sample is a stack of inlined frames:
//
//     clamp   photo.c:17     in no loop
//     pixel   photo.c:22     in no loop
//     blur    photo.c:30     in the loops of lines 28 to 33 and 29 to 33
//
// It goes to the innermost loop around the innermost frame that has one: here
// that of line 29. Only lines are compared, so the program that was profiled
// may have been built without Froe, or by another compiler. Time in a function
// that a loop calls is that function's.
//
//===----------------------------------------------------------------------===//

#include "Report/Profile.h"

#include "Support/SymbolNames.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace froe;
using namespace froe::report;

/// Less than this outside the loops is not worth a line.
static constexpr double LeastShare = 0.005;

namespace {
class LoopFinder {
public:
  explicit LoopFinder(Report &R);
  Loop *loopOf(const Sample &S);
  ArrayRef<Loop *> loopsIn(StringRef Symbol) {
    return ByFunction[plain(Symbol)];
  }

private:
  ArrayRef<Loop *> loopsOfFile(StringRef Path);
  int affinity(const Loop &L, const Sample &S);
  StringRef plain(StringRef Symbol);

  StringMap<std::vector<Loop *>> ByFile, ByFunction;
  StringMap<ArrayRef<Loop *>> BySampledPath;
  StringMap<std::string> PlainNames;
};
} // namespace

LoopFinder::LoopFinder(Report &R) {
  for (Loop &L : make_second_range(R.Loops)) {
    if (L.LastLine)
      ByFile[L.Where.File].push_back(&L);
    ByFunction[plain(L.Symbol.empty() ? L.Function : L.Symbol)].push_back(&L);
  }
}

StringRef LoopFinder::plain(StringRef Symbol) {
  auto [Entry, IsNew] = PlainNames.try_emplace(Symbol);
  if (IsNew)
    Entry->second = plainName(Symbol);
  return Entry->second;
}

/// A path that does not exist here is from another machine, or was remapped.
static bool isSameFile(StringRef Sampled, StringRef Reported) {
  if (sys::path::filename(Sampled) != sys::path::filename(Reported))
    return false;
  if (sys::fs::exists(Sampled) && sys::fs::exists(Reported))
    return sys::fs::equivalent(Sampled, Reported);
  return Sampled == Reported || (!isStandardLibrary(Sampled) &&
                                 Sampled.ends_with(("/" + Reported).str()));
}

ArrayRef<Loop *> LoopFinder::loopsOfFile(StringRef Path) {
  auto [Entry, IsNew] = BySampledPath.try_emplace(Path);
  size_t Longest = 0;
  if (IsNew)
    for (StringRef File : ByFile.keys())
      if (File.size() > Longest && isSameFile(Path, File)) {
        Longest = File.size();
        Entry->second = ByFile.at(File);
      }
  return Entry->second;
}

/// How surely \p L is the copy of its loop that \p S was taken in, or -1.
int LoopFinder::affinity(const Loop &L, const Sample &S) {
  if (plain(L.Symbol) == plain(S.Symbol))
    return L.Function == readableName(S.Symbol) ? 3 : 2;
  // Wherever such a loop was inlined, it is reported at the programmer's line.
  if (isStandardLibrary(L.Where.File))
    return -1;
  return any_of(S.Frames, [&](const Sample::Frame &Own) {
    return plain(Own.Symbol) == plain(L.Symbol);
  });
}

Loop *LoopFinder::loopOf(const Sample &S) {
  for (const Sample::Frame &Own : S.Frames) {
    const Position &At = Own.Where;
    // Of the loops that start on one line, the last that starts before it.
    auto Rank = [&](const Loop *L) {
      bool IsBefore = L->Where.Line < At.Line || L->Where.Column <= At.Column;
      return std::tuple(L->FirstLine - L->LastLine, IsBefore,
                        IsBefore ? L->Where.Column : -L->Where.Column,
                        affinity(*L, S));
    };
    Loop *Best = nullptr;
    for (Loop *L : loopsOfFile(At.File))
      if (L->FirstLine <= At.Line && At.Line <= L->LastLine &&
          affinity(*L, S) >= 0 &&
          (!Best || std::pair(affinity(*L, S) >= 2, Rank(L)) >
                        std::pair(affinity(*Best, S) >= 2, Rank(Best))))
        Best = L;
    if (Best)
      return Best;
  }
  return nullptr;
}

bool froe::report::attribute(Report &R, ArrayRef<Sample> Samples,
                             StringRef Measure) {
  double Total = 0;
  for (const Sample &S : Samples)
    Total += S.Weight;
  for (Loop &L : make_second_range(R.Loops)) {
    L.Share = 0;
    L.ShareIsOfFunction = false;
  }

  LoopFinder Finder(R);
  std::map<std::pair<std::string, std::string>, double> Rest;
  for (const Sample &S : Samples) {
    double Share = Total ? S.Weight / Total : 0;
    if (Loop *L = Finder.loopOf(S)) {
      L->Share += Share;
      continue;
    }
    // Without lines, all that is known is the function.
    bool IsBounded = false;
    for (Loop *L : Finder.loopsIn(S.Symbol))
      if (!L->HasInner && (S.LacksLines || !L->LastLine)) {
        L->Share += Share;
        L->ShareIsOfFunction = IsBounded = true;
      }
    if (!IsBounded)
      Rest[{readableName(S.Symbol), S.Object}] += Share;
  }

  R.Measure = Measure;
  R.Hotspots.clear();
  for (const auto &[Name, Share] : Rest)
    if (Share >= LeastShare)
      R.Hotspots.push_back(
          {validText(Name.first), validText(Name.second), Share});
  std::ranges::sort(R.Hotspots, std::greater(), &Hotspot::Share);
  return any_of(make_second_range(R.Loops),
                [](const Loop &L) { return L.Share > 0; });
}
