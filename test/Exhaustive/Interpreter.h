//===- Interpreter.h - Runs test functions by LLVM's own rules --*- C++ -*-===//
//
// Machine code cannot show a branch on poison, a flag that is not justified, or
// a load of a byte that happens to be there. This tracks all three, for
// integers, floats, pointers into the arena, and each lane of a fixed vector.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TEST_EXHAUSTIVE_INTERPRETER_H
#define FROE_TEST_EXHAUSTIVE_INTERPRETER_H

#include "Run.h"

#include <memory>

namespace llvm {
class Function;
} // namespace llvm

namespace froe::test {

class Interpreter {
public:
  explicit Interpreter(const llvm::Function &F);
  ~Interpreter();
  Outcome run(const Input &In);

private:
  class Machine;
  std::unique_ptr<Machine> Own;
};

} // namespace froe::test

#endif // FROE_TEST_EXHAUSTIVE_INTERPRETER_H
