//===- Interruption.h - Cleaning up after Ctrl-C ----------------*- C++ -*-===//

#ifndef FROE_TOOLCHAIN_INTERRUPTION_H
#define FROE_TOOLCHAIN_INTERRUPTION_H

#include <csignal>
#include <map>

namespace froe {

/// While this lives, a signal that asks the program to stop only stops the
/// programs that capture() runs. The program then dies of it when this goes out
/// of scope, so whatever is declared after this is destroyed first.
class DeferredInterruption {
public:
  DeferredInterruption();
  DeferredInterruption(const DeferredInterruption &) = delete;
  ~DeferredInterruption();

  /// The signal that has come, or 0.
  static int pending();
  /// A file that becomes readable with the signal, or -1 if none is deferred.
  static int descriptor();

private:
  std::map<int, struct sigaction> Earlier;
};

} // namespace froe

#endif // FROE_TOOLCHAIN_INTERRUPTION_H
