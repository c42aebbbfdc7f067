//===- Polynomial.cpp - Integer expressions over symbols ------------------===//

#include "Analysis/Polynomial.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace froe;

static int64_t wrappingAdd(uint64_t A, uint64_t B) { return A + B; }
static int64_t wrappingMul(uint64_t A, uint64_t B) { return A * B; }

Polynomial Polynomial::symbol(SymbolId Id) {
  Polynomial Result;
  Result.Terms.push_back({{Id, 0, 0}, 1});
  return Result;
}

void Polynomial::add(const Term &New) {
  if (!New.Factors[0]) {
    Offset = wrappingAdd(Offset, New.Scale);
    return;
  }
  auto *At = partition_point(
      Terms, [&](const Term &T) { return T.Factors < New.Factors; });
  if (At == Terms.end() || At->Factors != New.Factors)
    At = Terms.insert(At, {New.Factors, 0});
  At->Scale = wrappingAdd(At->Scale, New.Scale);
  if (!At->Scale)
    Terms.erase(At);
}

SymbolId Polynomial::asSymbol() const {
  return !Offset && Terms.size() == 1 && Terms[0].Scale == 1 ? Terms[0].single()
                                                             : 0;
}

static bool hasFactor(const Polynomial::Term &T,
                      function_ref<bool(SymbolId)> Matches) {
  return any_of(T.Factors, [&](SymbolId Id) { return Id && Matches(Id); });
}

bool Polynomial::mentions(function_ref<bool(SymbolId)> Matches) const {
  return any_of(Terms, [&](const Term &T) { return hasFactor(T, Matches); });
}

bool Polynomial::mentions(SymbolId Id) const {
  return mentions([Id](SymbolId Other) { return Other == Id; });
}

Polynomial Polynomial::operator+(const Polynomial &Other) const {
  Polynomial Result = *this;
  Result.Offset = wrappingAdd(Offset, Other.Offset);
  for (const Term &T : Other.Terms)
    Result.add(T);
  return Result;
}

Polynomial Polynomial::operator-(const Polynomial &Other) const {
  return *this + Other * -1;
}

Polynomial Polynomial::operator*(int64_t Scale) const {
  Polynomial Result(wrappingMul(Offset, Scale));
  for (const Term &T : Terms)
    Result.add({T.Factors, wrappingMul(T.Scale, Scale)});
  return Result;
}

std::optional<Polynomial> Polynomial::times(const Polynomial &Other) const {
  constexpr size_t MaxProducts = 256;
  if (Terms.size() * Other.Terms.size() > MaxProducts)
    return std::nullopt;
  Polynomial Result = *this * Other.Offset + Other.withoutOffset() * Offset;
  for (const Term &A : Terms)
    for (const Term &B : Other.Terms) {
      std::array<SymbolId, 6> All;
      std::ranges::merge(A.Factors, B.Factors, All.begin(), std::greater<>());
      if (All[3])
        return std::nullopt;
      Result.add({{All[0], All[1], All[2]}, wrappingMul(A.Scale, B.Scale)});
    }
  return Result;
}

std::optional<Polynomial> Polynomial::dividedBy(int64_t Divisor) const {
  if (Divisor == -1)
    return *this * -1;
  if (!Divisor || Offset % Divisor)
    return std::nullopt;
  Polynomial Result(Offset / Divisor);
  for (const Term &T : Terms) {
    if (T.Scale % Divisor)
      return std::nullopt;
    Result.add({T.Factors, T.Scale / Divisor});
  }
  return Result;
}

Polynomial Polynomial::withoutOffset() const {
  Polynomial Result = *this;
  Result.Offset = 0;
  return Result;
}

Polynomial Polynomial::without(function_ref<bool(SymbolId)> Matches) const {
  Polynomial Result = *this;
  erase_if(Result.Terms, [&](const Term &T) { return hasFactor(T, Matches); });
  return Result;
}

Polynomial Polynomial::coefficient(SymbolId Id) const {
  Polynomial Result;
  for (Term T : Terms)
    if (auto *At = find(T.Factors, Id); At != T.Factors.end()) {
      std::shift_left(At, T.Factors.end(), 1);
      T.Factors.back() = 0;
      Result.add(T);
    }
  return Result;
}

Polynomial Polynomial::substitute(SymbolId Id, const Polynomial &Value) const {
  if (!mentions(Id))
    return *this;
  std::optional<Polynomial> Replaced =
      coefficient(Id).substitute(Id, Value).times(Value);
  if (!Replaced)
    return *this;
  return *Replaced + without([Id](SymbolId Other) { return Other == Id; });
}

Polynomial Polynomial::wrapped(unsigned Width) const {
  if (Width == 64)
    return *this;
  Polynomial Result(SignExtend64(Offset, Width));
  // One bit cannot hold +1, but a lone symbol must stay recognizable.
  for (const Term &T : Terms)
    Result.add(
        {T.Factors, Width == 1 ? T.Scale & 1 : SignExtend64(T.Scale, Width)});
  return Result;
}

std::string
Polynomial::toString(function_ref<std::string(SymbolId)> NameOf) const {
  SmallVector<std::string> Parts;
  for (const Term &T : Terms) {
    SmallVector<std::string, 4> Factors;
    if (T.Scale != 1)
      Factors.push_back(itostr(T.Scale));
    for (SymbolId Id : reverse(T.Factors))
      if (Id)
        Factors.push_back(NameOf(Id));
    Parts.push_back(join(Factors, "*"));
  }
  if (Offset || isConstant())
    Parts.push_back(itostr(Offset));
  return join(Parts, " + ");
}
