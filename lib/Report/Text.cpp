//===- Text.cpp - A report for the terminal -------------------------------===//

#include "Report/Report.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace froe::report;

/// Keeps a file's control characters from driving the terminal.
static std::string printable(std::string Text) {
  for (char &C : Text)
    if (static_cast<unsigned char>(C) < ' ' || C == '\x7f')
      C = ' ';
  return Text;
}

static void row(raw_ostream &OS, StringRef Label, const Twine &Text) {
  OS << "  " << left_justify(Label, 12) << printable(Text.str()) << '\n';
}

/// "2 clamps (line 14), 1 load (lines 13, 15)".
static std::string summarize(const Change &Made, StringRef File) {
  struct Tally {
    unsigned Count = 0;
    std::set<int64_t> Lines;
  };
  SmallMapVector<StringRef, Tally, 4> Kinds;
  for (const Removal &Gone : Made.Removed) {
    Tally &Kind = Kinds[Gone.What];
    ++Kind.Count;
    if (Gone.Where.File == File && Gone.Where.Line)
      Kind.Lines.insert(Gone.Where.Line);
  }
  SmallVector<std::string> Parts;
  for (const auto &[What, Kind] : Kinds) {
    StringRef Plural = Kind.Count == 1 ? "" : What.ends_with("ch") ? "es" : "s";
    Parts.push_back(formatv("{0} {1}{2}", Kind.Count, What, Plural));
    if (!Kind.Lines.empty())
      Parts.back() +=
          formatv(" (line{0} {1})", Kind.Lines.size() > 1 ? "s" : "",
                  make_range(Kind.Lines.begin(), Kind.Lines.end()));
  }
  return join(Parts, ", ");
}

static void writeChange(raw_ostream &OS, const Change &Made, StringRef File) {
  if (Made.Removed.empty() || Made.Kind == "Regions")
    row(OS, "changed", Made.Message);
  if (!Made.Removed.empty())
    row(OS, "removed", summarize(Made, File));
  if (!Made.Conditions.empty())
    row(OS, "when", join(Made.Conditions, ", and "));
  if (Made.Head || Made.Tail)
    row(OS, "otherwise",
        Twine("the original loop runs ") + (!Made.Tail   ? "before"
                                            : !Made.Head ? "after"
                                                         : "before and after"));
  if (Made.SizeBefore)
    row(OS, "growth",
        formatv("{0} instructions added to {1}", Made.SizeAdded,
                Made.SizeBefore));
}

static std::string withSign(int64_t N) {
  return (N > 0 ? "+" : "") + itostr(N);
}

/// What offsets are counted in: elements, if that is exact, or else bytes.
static int64_t unitOf(const Access &Group) {
  bool IsExact = Group.ElementSize > 0 && Group.Pattern != "invariant" &&
                 Group.Pattern != "random" &&
                 all_of(Group.Offsets, [&](int64_t Offset) {
                   return Offset % Group.ElementSize == 0;
                 });
  return IsExact ? Group.ElementSize : 0;
}

///       -1  0 +1
///    -1  .  x  .
///     0  x  .  x
static void writeGrid(raw_ostream &OS, const Access &Group, size_t Indent) {
  constexpr uint64_t MaxColumns = 17;
  int64_t Unit = unitOf(Group);
  std::set<int64_t> Columns(Group.Offsets.begin(), Group.Offsets.end());
  if (Unit && !Columns.empty() &&
      (uint64_t(*Columns.rbegin()) - *Columns.begin()) / Unit < MaxColumns)
    for (int64_t Offset = *Columns.begin(); Offset < *Columns.rbegin();
         Offset += Unit)
      Columns.insert(Offset);
  auto Line = [&](StringRef Label, auto Cell) {
    std::string Text = std::string(Indent, ' ') + formatv("{0,7}", Label).str();
    for (int64_t Offset : Columns)
      Text += formatv(" {0,3}", Cell(Offset));
    row(OS, "", Text);
  };
  Line(Unit ? "" : "bytes",
       [&](int64_t Offset) { return withSign(Unit ? Offset / Unit : Offset); });
  for (const Row &Own : Group.Rows)
    Line("row " + withSign(Own.Number), [&](int64_t Offset) {
      return is_contained(Own.Offsets, Offset) ? "x" : ".";
    });
}

static void writeAccesses(raw_ostream &OS, ArrayRef<Access> Groups) {
  std::vector<size_t> Depths;
  for (const Access &Group : Groups) {
    Depths.push_back(Group.Parent < 0 ? 0 : Depths[Group.Parent] + 1);
    std::string Text = std::string(2 * Depths.back(), ' ') + Group.Text + ": ";
    Text += Group.Conditional ? "conditional " : "";
    Text += Group.Pattern + " ";
    Text += Group.Kind == "both" ? "load and store" : Group.Kind;
    int64_t Unit = unitOf(Group);
    auto InUnits = [&](int64_t Offset) {
      return Unit ? withSign(Offset / Unit) : itostr(Offset);
    };
    if (Group.Rows.empty() && Group.Offsets.size() > 1)
      Text += (Unit ? ", at offsets " : ", at byte offsets ") +
              join(map_range(Group.Offsets, InUnits), ", ");
    Text += Group.Gaps ? ", with gaps" : "";
    Text += Group.Borders ? ", away from the borders" : "";
    row(OS, Depths.size() == 1 ? "accesses" : "", Text);
    if (!Group.Rows.empty())
      writeGrid(OS, Group, 2 * Depths.back());
  }
}

