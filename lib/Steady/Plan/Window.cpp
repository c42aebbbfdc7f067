//===- Window.cpp - The one shape of all tests ----------------------------===//

#include "Steady/Plan/Window.h"

using namespace llvm;
using namespace froe;

Window Window::of(const Polynomial &Subject, ConstantRange Allowed) {
  unsigned Width = Allowed.getBitWidth();
  Polynomial Moving = Subject.wrapped(Width);
  Allowed = Allowed.subtract(APInt(64, Moving.offset()).trunc(Width));
  Moving = Moving.withoutOffset();
  if (!Moving.isConstant() && Moving.terms().front().Scale < 0)
    return {(Moving * -1).wrapped(Width),
            ConstantRange(APInt(Width, 0)).sub(Allowed)};
  return {Moving, Allowed};
}

bool Window::absorb(const Window &Other, uint64_t MaxLoss) {
  if (Subject != Other.Subject || Closing != Other.Closing ||
      Allowed.getBitWidth() != Other.Allowed.getBitWidth())
    return false;
  ConstantRange Mine = Allowed.inverse(), Theirs = Other.Allowed.inverse();
  ConstantRange Refused = Mine.unionWith(Theirs);
  if (!Mine.exactUnionWith(Theirs)) {
    // One range that refuses both also refuses what lies between them.
    auto SizeOf = [](const ConstantRange &R) {
      return R.getUpper() - R.getLower();
    };
    if ((SizeOf(Refused) - SizeOf(Mine) - SizeOf(Theirs)).ugt(MaxLoss))
      return false;
  }
  Allowed = Refused.inverse();
  Transient |= Other.Transient;
  return true;
}
