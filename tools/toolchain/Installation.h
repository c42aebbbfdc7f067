//===- Installation.h - Froe's own files, and its options -------*- C++ -*-===//

#ifndef FROE_TOOLCHAIN_INSTALLATION_H
#define FROE_TOOLCHAIN_INSTALLATION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace froe {

/// Froe for one version of LLVM.
struct Plugin {
  std::string Path;
  unsigned Llvm;

  /// A digest of the plugin, FROE_OPTIONS and the skip list, for caches that
  /// see none of them.
  llvm::Expected<std::string> cacheKey() const;
};

/// The build folder or installed tree that the running program is in. The two
/// have one layout, and either may have been moved.
class Installation {
public:
  static llvm::Expected<Installation> locate();

  /// The plugin for \p Llvm, on which \p Compiler is built. If it is missing,
  /// the error has the command that builds it.
  llvm::Expected<Plugin> plugin(llvm::StringRef Compiler, unsigned Llvm) const;
  std::string rustcWrapper() const { return Root + "/libexec/froe/rustc"; }
  std::string rustcHook() const {
    return Root + "/libexec/froe/libFroeRustcHook.so";
  }
  std::string program(llvm::StringRef Name) const {
    return Root + "/bin/" + Name.str();
  }

private:
  std::string pathOfPlugin(unsigned Llvm) const;

  explicit Installation(llvm::StringRef Root) : Root(Root) {}
  std::string Root;
};

inline bool isFroeOption(llvm::StringRef Word) {
  return Word.starts_with("-froe-");
}

/// Appends \p Words to FROE_OPTIONS, from which the plugin reads them in any
/// program that this one starts, and checks the whole of it.
llvm::Error exportOptions(llvm::ArrayRef<std::string> Words);

} // namespace froe

#endif // FROE_TOOLCHAIN_INSTALLATION_H
