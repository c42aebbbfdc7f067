//===- Bdd.cpp - Boolean functions of one word's bits ---------------------===//

#include "Unbox/Bdd.h"

using namespace froe;

Bdd::Node Bdd::make(unsigned Level, Node High, Node Low) {
  if (High == Low)
    return High;
  auto [Entry, IsNew] = Unique.try_emplace({Level, High, Low}, Nodes.size());
  if (IsNew)
    Nodes.push_back(Entry->first);
  return Entry->second;
}

Bdd::Node Bdd::choose(Node If, Node Then, Node Else) {
  if (If == True || Then == Else)
    return Then;
  if (If == False || isExhausted())
    return Else;
  if (Then == True && Else == False)
    return If;
  if (auto Known = Chosen.find({If, Then, Else}); Known != Chosen.end())
    return Known->second;
  unsigned Top =
      std::max({get<0>(Nodes[If]), get<0>(Nodes[Then]), get<0>(Nodes[Else])});
  auto Given = [&](Node N, bool Bit) {
    auto [Level, High, Low] = Nodes[N];
    return Level != Top ? N : Bit ? High : Low;
  };
  Node High = choose(Given(If, true), Given(Then, true), Given(Else, true));
  Node Low = choose(Given(If, false), Given(Then, false), Given(Else, false));
  return Chosen[{If, Then, Else}] = make(Top, High, Low);
}
