//===- Extremum.h - A cell that records a minimum or maximum ----*- C++ -*-===//
//
//     for (i = 0; i < n; i++) if (x[i] < s->least) s->least = x[i];
//
// The cell must not be written unless the loop writes it, and a flag that says
// so would keep the loop scalar. But each store makes the record strictly
// better, so the loop has written the cell exactly if the record has changed.
// The steady loop computes a plain `min`, and compares it with its first value.
//
// Refused: `<=`, which may store what is there already; floats; and a cell with
// any other store.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_EXTREMUM_H
#define FROE_STEADY_SOLVE_EXTREMUM_H

#include "Steady/Solve/Walk.h"

namespace froe {

std::optional<Extremum> findExtremum(const Cell &C, const Plan &P,
                                     const llvm::Loop &L);

/// Finds a minimum and a maximum of which one is tested only if the other does
/// not change, and requires them to be in order. Then neither needs the other.
void pairExtrema(Walk &W);

} // namespace froe

#endif // FROE_STEADY_SOLVE_EXTREMUM_H
