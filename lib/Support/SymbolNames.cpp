//===- SymbolNames.cpp - Functions' names as people write them ------------===//

#include "Support/SymbolNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

static StringRef withoutCopySuffix(StringRef Symbol) {
  for (StringRef Suffix : {".llvm.", ".specialized.", ".cold", ".__uniq.",
                           ".part.", ".isra.", ".constprop."})
    Symbol = Symbol.substr(0, Symbol.find(Suffix));
  auto [Name, Number] = Symbol.rsplit('.');
  return !Number.empty() && all_of(Number, isDigit) ? Name : Symbol;
}

/// Rust's older scheme is C++'s, with a last part of "h" and 16 digits.
static bool isLegacyRust(StringRef Symbol) {
  return Symbol.consume_front("_ZN") && Symbol.consume_back("E") &&
         Symbol.size() > 19 && Symbol.take_back(19).starts_with("17h") &&
         all_of(Symbol.take_back(16), isHexDigit);
}

/// `_$LT$a..B$u20$as$u20$c..D$GT$` is `<a::B as c::D>`.
static std::string unescapeRust(StringRef Text) {
  static constexpr std::pair<StringRef, StringRef> Escapes[] = {
      {"::_$LT$", "::<"}, {"::_$u7b$", "::{"}, {"..", "::"},  {"$LT$", "<"},
      {"$GT$", ">"},      {"$RF$", "&"},       {"$BP$", "*"}, {"$LP$", "("},
      {"$RP$", ")"},      {"$C$", ","}};
  std::string Plain;
  if (Text.starts_with("_$"))
    Text = Text.drop_front();
  while (!Text.empty()) {
    auto *Known = find_if(Escapes, [&](const auto &Escape) {
      return Text.starts_with(Escape.first);
    });
    uint8_t Code = 0;
    if (Known != std::end(Escapes)) {
      Plain += Known->second;
      Text = Text.drop_front(Known->first.size());
    } else if (Text.starts_with("$u") && Text.substr(4, 1) == "$" &&
               !Text.substr(2, 2).getAsInteger(16, Code)) {
      Plain += char(Code);
      Text = Text.drop_front(5);
    } else {
      Plain += Text.front();
      Text = Text.drop_front();
    }
  }
  return Plain;
}

/// flang puts a capital before each part: `_QMgridPsmooth`.
static std::string demangleFortran(StringRef Symbol) {
  SmallVector<StringRef> Parts;
  SplitString(Symbol.drop_front(2), Parts, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return join(Parts, "::");
}

std::string froe::readableName(StringRef Symbol) {
  Symbol = withoutCopySuffix(Symbol);
  if (Symbol.starts_with("_Q") && Symbol.size() > 3 && isUpper(Symbol[2]))
    return demangleFortran(Symbol);
  std::string Name = demangle(Symbol);
  if (isLegacyRust(Symbol) && Name != Symbol)
    return unescapeRust(StringRef(Name).drop_back(19));
  return Name;
}

/// Removes the brackets that \p Text starts with, and returns what they hold.
static StringRef takeBracketed(StringRef &Text) {
  size_t End = 0;
  for (int Depth = 0; End < Text.size(); ++End) {
    Depth += (Text[End] == '<') - (Text[End] == '>' && Text[End - 1] != '-');
    if (!Depth)
      break;
  }
  StringRef Inside = Text.slice(1, End);
  Text = Text.substr(End + 1);
  return Inside;
}

static std::string withoutArguments(StringRef Name) {
  std::string Plain;
  while (!Name.empty() && !Name.starts_with("operator<")) {
    if (Name.starts_with("::<"))
      Name = Name.drop_front(2);
    if (Name.front() == '<') {
      takeBracketed(Name);
      continue;
    }
    Plain += Name.front();
    Name = Name.drop_front();
  }
  return Plain + Name.str();
}

/// `<a::Grid<T> as b::Blur>` belongs to `a::Grid`, and `<[u8] as b::Blur>` to
/// `b::Blur`, which is the only one of the two that a programmer can own.
static std::string ownerOf(StringRef Implementation) {
  std::string Both = withoutArguments(Implementation);
  auto [Type, Trait] = StringRef(Both).split(" as ");
  for (StringRef Prefix : {"&", "mut ", "dyn "})
    Type.consume_front(Prefix);
  bool IsOwn = Type.contains("::") && !std::ispunct(uint8_t(Type.front())) &&
               !is_contained({"core", "alloc", "std"}, Type.split("::").first);
  return (IsOwn || Trait.empty() ? Type : Trait).str();
}

std::string froe::plainName(StringRef Symbol) {
  std::string Name = readableName(Symbol);
  std::string Mangled = withoutCopySuffix(Symbol).str();
  ItaniumPartialDemangler Parts;
  if (!isLegacyRust(Mangled) && !Parts.partialDemangle(Mangled.c_str()))
    if (char *Own = Parts.getFunctionName(nullptr, nullptr)) {
      Name = Own;
      free(Own);
    }
  StringRef Rest = Name;
  std::string Owner = Rest.starts_with('<') ? ownerOf(takeBracketed(Rest)) : "";
  return Owner + withoutArguments(Rest);
}

bool froe::isStandardLibrary(StringRef Path) {
  return any_of(ArrayRef<StringRef>{"include/c++/", "library/core/",
                                    "library/alloc/", "library/std/"},
                [&](StringRef Folder) { return Path.contains(Folder); });
}
