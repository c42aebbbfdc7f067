//===- Tree.h - Optimizing a folder -----------------------------*- C++ -*-===//

#ifndef FROE_OPT_TREE_H
#define FROE_OPT_TREE_H

#include "opt/Job.h"

namespace froe::opt {

/// Runs \p Folders on each module below its input folder, into the same place
/// below its output folder, and prints a summary. Zero \p Threads means all
/// cores. Returns whether every folder was read and every module succeeded.
bool runTree(const Job &Folders, unsigned Threads, Optimizer Optimize);

} // namespace froe::opt

#endif // FROE_OPT_TREE_H
