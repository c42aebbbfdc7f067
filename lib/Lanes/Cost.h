//===- Cost.h - Which groups pay, and how much ------------------*- C++ -*-===//

#ifndef FROE_LANES_COST_H
#define FROE_LANES_COST_H

#include "Lanes/Model.h"
#include "Lanes/Plan.h"

namespace froe::lanes {

/// Gives \p P the mode and widths that are fastest. Returns false if none pays;
/// with \p IsEager, only if none is possible.
bool chooseGroups(Plan &P, const Analyses &A, bool IsEager);

/// Makes \p Rows a jam of the loop around that of \p Inner, if several rows can
/// then share their loads. Returns the share of Inner's time that is left.
std::optional<double> chooseBlocking(Plan &Rows, const Plan &Inner,
                                     const Analyses &A);

} // namespace froe::lanes

#endif // FROE_LANES_COST_H
