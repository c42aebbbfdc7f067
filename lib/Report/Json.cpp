//===- Json.cpp - The stored form of a report -----------------------------===//
//
// Stored reports must keep opening. A field may be added, and must then be
// optional when read; any other change needs a new version, read beside this.
//
//===----------------------------------------------------------------------===//

#include "Report/JsonDepth.h"
#include "Report/Report.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

static constexpr StringLiteral FormatName = "froe-report";
static constexpr int64_t FormatVersion = 1;

namespace froe::report {

// Each type lists its fields once, for reading and for writing. Those that came
// after the first release are marked, and are left out where they say nothing.
static constexpr bool Added = true;

static void fields(Position &P, auto Field) {
  Field("file", P.File);
  Field("line", P.Line);
  Field("column", P.Column);
}

static void fields(Removal &R, auto Field) {
  Field("what", R.What);
  fields(R.Where, Field);
}

static void fields(Change &C, auto Field) {
  Field("kind", C.Kind);
  Field("message", C.Message);
  Field("removed", C.Removed);
  Field("conditions", C.Conditions);
  Field("head", C.Head);
  Field("tail", C.Tail);
  Field("sizeBefore", C.SizeBefore);
  Field("sizeAdded", C.SizeAdded);
}

static void fields(Refusal &R, auto Field) {
  Field("reason", R.Reason);
  Field("message", R.Message);
  Field("advice", R.Advice);
}

static void fields(Obstacle &O, auto Field) {
  Field("kind", O.Kind);
  Field("message", O.Message);
  fields(O.Where, Field);
}

static void fields(Row &R, auto Field) {
  Field("row", R.Number);
  Field("offsets", R.Offsets);
}

static void fields(Hotspot &H, auto Field) {
  Field("function", H.Function);
  Field("object", H.Object);
  Field("share", H.Share);
}

static void fields(Access &A, auto Field) {
  Field("text", A.Text);
  Field("parent", A.Parent);
  Field("level", A.Level);
  Field("pattern", A.Pattern);
  Field("kind", A.Kind);
  Field("conditional", A.Conditional);
  Field("elementSize", A.ElementSize);
  Field("offsets", A.Offsets);
  Field("gaps", A.Gaps);
  Field("borders", A.Borders, Added);
  Field("rows", A.Rows, Added);
}

static void fields(Loop &L, auto Field) {
  fields(L.Where, Field);
  Field("function", L.Function);
  Field("changes", L.Changes);
  Field("refusals", L.Refusals);
  Field("accesses", L.Accesses);
  Field("vectorized", L.Vectorized);
  Field("vectorizerSays", L.VectorizerSays);
  Field("symbol", L.Symbol, Added);
  Field("crate", L.Crate, Added);
  Field("firstLine", L.FirstLine, Added);
  Field("lastLine", L.LastLine, Added);
  Field("hasInner", L.HasInner, Added);
  Field("changedWith", L.ChangedWith, Added);
  Field("obstacles", L.Obstacles, Added);
  Field("share", L.Share, Added);
  Field("shareIsOfFunction", L.ShareIsOfFunction, Added);
}

template <typename T>
concept Stored = is_one_of<T, Removal, Change, Refusal, Obstacle, Row, Hotspot,
                           Access, Loop>::value;

template <Stored T> json::Value toJSON(T Item) {
  json::Object Object;
  fields(Item, [&]<typename F>(StringLiteral Key, const F &Field,
                               bool IsAdded = false) {
    if (json::Value Value = Field; !IsAdded || Value != json::Value(F()))
      Object[Key] = std::move(Value);
  });
  return Object;
}

template <Stored T>
bool fromJSON(const json::Value &Value, T &Item, json::Path Where) {
  json::ObjectMapper Object(Value, Where);
  bool Valid = bool(Object);
  fields(Item, [&](StringLiteral Key, auto &Field, bool IsAdded = false) {
    Valid = Valid &&
            (IsAdded ? Object.mapOptional(Key, Field) : Object.map(Key, Field));
  });
  return Valid;
}

void writeJson(const Report &R, raw_ostream &OS) {
  json::OStream Out(OS, /*IndentSize=*/1);
  Out.object([&] {
    Out.attribute("format", FormatName);
    Out.attribute("version", FormatVersion);
    Out.attributeArray("loops", [&] {
      for (const Loop &L : make_second_range(R.Loops))
        Out.value(toJSON(L));
    });
    if (!R.Others.empty())
      Out.attributeArray("others", [&] {
        for (const Loop &L : make_second_range(R.Others))
          Out.value(toJSON(L));
      });
    if (!R.Measure.empty()) {
      Out.attribute("measure", R.Measure);
      Out.attribute("hotspots", R.Hotspots);
    }
    Out.attributeObject("sources", [&] {
      for (const auto &[File, Text] : R.Sources)
        Out.attribute(File, Text);
    });
  });
  OS << '\n';
}

Error checkJsonDepth(StringRef Text) {
  constexpr int MaxDepth = 1000;
  int Depth = 0;
  bool InString = false;
  // A stray closing bracket is the parser's to report, and it stops there.
  for (size_t At = 0; At < Text.size() && Depth >= 0; ++At) {
    char C = Text[At];
    if (C == '"')
      InString = !InString;
    else if (InString)
      At += C == '\\';
    else if (C == ']' || C == '}')
      --Depth;
    else if ((C == '[' || C == '{') && ++Depth > MaxDepth)
      return createStringError(
          "line %zu: the JSON is nested deeper than the limit of %d",
          Text.take_front(At).count('\n') + 1, MaxDepth);
  }
  return Error::success();
}

static Expected<Report> parseReport(StringRef Text) {
  if (Error E = checkJsonDepth(Text))
    return E;
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return Value.takeError();
  const json::Object *Top = Value->getAsObject();
  if (!Top || Top->getString("format") != FormatName)
    return createStringError("not a report that Froe wrote; to report on a "
                             "compile_commands.json, use -p");
  if (Top->getInteger("version") != FormatVersion)
    return createStringError(
        formatv("this Froe reads version {0} of the report format, and the "
                "file is of another; use a newer Froe",
                FormatVersion));

  Report R;
  std::vector<Loop> Loops, Others;
  json::Path::Root Root("report");
  json::ObjectMapper Object(*Value, Root);
  if (!Object.map("loops", Loops) || !Object.map("sources", R.Sources) ||
      !Object.mapOptional("others", Others) ||
      !Object.mapOptional("measure", R.Measure) ||
      !Object.mapOptional("hotspots", R.Hotspots))
    return Root.getError();
  for (const Loop &L : Others)
    R.Others.try_emplace({L.Where, L.Function}, L);
  for (const Loop &L : Loops) {
    for (auto [Index, Group] : enumerate(L.Accesses))
      if (Group.Parent < -1 || Group.Parent >= int64_t(Index))
        return createStringError("the parent of access '" + Group.Text +
                                 "' is not an earlier access");
    R.Loops.try_emplace({L.Where, L.Function}, L);
  }
  return R;
}

Expected<Report> readJson(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Expected<Report> R = parseReport(*Text);
  if (!R)
    return createFileError(Path, R.takeError());
  return R;
}

} // namespace froe::report
