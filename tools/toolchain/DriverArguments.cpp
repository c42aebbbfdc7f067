//===- DriverArguments.cpp - A command line as clang reads it -------------===//

#include "toolchain/DriverArguments.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace froe;
using namespace clang::options;

/// The driver looks for a few options in this way before it parses anything.
static std::optional<StringRef> lastValue(ArrayRef<std::string> Words,
                                          StringRef Prefix) {
  for (StringRef Word : reverse(Words))
    if (Word.consume_front(Prefix))
      return Word;
  return std::nullopt;
}

Dialect froe::chosenDialect(ArrayRef<std::string> Words, Dialect Default) {
  std::optional<StringRef> Mode = lastValue(Words, "--driver-mode=");
  if (!Mode)
    return Default;
  return StringSwitch<Dialect>(*Mode)
      .Case("cl", CLOption)
      .Case("dxc", DXCOption)
      .Case("flang", FlangOption)
      .Default(ClangOption);
}

cl::TokenizerCallback froe::responseFileSyntax(ArrayRef<std::string> Words,
                                               Dialect Default) {
  std::optional<StringRef> Quoting = lastValue(Words, "--rsp-quoting=");
  bool Windows = Quoting ? Quoting == "windows"
                         : chosenDialect(Words, Default) == CLOption;
  return Windows ? cl::TokenizeWindowsCommandLine : cl::TokenizeGNUCommandLine;
}

std::vector<DriverArgument> froe::parseArguments(ArrayRef<std::string> Words,
                                                 Dialect Spoken) {
  const opt::OptTable &Table = clang::getDriverOptTable();
  auto Strings = map_to_vector(Words, [](auto &Word) { return Word.c_str(); });
  opt::InputArgList List(Strings.begin(), Strings.end());

  std::vector<DriverArgument> Args;
  bool OnlyInputs = false;
  for (unsigned Next = 0; Next < Words.size();) {
    const std::string &Word = Words[Next];
    if (OnlyInputs || Word == "--") {
      ID Kind = OnlyInputs ? OPT_INPUT : OPT__DASH_DASH;
      Args.push_back({Table.getOption(Kind), {Word}, {Word}});
      OnlyInputs = true;
      ++Next;
      continue;
    }
    ArrayRef<std::string> Rest = Words.drop_front(Next);
    unsigned First = Next;
    std::unique_ptr<opt::Arg> Parsed =
        Table.ParseOneArg(List, Next, opt::Visibility(Spoken));
    // The last option lacks a value.
    if (!Parsed) {
      Args.push_back({Table.getOption(OPT_UNKNOWN), {}, Rest});
      break;
    }
    Args.push_back({Parsed->getOption(),
                    {Parsed->getValues().begin(), Parsed->getValues().end()},
                    Rest.take_front(Next - First)});
  }
  return Args;
}
