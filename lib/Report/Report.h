//===- Report.h - What Froe did to each source loop -------------*- C++ -*-===//
//
// A report is read from LLVM's remark files or from its own JSON, and written
// as text, JSON or HTML. docs/report-format.md describes each field.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_REPORT_REPORT_H
#define FROE_REPORT_REPORT_H

#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace froe::report {

struct Position {
  std::string File;
  int64_t Line = 0;
  int64_t Column = 0;
  auto operator<=>(const Position &) const = default;
};

struct Removal {
  std::string What;
  Position Where;
  bool operator==(const Removal &) const = default;
};

struct Change {
  std::string Kind;
  std::string Message;
  std::vector<Removal> Removed;
  std::vector<std::string> Conditions;
  bool Head = false;
  bool Tail = false;
  int64_t SizeBefore = 0;
  int64_t SizeAdded = 0;
  bool operator==(const Change &) const = default;
};

struct Refusal {
  std::string Reason;
  std::string Message;
  std::string Advice;
  bool operator==(const Refusal &) const = default;
};

/// Something that keeps a loop scalar.
struct Obstacle {
  std::string Kind;
  std::string Message;
  Position Where;
  bool operator==(const Obstacle &) const = default;
};

struct Row {
  int64_t Number = 0;
  std::vector<int64_t> Offsets;
};

/// A group of neighbouring accesses.
struct Access {
  std::string Text;
  /// The index of an earlier group that this one's address comes from, or -1.
  int64_t Parent = -1;
  int64_t Level = 0;
  std::string Pattern;
  std::string Kind;
  bool Conditional = false;
  int64_t ElementSize = 0;
  std::vector<int64_t> Offsets;
  bool Gaps = false;
  /// Whether all this holds only away from the borders.
  bool Borders = false;
  /// Empty unless the neighbours lie in several rows.
  std::vector<Row> Rows;
};

/// One source loop in one function; inlining can put it in several.
struct Loop {
  Position Where;
  std::string Function, Symbol, Crate;
  /// Zero if unknown.
  int64_t FirstLine = 0, LastLine = 0;
  bool HasInner = false;
  /// The line of the nearest loop around it that Froe has changed, or zero.
  int64_t ChangedWith = 0;
  std::vector<Change> Changes;
  std::vector<Refusal> Refusals;
  std::vector<Obstacle> Obstacles;
  std::vector<Access> Accesses;
  /// Unset if the vectorizer did not look at it, as with an outer loop.
  std::optional<bool> Vectorized;
  std::string VectorizerSays;
  /// Its part of the profile, from 0 to 1, without that of its inner loops.
  double Share = 0;
  /// Whether that is the whole function's, for want of lines.
  bool ShareIsOfFunction = false;

  /// "changed", "changed with its nest", "refused" or "nothing to do".
  llvm::StringRef outcome() const;
};

/// What a profile has seen at one place.
struct Sample {
  struct Frame {
    Position Where;
    std::string Symbol;
  };
  double Weight = 0;
  /// The function after inlining, and the file of its machine code.
  std::string Symbol, Object;
  /// From the most deeply inlined.
  std::vector<Frame> Frames = {};
  bool LacksLines = false;
};

/// A function's part of the profile, outside the report's loops.
struct Hotspot {
  std::string Function, Object;
  double Share = 0;
};

struct Report {
  using Entries = std::map<std::pair<Position, std::string>, Loop>;
  Entries Loops;
  /// Changes to code that is in no loop.
  Entries Others;
  /// The text of each file, as valid UTF-8 with "\n" between lines.
  std::map<std::string, std::string> Sources;
  /// What the shares are of: "time", "instructions", or "" without a profile.
  std::string Measure;
  std::vector<Hotspot> Hotspots;
  /// What the compiler said of the profile that it was given. Never stored.
  std::vector<Sample> Work;

  /// Adds what \p Other knows and this report does not.
  void merge(const Report &Other);
  /// Keeps what lies in a matching file and function, and drops the outer loops
  /// of which there is nothing to say. Each pattern is a part of a name.
  void select(llvm::StringRef File, llvm::StringRef Function);
};

void mergeEntries(Report::Entries &Whole, const Report::Entries &Part);

/// Whether \p Path is named as compilers name their remark files.
bool isRecordName(llvm::StringRef Path);

/// Reads a remark file, or all those in a folder. Sources are looked for from
/// \p Directories, which are absolute, and then from where the file is.
llvm::Expected<Report> readRecords(llvm::StringRef Path,
                                   llvm::ArrayRef<std::string> Directories);
llvm::Expected<Report> readJson(llvm::StringRef Path);

/// With a profile, the \p Top hottest loops, or all for zero.
void writeText(const Report &R, size_t Top, llvm::raw_ostream &OS);
void writeJson(const Report &R, llvm::raw_ostream &OS);
void writeHtml(const Report &R, llvm::raw_ostream &OS);

/// \p Bytes as valid UTF-8.
std::string validText(llvm::StringRef Bytes);

/// The contents of a file, without the byte order mark that editors may add.
llvm::Expected<std::string> readText(llvm::StringRef Path);

} // namespace froe::report

#endif // FROE_REPORT_REPORT_H
