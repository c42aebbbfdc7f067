//===- Installation.h - Froe's own files, and its options -------*- C++ -*-===//

#ifndef FROE_TOOLCHAIN_INSTALLATION_H
#define FROE_TOOLCHAIN_INSTALLATION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace froe {

/// The build folder or installed tree that the running program is in. The two
/// have one layout, and either may have been moved.
class Installation {
public:
  static llvm::Expected<Installation> locate();

  std::string plugin() const { return Root + "/lib/libFroe.so"; }
  std::string rustcWrapper() const { return Root + "/libexec/froe/rustc"; }
  std::string rustcHook() const {
    return Root + "/libexec/froe/libFroeRustcHook.so";
  }
  std::string program(llvm::StringRef Name) const {
    return Root + "/bin/" + Name.str();
  }

  /// A digest of the plugin, FROE_OPTIONS and the skip list, for caches that
  /// see none of them.
  llvm::Expected<std::string> cacheKey() const;

private:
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
