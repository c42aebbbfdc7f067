//===- Text.cpp - A report for the terminal -------------------------------===//

#include "Report/Report.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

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
  if (Made.Removed.empty())
    row(OS, "changed", Made.Message);
  else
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

static void writeAccesses(raw_ostream &OS, ArrayRef<Access> Groups) {
  std::vector<size_t> Depths;
  for (const Access &Group : Groups) {
    Depths.push_back(Group.Parent < 0 ? 0 : Depths[Group.Parent] + 1);
    std::string Text = std::string(2 * Depths.back(), ' ') + Group.Text + ": ";
    Text += Group.Conditional ? "conditional " : "";
    Text += Group.Pattern + " ";
    Text += Group.Kind == "both" ? "load and store" : Group.Kind;
    if (Group.Offsets.size() > 1)
      Text += formatv(", at byte offsets {0}",
                      make_range(Group.Offsets.begin(), Group.Offsets.end()));
    Text += Group.Gaps ? ", with gaps" : "";
    row(OS, Depths.size() == 1 ? "accesses" : "", Text);
  }
}

static void writeLoop(raw_ostream &OS, const Loop &L, StringRef SourceLine) {
  if (!L.Where.File.empty())
    OS << printable(L.Where.File) << ':' << L.Where.Line << ':'
       << L.Where.Column << ": ";
  OS << (L.Changes.empty() ? "left alone" : "changed") << ", in "
     << printable(L.Function) << '\n';
  if (!SourceLine.empty())
    row(OS, "loop", SourceLine);
  for (const Change &Made : L.Changes)
    writeChange(OS, Made, L.Where.File);
  for (const Refusal &Why : L.Refusals) {
    row(OS, "kept", Why.Message);
    if (!Why.Advice.empty())
      row(OS, "advice", Why.Advice);
  }
  if (L.Changes.empty() && L.Refusals.empty())
    row(OS, "kept", "the loop is short, or has nothing that Froe can remove");
  if (L.Vectorized)
    row(OS, "vectorized",
        Twine(*L.Vectorized ? "yes" : "no") +
            (L.VectorizerSays.empty() ? "" : ": ") + L.VectorizerSays);
  writeAccesses(OS, L.Accesses);
  OS << '\n';
}

void froe::report::writeText(const Report &R, raw_ostream &OS) {
  std::map<std::string, SmallVector<StringRef>> Lines;
  for (const auto &[File, Text] : R.Sources)
    StringRef(Text).split(Lines[File], '\n');

  size_t Changed = 0;
  for (const Loop &L : make_second_range(R.Loops)) {
    ArrayRef<StringRef> Source = Lines[L.Where.File];
    bool Known = L.Where.Line > 0 && L.Where.Line <= std::ssize(Source);
    writeLoop(OS, L, Known ? Source[L.Where.Line - 1].trim() : "");
    Changed += !L.Changes.empty();
  }
  OS << "Froe changed " << Changed << " of " << R.Loops.size()
     << (R.Loops.size() == 1 ? " loop.\n" : " loops.\n");
}
