//===- Html.cpp - A report as one self-contained page ---------------------===//
//
// The page is Page.html with the report's JSON inside it. Its script makes
// text nodes of that data, so nothing from a source file becomes markup.
//
//===----------------------------------------------------------------------===//

#include "Report/Report.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

static constexpr char Page[] =
#include "Page.inc"
    ;

void froe::report::writeHtml(const Report &R, raw_ostream &OS) {
  std::string Data;
  raw_string_ostream DataStream(Data);
  writeJson(R, DataStream);
  auto [Before, After] = StringRef(Page).split("REPORT_DATA");
  // Only a '<' can end a script element, or start a comment inside it.
  OS << Before << join(split(Data, '<'), "\\u003c") << After;
}
