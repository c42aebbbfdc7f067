//===- CompareFunctions.h - The functions that gained and lost --*- C++ -*-===//

#ifndef FROE_TOOLS_COMPAREFUNCTIONS_H
#define FROE_TOOLS_COMPAREFUNCTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>
#include <string>

namespace froe {

/// The time in each function over several runs. Side 0 is stock, 1 is Froe.
class FunctionTimes {
public:
  /// Runs \p Command under perf, with its files in \p Folder.
  llvm::Error record(unsigned Side, const std::string &Command,
                     const std::string &Folder);
  void print(llvm::raw_ostream &OS) const;

private:
  struct Function {
    std::string Symbol;
    /// For each side and run. A run that never met it may be missing.
    std::vector<double> Seconds[2];
    /// The programs and libraries that hold it.
    std::set<std::string> Objects[2];
  };
  /// By the name without a hash, which differs between two builds in Rust.
  std::map<std::string, Function> Functions;
  unsigned Runs[2] = {};
  double StockSeconds = 0;
};

double median(llvm::ArrayRef<double> Values);

/// "1.25 s", "31.4 ms"
std::string duration(double Seconds);

} // namespace froe

#endif // FROE_TOOLS_COMPAREFUNCTIONS_H
