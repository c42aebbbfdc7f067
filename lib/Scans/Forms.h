//===- Forms.h - Values that count along the path ---------------*- C++ -*-===//

#ifndef FROE_SCANS_FORMS_H
#define FROE_SCANS_FORMS_H

#include "Scans/Plan.h"

namespace llvm {
class BinaryOpIntrinsic;
} // namespace llvm

namespace froe::scans {

/// The operation whose wrapped result \p V takes from a `with.overflow`, if so.
llvm::BinaryOpIntrinsic *checkedOperation(llvm::Value *V, unsigned Part = 0);

/// Finds forms on demand, and keeps them in a plan. The forms of the header's
/// phis are the caller's to enter.
class FormFinder {
public:
  explicit FormFinder(Plan &P) : P(P) {}

  std::optional<Form> formOf(llvm::Value *V);
  /// Looks again at values that had no form, since some phi has got one.
  void retry() { Formless.clear(); }

  /// Under which limits an extension of a form is a form.
  llvm::SmallVector<Limit> NoWraps;

private:
  std::optional<Form> compute(llvm::Instruction &I);
  std::optional<Form> ofArithmetic(llvm::Instruction &I);
  std::optional<Form> ofAddress(llvm::GetElementPtrInst &Address);
  std::optional<Form> ofCast(llvm::CastInst &Cast);
  std::optional<Form> ofInvariant(llvm::Instruction &I);

  Plan &P;
  llvm::DenseSet<llvm::Value *> Formless;
};

/// A form that says nothing of \p V but its step.
Form opaqueForm(const llvm::Value *V, int64_t Step);

/// Whether a value of type \p Ty may have a form with the step \p Step.
bool isCountable(const llvm::Type *Ty, int64_t Step);

} // namespace froe::scans

#endif // FROE_SCANS_FORMS_H
