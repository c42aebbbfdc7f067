//===- Records.h - From a compilation's remarks to a report -----*- C++ -*-===//

#ifndef FROE_REPORT_RECORDS_H
#define FROE_REPORT_RECORDS_H

#include "Report/Report.h"

#include "llvm/Remarks/Remark.h"

namespace froe::report {

class RecordReader {
public:
  /// Sources are looked for from \p Folders, which are absolute.
  explicit RecordReader(llvm::ArrayRef<std::string> Folders)
      : Folders(Folders) {}
  void add(const llvm::remarks::Remark &R);
  Report finish();

private:
  /// All that was said of one position, whose file is as it was recorded.
  struct Entry : Loop {
    /// Whether Froe has said that a loop starts here, and from which folder.
    bool IsLoop = false;
    std::string Folder = {};
    /// The loops around it, from the nearest.
    std::vector<Position> Around = {};
    /// What Froe's own vector code does for it, or "".
    std::string Vectors = {};
    /// Those of a copy that holds another loop.
    std::vector<Obstacle> OuterObstacles = {};
    double Work = 0;
  };
  using Entries = std::map<Position, Entry>;

  void addLoop(const llvm::remarks::Remark &R, Entry &E);
  static void adoptStrays(Entries &Function);
  static void inherit(Entries &Function);
  std::string findSource(const std::string &Recorded,
                         const std::string &Folder);
  void store(Entry E, Report::Entries &Into);

  llvm::ArrayRef<std::string> Folders;
  /// By the function's symbol.
  std::map<std::string, Entries> InLoops, Outside;
  /// From a recorded path and its folder to the path on this machine.
  std::map<std::pair<std::string, std::string>, std::string> Paths;
  Report Result;
};

} // namespace froe::report

#endif // FROE_REPORT_RECORDS_H
