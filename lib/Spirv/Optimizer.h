//===- Optimizer.h - Optimizing a SPIR-V binary -----------------*- C++ -*-===//

#ifndef FROE_SPIRV_OPTIMIZER_H
#define FROE_SPIRV_OPTIMIZER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace froe::spirv {

struct Settings {
  /// Names of passes, separated by commas; empty for the default pipeline.
  std::string Passes;
  /// Without validation, the input must be known to be valid.
  bool Validate = true;
};

struct Traffic {
  uint64_t Loads = 0, Stores = 0;
};

struct Optimized {
  /// In the byte order of the input.
  std::string Binary;
  Traffic Before, After;
  std::vector<std::string> Warnings;
};

/// Whether \p Bytes start with SPIR-V's magic number, in either byte order.
bool hasMagicNumber(llvm::StringRef Bytes);

/// May be called from several threads at once.
llvm::Expected<Optimized> optimize(llvm::StringRef Binary, const Settings &S);

} // namespace froe::spirv

#endif // FROE_SPIRV_OPTIMIZER_H
