//===- Request.h - The command line of froe opt -----------------*- C++ -*-===//

#ifndef FROE_OPT_REQUEST_H
#define FROE_OPT_REQUEST_H

#include "opt/Job.h"

#include "llvm/ADT/ArrayRef.h"

namespace froe::opt {

struct Request {
  Job Work;
  /// For a folder. Zero means all cores.
  unsigned Threads;
};

/// Whether \p Args can be parsed without the options of LLVM and of the passes.
bool hasOnlyOwnOptions(llvm::ArrayRef<const char *> Args);

/// Prints what is wrong with \p Args, if anything is.
std::optional<Request> parseRequest(llvm::ArrayRef<const char *> Args);

} // namespace froe::opt

#endif // FROE_OPT_REQUEST_H