static std::string percent(double Share) {
  return formatv("{0:F1}%", 100 * Share);
}

static std::string placeOf(const Loop &L) {
  return L.Where.File.empty() ? ""
                              : formatv("{0}:{1}:{2}: ", L.Where.File,
                                        L.Where.Line, L.Where.Column)
                                    .str();
}

static void writeLoop(raw_ostream &OS, const Loop &L, StringRef SourceLine,
                      StringRef Measure) {
  OS << printable(placeOf(L)) << L.outcome() << ", in " << printable(L.Function)
     << '\n';
  if (!L.Crate.empty())
    row(OS, "crate", L.Crate);
  if (!SourceLine.empty())
    row(OS, "loop", SourceLine);
  if (!Measure.empty())
    row(OS, "share",
        (L.ShareIsOfFunction ? "at most " : "") + percent(L.Share) +
            " of the " + Measure +
            (L.ShareIsOfFunction ? ", which is its function's"
             : L.HasInner        ? ", outside its inner loops"
                                 : ""));
  if (L.ChangedWith)
    row(OS, "nest",
        "Froe changed the loop around it, at line " + Twine(L.ChangedWith));
  for (const Change &Made : L.Changes)
    writeChange(OS, Made, L.Where.File);
  for (const Refusal &Why : L.Refusals) {
    row(OS, "kept", Why.Message);
    if (!Why.Advice.empty())
      row(OS, "advice", Why.Advice);
  }
  // The vectorizer's words are about IR, and only stand in for better ones.
  if (L.Vectorized || !L.Obstacles.empty())
    row(OS, "vectorized",
        Twine(L.Vectorized.value_or(false) ? "yes" : "no") +
            (L.VectorizerSays.empty() || !L.Obstacles.empty()
                 ? ""
                 : ": " + L.VectorizerSays));
  for (const Obstacle &Own : L.Obstacles)
    row(OS, "obstacle",
        Own.Kind + ": " + Own.Message +
            (Own.Where.Line && Own.Where.File == L.Where.File &&
                     Own.Message.find(" at line ") == std::string::npos
                 ? " (line " + itostr(Own.Where.Line) + ")"
                 : ""));
  writeAccesses(OS, L.Accesses);
  OS << '\n';
}

static void writeOthers(raw_ostream &OS, const Report &R) {
  if (R.Others.empty())
    return;
  OS << "Changes outside these loops:\n";
  for (const Loop &Other : make_second_range(R.Others)) {
    Change All;
    for (const Change &Made : Other.Changes)
      append_range(All.Removed, Made.Removed);
    OS << "  "
       << printable(placeOf(Other) + "in " + Other.Function + ", " +
                    (All.Removed.empty() && !Other.Changes.empty()
                         ? Other.Changes.front().Message
                         : "removed " + summarize(All, "")))
       << '\n';
  }
  OS << '\n';
}

static void writeHotspots(raw_ostream &OS, const Report &R, size_t Top) {
  if (R.Hotspots.empty())
    return;
  OS << "The " << printable(R.Measure) << " outside the report's loops:\n";
  for (const Hotspot &Own :
       ArrayRef(R.Hotspots).take_front(Top ? Top : SIZE_MAX))
    OS << right_justify(percent(Own.Share), 8) << "  "
       << printable(Own.Function +
                    (Own.Object.empty()
                         ? ""
                         : " (" + sys::path::filename(Own.Object).str() + ")"))
       << '\n';
  OS << '\n';
}

void froe::report::writeText(const Report &R, size_t Top, raw_ostream &OS) {
  // More than this is too long to read without a profile.
  constexpr size_t ManyLoops = 30;
  std::map<std::string, SmallVector<StringRef>> Lines;
  for (const auto &[File, Text] : R.Sources)
    StringRef(Text).split(Lines[File], '\n');

  std::multimap<double, const Loop *, std::greater<>> Ranked;
  size_t Changed = 0, Shown = 0;
  for (const Loop &L : make_second_range(R.Loops)) {
    Ranked.insert({L.Share, &L});
    Changed += !L.Changes.empty();
  }
  bool IsCut = !R.Measure.empty() && Top;
  for (auto [Share, L] : Ranked) {
    if (IsCut && (Shown == Top || !Share))
      break;
    ArrayRef<StringRef> Source = Lines[L->Where.File];
    bool Known = L->Where.Line > 0 && L->Where.Line <= std::ssize(Source);
    writeLoop(OS, *L, Known ? Source[L->Where.Line - 1].trim() : "", R.Measure);
    ++Shown;
  }
  writeHotspots(OS, R, Top);
  if (!IsCut)
    writeOthers(OS, R);
  OS << "Froe changed " << Changed << " of " << R.Loops.size()
     << (R.Loops.size() == 1 ? " loop.\n" : " loops.\n");
  if (Shown < R.Loops.size())
    OS << "The hottest " << (Shown == 1 ? "is" : utostr(Shown) + " are")
       << " shown; for the rest, add --all or --top=N.\n";
  else if (R.Measure.empty() && Shown > ManyLoops)
    OS << "To see those that matter, add --profile=perf.data, --file=NAME or "
          "--function=NAME.\n";
}
