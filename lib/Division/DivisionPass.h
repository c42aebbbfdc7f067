//===- DivisionPass.h - Division by an invariant ----------------*- C++ -*-===//

#ifndef FROE_DIVISION_DIVISIONPASS_H
#define FROE_DIVISION_DIVISIONPASS_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Gives each loop that divides by an invariant a copy that multiplies, and
/// returns whether there were any; if so, no analysis is valid. Loops must be
/// in simplified and LCSSA form. The copies are taken from \p Budget.
bool multiplyForDivisions(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
                          unsigned &Budget);

} // namespace froe

#endif // FROE_DIVISION_DIVISIONPASS_H
