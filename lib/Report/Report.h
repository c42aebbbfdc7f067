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
};

/// One source loop in one function; inlining can put it in several.
struct Loop {
  Position Where;
  std::string Function;
  std::vector<Change> Changes;
  std::vector<Refusal> Refusals;
  std::vector<Access> Accesses;
  /// Unset if the vectorizer did not look at it, as with an outer loop.
  std::optional<bool> Vectorized;
  std::string VectorizerSays;
};

struct Report {
  std::map<std::pair<Position, std::string>, Loop> Loops;
  /// The text of each file, as valid UTF-8 with "\n" between lines.
  std::map<std::string, std::string> Sources;

  /// Adds what \p Other knows and this report does not.
  void merge(const Report &Other);
};

/// Whether \p Path is named as compilers name their remark files.
bool isRecordName(llvm::StringRef Path);

/// Reads a remark file, or all those in a folder. Sources are looked for from
/// \p Directories, which are absolute, and then from where the file is.
llvm::Expected<Report> readRecords(llvm::StringRef Path,
                                   llvm::ArrayRef<std::string> Directories);
llvm::Expected<Report> readJson(llvm::StringRef Path);

void writeText(const Report &R, llvm::raw_ostream &OS);
void writeJson(const Report &R, llvm::raw_ostream &OS);
void writeHtml(const Report &R, llvm::raw_ostream &OS);

/// The contents of a file, without the byte order mark that editors may add.
llvm::Expected<std::string> readText(llvm::StringRef Path);

} // namespace froe::report

#endif // FROE_REPORT_REPORT_H
