//===- LowerGep.h - Address arithmetic without getelementptr ----*- C++ -*-===//

#ifndef FROE_LOWER_LOWERGEP_H
#define FROE_LOWER_LOWERGEP_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace froe {

/// Teaches \p PB the pass froe-lower-gep, and runs it last in every pipeline
/// if the option of the same name is set.
void registerLowerGep(llvm::PassBuilder &PB);

} // namespace froe

#endif // FROE_LOWER_LOWERGEP_H
