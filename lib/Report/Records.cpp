//===- Records.cpp - From a compilation's remarks to a report -------------===//
//
// A remark is a list of keyed arguments. Those with the keys known here are
// data; the rest, joined, are its message. Froe first says where each loop is.
// The copies of a loop keep that position, which is how later remarks, and the
// vectorizer's, are matched with it.
//
//===----------------------------------------------------------------------===//

#include "Report/Records.h"

#include "Support/Compat.h"
#include "Support/SymbolNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace froe::report;
using remarks::Remark;

static bool isYes(StringRef Word) { return Word == "yes" || Word == "true"; }

static int64_t integer(StringRef Digits) {
  int64_t N = 0;
  to_integer(Digits.trim(), N, /*Base=*/10);
  return N;
}

static std::string withUnixLineEnds(StringRef Text) {
  return join(split(join(split(Text, "\r\n"), "\n"), '\r'), "\n");
}

static std::vector<int64_t> integers(StringRef List) {
  std::vector<int64_t> All;
  if (!List.empty())
    append_range(All, map_range(split(List, ','), integer));
  return All;
}

static Position position(const std::optional<remarks::RemarkLocation> &Place) {
  if (!Place || !Place->SourceLine)
    return {};
  return {Place->SourceFilePath.str(), Place->SourceLine, Place->SourceColumn};
}

static StringRef valueOf(const Remark &R, StringRef Key) {
  auto *Found = std::ranges::find(R.Args, Key, &remarks::Argument::Key);
  return Found == R.Args.end() ? "" : Found->Val;
}

template <typename T> static void addOnce(std::vector<T> &List, T Item) {
  if (!is_contained(List, Item))
    List.push_back(std::move(Item));
}

static std::vector<Access> readAccesses(const Remark &R) {
  std::vector<Access> Groups;
  for (const remarks::Argument &Arg : R.Args) {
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
    else if (Arg.Key == "Borders")
      Group.Borders = isYes(Arg.Val);
    else if (Arg.Key == "Offsets")
      Group.Offsets = integers(Arg.Val);
    else if (auto [Number, Offsets] = Arg.Val.split(':'); Arg.Key == "Row")
      Group.Rows.push_back({integer(Number), integers(Offsets)});
  }
  return Groups;
}

static Refusal readRefusal(const Remark &R) {
  Refusal Why{validText(R.RemarkName), "", ""};
  for (const remarks::Argument &Arg : R.Args)
    (Arg.Key == "Advice" ? Why.Advice : Why.Message) += validText(Arg.Val);
  if (StringRef Reason = Why.Message; Reason.consume_front("loop left alone: "))
    Why.Message = Reason.str();
  return Why;
}

