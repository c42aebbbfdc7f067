//===- FortranTerms.h - Elements of Fortran's arrays ------------*- C++ -*-===//

#ifndef FROE_REMARKS_FORTRANTERMS_H
#define FROE_REMARKS_FORTRANTERMS_H

#include "Remarks/SourceTerms.h"

namespace froe {

struct ArrayPart {
  std::string Array;
  /// `a(i - 1, j)`, or `size(a, 2)` for a field of its descriptor.
  std::string Text;
};

/// What \p Address is of an array variable, if it is in one. \p Spell describes
/// a factor.
std::optional<ArrayPart>
describeArrayPart(const AddressParts &Address,
                  llvm::function_ref<std::string(const llvm::Value *)> Spell);

} // namespace froe

#endif // FROE_REMARKS_FORTRANTERMS_H
