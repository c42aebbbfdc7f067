//===- RemarkFiles.h - Remark files for a host that writes none -*- C++ -*-===//
//
// With several codegen units, rustc optimizes loops in a stage whose remarks it
// throws away. With -froe-remarks=FOLDER, Froe writes its own and the
// vectorizer's there, in one file for each module.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SUPPORT_REMARKFILES_H
#define FROE_SUPPORT_REMARKFILES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace froe {

/// To be called before any pass that remarks has been registered.
void registerRemarkFiles(llvm::PassBuilder &PB);

/// The folder, or "". Defined with the other options.
llvm::StringRef remarkFolder();

} // namespace froe

#endif // FROE_SUPPORT_REMARKFILES_H