static void readVerdict(const Remark &R, froe::report::Loop &L) {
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

static Obstacle readObstacle(const Remark &R) {
  Obstacle Own;
  for (const remarks::Argument &Arg : R.Args)
    if (Arg.Key == "Kind")
      Own = {validText(Arg.Val), Own.Message, position(Arg.Loc)};
    else
      Own.Message += validText(Arg.Val);
  return Own;
}

static Change readChange(const Remark &R) {
  Change Made;
  Made.Kind = validText(R.RemarkName);
  for (const remarks::Argument &Arg : R.Args) {
    if (Arg.Key == "Removed")
      Made.Removed.push_back({validText(Arg.Val), position(Arg.Loc)});
    else if (Arg.Key == "Condition")
      addOnce(Made.Conditions, validText(Arg.Val));
    else if (Arg.Key == "Head")
      Made.Head = isYes(Arg.Val);
    else if (Arg.Key == "Tail")
      Made.Tail = isYes(Arg.Val);
    else if (Arg.Key == "SizeBefore")
      Made.SizeBefore = integer(Arg.Val);
    else if (Arg.Key == "SizeAdded")
      Made.SizeAdded = integer(Arg.Val);
    else if (!is_contained({"InLoop", "Folder", "Vectors"}, Arg.Key))
      Made.Message += validText(Arg.Val);
  }
  return Made;
}

/// A position has several loops if LLVM has copied one, or a macro holds a
/// nest.
void RecordReader::addLoop(const Remark &R, Entry &E) {
  bool HasInner = isYes(valueOf(R, "HasInner"));
  std::vector<Position> Around;
  for (const remarks::Argument &Arg : R.Args)
    if (Arg.Key == "Around" && Arg.Loc)
      Around.push_back(position(Arg.Loc));
  // A copy of an outer loop may have lost its inner loop.
  if (!E.IsLoop || is_contained(Around, E.Where) ||
      (HasInner && !is_contained(E.Around, E.Where))) {
    E.HasInner = HasInner;
    E.Around = Around;
  }
  int64_t First = integer(valueOf(R, "FirstLine"));
  E.FirstLine = E.IsLoop ? std::min(E.FirstLine, First) : First;
  E.LastLine = std::max(E.LastLine, integer(valueOf(R, "LastLine")));
  E.Folder = valueOf(R, "Folder");
  E.IsLoop = true;
}

void RecordReader::add(const Remark &R) {
  if (R.PassName != "froe" && R.PassName != "loop-vectorize")
    return;
  Position Where = position(R.Loc);
  auto &Place = valueOf(R, "InLoop") == "no" ? Outside : InLoops;
  Entry &E = Place[R.FunctionName.str()][Where];
  E.Where = Where;
  E.Symbol = R.FunctionName;

  if (R.PassName != "froe") {
    // Without a position it could be about any loop of the function.
    if (Where.Line)
      readVerdict(R, E);
  } else if (R.RemarkType == remarks::Type::Passed) {
    E.Changes.push_back(readChange(R));
    if (!E.IsLoop)
      E.Folder = valueOf(R, "Folder");
    if (R.RemarkName == "Scan" || isYes(valueOf(R, "Vectors")))
      E.Vectors = E.Changes.back().Message;
  } else if (R.RemarkType == remarks::Type::Missed ||
             R.RemarkName.starts_with("Kept")) {
    addOnce(E.Refusals, readRefusal(R));
  } else if (R.RemarkName == "Loop") {
    addLoop(R, E);
  } else if (R.RemarkName == "Obstacle") {
    addOnce(E.Obstacles, readObstacle(R));
  } else if (R.RemarkName == "OuterObstacle") {
    addOnce(E.OuterObstacles, readObstacle(R));
  } else if (R.RemarkName == "Work") {
    double Count = 0;
    to_float(valueOf(R, "Instructions"), Count);
    E.Work += Count;
  } else if (R.RemarkName == "Accesses") {
    // Of the loops that a macro makes, the innermost says most.
    std::vector<Access> Groups = readAccesses(R);
    if (E.Accesses.empty() || is_contained(E.Around, E.Where))
      E.Accesses = std::move(Groups);
  }
}

/// A pass may lose a loop's position. What is then said of it comes from one of
/// its lines.
void RecordReader::adoptStrays(Entries &Function) {
  for (auto &[Where, Stray] : Function) {
    if (Stray.IsLoop)
      continue;
    Entry *Owner = nullptr;
    for (Entry &E : make_second_range(Function))
      if (E.IsLoop && E.Where.File == Where.File && E.FirstLine <= Where.Line &&
          Where.Line <= E.LastLine &&
          (!Owner ||
           E.LastLine - E.FirstLine <= Owner->LastLine - Owner->FirstLine))
        Owner = &E;
    if (!Owner)
      continue;
    append_range(Owner->Changes, std::exchange(Stray.Changes, {}));
    for (const Refusal &Why : std::exchange(Stray.Refusals, {}))
      addOnce(Owner->Refusals, Why);
    if (Owner->Obstacles.empty())
      Owner->Obstacles = Stray.Obstacles;
    if (Owner->Vectors.empty())
      Owner->Vectors = Stray.Vectors;
    if (Stray.Vectorized > Owner->Vectorized &&
        (*Stray.Vectorized || !Owner->HasInner)) {
      Owner->Vectorized = Stray.Vectorized;
      Owner->VectorizerSays = Stray.VectorizerSays;
    }
  }
}

/// The time goes into the innermost loop, so that is where a reader must learn
/// what became of its nest.
void RecordReader::inherit(Entries &Function) {
  for (Entry &E : make_second_range(Function)) {
    std::string Vectors = E.Vectors.empty() ? "" : "by Froe";
    for (const Position &Where : E.Around) {
      auto Found = Function.find(Where);
      if (Found == Function.end() || Where == E.Where)
        continue;
      const Entry &Outer = Found->second;
      std::string Name = "the loop at line " + itostr(Where.Line);
      if (Where.File != E.Where.File)
        Name += " of " + validText(sys::path::filename(Where.File));
      if (!E.ChangedWith && any_of(Outer.Changes, [](const Change &Made) {
            return !is_contained({"Accessors", "Guard", "Memo", "Unboxed"},
                                 Made.Kind);
          }))
        E.ChangedWith = Where.Line;
      if (Vectors.empty() && !Outer.Vectors.empty())
        Vectors = "by Froe: " + Name + " " + Outer.Vectors;
      for (Refusal Why : Outer.Refusals)
        if (StringRef Reason = Why.Message;
            Why.Reason == "NoLanes" && Where == E.Around.front() &&
            !E.HasInner && Reason.consume_front("loop ")) {
          Why.Message = Name + " " + Reason.str();
          addOnce(E.Refusals, Why);
        }
    }
    if (!Vectors.empty()) {
      E.Vectorized = true;
      E.VectorizerSays = Vectors;
    }
    if (E.HasInner)
      E.Obstacles = E.OuterObstacles;
    if (E.HasInner ? !E.Changes.empty() || !Vectors.empty()
                   : E.Vectorized.value_or(false))
      E.Obstacles.clear();
    if (E.HasInner && Vectors.empty()) {
      E.Vectorized.reset();
      E.VectorizerSays.clear();
    }
  }
}

/// Only Froe's remarks give the compiler's folder, and that may be remapped.
/// clang makes a path relative to whichever parent of the folder it shares.
std::string RecordReader::findSource(const std::string &Recorded,
                                     const std::string &Folder) {
  auto [Known, IsNew] = Paths.try_emplace({Recorded, Folder}, Recorded);
  if (!IsNew || Recorded.empty())
    return Known->second;
  SmallString<128> Here, Found;
  (void)sys::fs::real_path(".", Here);
  auto IsIn = [&](StringRef Own) {
    SmallString<128> Candidate(Recorded);
    makeAbsolute(Own, Candidate);
    if (!sys::fs::is_regular_file(Candidate) ||
        sys::fs::real_path(Candidate, Found))
      return false;
    StringRef Shortest = Found;
    Shortest.consume_front((Here + "/").str());
    Known->second = Shortest;
    return true;
  };
  if (sys::path::is_absolute(Folder) && IsIn(Folder))
    return Known->second;
  for (StringRef Own : Folders)
    for (; !Own.empty(); Own = sys::path::parent_path(Own))
      if (IsIn(Own))
        return Known->second;
  return Recorded;
}

void RecordReader::store(Entry E, Report::Entries &Into) {
  std::string Path = findSource(E.Where.File, E.Folder);
  auto Resolve = [&](Position &Where) {
    Where.File = validText(findSource(Where.File, E.Folder));
  };
  Resolve(E.Where);
  for (Change &Made : E.Changes)
    for (Removal &Gone : Made.Removed)
      Resolve(Gone.Where);
  for (Obstacle &Own : E.Obstacles)
    Resolve(Own.Where);
  E.Function = validText(readableName(E.Symbol));
  E.Symbol = validText(E.Symbol);
  if (E.Work)
    Result.Work.push_back({E.Work, E.Symbol, "", {{E.Where, E.Symbol}}});

  // A record may come from another machine; it is still worth reading.
  if (!Result.Sources.contains(E.Where.File) && sys::fs::is_regular_file(Path))
    if (auto Text = expectedToOptional(readText(Path)))
      Result.Sources[E.Where.File] = validText(withUnixLineEnds(*Text));
  mergeEntries(Into, {{{E.Where, E.Function}, E}});
}

Report RecordReader::finish() {
  for (auto &[Symbol, Function] : InLoops) {
    // Earlier releases did not say where the loops are.
    bool KnowsLoops =
        any_of(make_second_range(Function), std::mem_fn(&Entry::IsLoop));
    adoptStrays(Function);
    inherit(Function);
    for (Entry &E : make_second_range(Function)) {
      // The vectorizer also remarks on single instructions.
      bool IsLoop = KnowsLoops ? E.IsLoop
                               : !E.Changes.empty() || !E.Refusals.empty() ||
                                     (!E.Accesses.empty() && E.Vectorized);
      if (IsLoop)
        store(E, Result.Loops);
      else if (E.Work)
        Result.Work.push_back({E.Work, Symbol, ""});
      if (!IsLoop && !E.Changes.empty()) {
        Entry &Other = Outside[Symbol][E.Where];
        Other.Where = E.Where;
        append_range(Other.Changes, E.Changes);
      }
    }
  }
  for (auto &[Symbol, Function] : Outside)
    for (Entry &E : make_second_range(Function)) {
      E.Symbol = Symbol;
      store(E, Result.Others);
    }
  return std::move(Result);
}
