//===- Native.h - Runs test functions as machine code -----------*- C++ -*-===//

#ifndef FROE_TEST_EXHAUSTIVE_NATIVE_H
#define FROE_TEST_EXHAUSTIVE_NATIVE_H

#include "Run.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
namespace orc {
class LLJIT;
} // namespace orc
} // namespace llvm

namespace froe::test {

class NativeModule {
public:
  using Entry = void (*)(uint64_t, uint64_t, uint64_t, uint64_t);

  /// Compiles a copy of \p M with the ORC JIT.
  explicit NativeModule(const llvm::Module &M);
  ~NativeModule();
  Entry lookup(const std::string &Name);

private:
  std::unique_ptr<llvm::orc::LLJIT> Jit;
};

/// A fault, a trap or a hang ends the run as Undefined.
void runNatively(NativeModule::Entry Function, const Input &In, Outcome &Out);

} // namespace froe::test

#endif // FROE_TEST_EXHAUSTIVE_NATIVE_H
