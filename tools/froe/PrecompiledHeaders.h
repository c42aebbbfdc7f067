//===- PrecompiledHeaders.h - Doing without precompiled headers -*- C++ -*-===//
//
// A build's precompiled header may not be built yet, or be built by another
// compiler or with other flags. So the header's text is included instead.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLS_PRECOMPILEDHEADERS_H
#define FROE_TOOLS_PRECOMPILEDHEADERS_H

#include "Compilations.h"

#include "llvm/ADT/StringMap.h"

namespace froe {

class PrecompiledHeaders {
public:
  /// Returns whether \p Job precompiles a header, and remembers which.
  bool noteIfMadeBy(const Compilation &Job);

  /// Takes forced includes and precompiled headers out of \p Args, which are
  /// those of \p Job, and returns flags that include the headers as text.
  CommandLine includeAsText(const Compilation &Job,
                            std::vector<DriverArgument> &Args) const;

private:
  std::string sourceOf(const std::string &Precompiled) const;
  std::string findHeader(const std::string &Name, const Compilation &Job,
                         llvm::ArrayRef<DriverArgument> Args) const;

  /// From a precompiled header to the file it is made of. Both are absolute.
  llvm::StringMap<std::string> Sources;
};

} // namespace froe

#endif // FROE_TOOLS_PRECOMPILEDHEADERS_H
