//===- SkipList.h - Code that the user has opted out ------------*- C++ -*-===//
//
// The file of -froe-skip, in LLVM's special-case list format:
//
//     fun:Image::blur
//     src:vendor/*
//     crate:miniz_oxide
//
// A pattern matches a whole name or path, or its end after a `::` or a `/`.
// A line that could never match is an error, since nothing else would show it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SUPPORT_SKIPLIST_H
#define FROE_SUPPORT_SKIPLIST_H

#include "llvm/Support/SpecialCaseList.h"

namespace froe {

class SkipList {
public:
  static llvm::Expected<SkipList> read(llvm::StringRef Path);

  /// The line that skips the function \p Symbol.
  static std::string lineFor(llvm::StringRef Symbol);

  bool hasFunction(llvm::StringRef Symbol) const;
  bool hasSource(llvm::StringRef Path) const;
  /// Whether it has a `src:` line, which needs source positions to match.
  bool namesSources() const;

  /// An absolute path.
  const std::string &path() const { return Path; }
  /// Changes whenever the list does.
  std::string digest() const;

private:
  bool hasEnd(llvm::StringRef Kind, llvm::StringRef Name,
              llvm::StringRef Separator) const;

  std::string Path, Text;
  std::unique_ptr<llvm::SpecialCaseList> Patterns;
};

/// The list that -froe-skip names, or null. Defined with the other options.
const SkipList *skipList();

} // namespace froe

#endif // FROE_SUPPORT_SKIPLIST_H
