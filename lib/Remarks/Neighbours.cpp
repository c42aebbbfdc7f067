//===- Neighbours.cpp - The shape of a stencil ----------------------------===//
//
//     in[(y - 1) * w + x] + in[y * w + x - 1] + in[y * w + x + 1]
//
// These are two groups, whose addresses differ by what one gains in an
// iteration of the loop over y: they are rows of one picture. Its centre is the
// place among them whose address is the shortest to write, `in[y * w + x]`.
//
//===----------------------------------------------------------------------===//

#include "Remarks/Neighbours.h"

#include "Analysis/Counters.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Reloads.h"
#include "Remarks/Conditions.h"
#include "Remarks/DebugNames.h"
#include "Remarks/SourceTerms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

using Node = AccessTree::Node;

/// The farthest neighbour, in rows or steps.
static constexpr int64_t Reach = 8;

namespace {
/// A place in a picture.
struct Cell {
  int64_t Row, Offset;
  auto operator<=>(const Cell &) const = default;
};

class Picture {
public:
  Picture(const Node &First, const AccessTree &Tree);
  bool add(const Node &N);
  Neighbours draw(SymbolTable &Symbols) const;

private:
  std::optional<Cell> cellOf(const Polynomial &Address) const;

  SmallVector<const Node *, 1> Nodes;
  /// The address of cell (0, 0), and the distance between rows, or zero.
  Form Origin;
  Polynomial Pitch;
  std::multimap<Cell, const Access *> Members;
};
} // namespace

Picture::Picture(const Node &First, const AccessTree &Tree)
    : Origin(First.Group.Members.front()->Address) {
  if (First.Level && First.Kind != AccessTree::Pattern::Random &&
      First.Step.isConstant() && isInt<16>(First.Step.offset()))
    for (Loop *Around = First.Level->getParentLoop(); Around && Pitch.isZero();
         Around = Around->getParentLoop())
      Pitch = First.Group.Anchor.coefficient(Tree.counterOf(*Around));
  if (!Tree.symbols().isFixed(Pitch) || !isInt<32>(Pitch.offset()) ||
      (Pitch.isConstant() &&
       std::abs(Pitch.offset()) < Reach * std::abs(First.Step.offset())))
    Pitch = 0;
  // Rows go down the page as addresses rise.
  if ((Pitch.isConstant() ? Pitch.offset() : Pitch.terms().front().Scale) < 0)
    Pitch = Pitch * -1;
  add(First);
}

std::optional<Cell> Picture::cellOf(const Polynomial &Address) const {
  Polynomial Distance = Address - Origin.Sum;
  if (int64_t Size = Pitch.offset();
      Size && Pitch.isConstant() && isInt<48>(Distance.offset())) {
    int64_t Row = divideFloorSigned(Distance.offset() + Size / 2, Size);
    if (Distance.isConstant())
      return Cell{Row, Distance.offset() - Row * Size};
  }
  for (int64_t Row = 0; Row <= 2 * Reach; Row = Row > 0 ? -Row : 1 - Row)
    if (Polynomial Rest = Distance - Pitch * Row; Rest.isConstant())
      return Cell{Row, Rest.offset()};
  return std::nullopt;
}

bool Picture::add(const Node &N) {
  if (!Nodes.empty() && (Pitch.isConstant() || N.Parent != Nodes[0]->Parent ||
                         !cellOf(N.Group.Anchor)))
    return false;
  Nodes.push_back(&N);
  for (const Access *A : N.Group.Members)
    Members.insert({*cellOf(A->Address.Sum), A});
  return true;
}

/// \p Sum, with the variable that counts \p L in place of its iteration.
static std::optional<Polynomial>
withVariableOf(const Loop &L, const Polynomial &Sum, SymbolTable &Symbols) {
  SymbolId Iteration = Symbols.counterOf(L);
  if (!Sum.mentions(Iteration))
    return Sum;
  for (PHINode &Phi : L.getHeader()->phis()) {
    std::optional<Counter> Own = Counter::of(&Phi);
    std::optional<NamedCounter> Named = asNamedCounter(&Phi);
    if (!Own || !Named)
      continue;
    Evaluator Outside(Symbols, L);
    Polynomial Gained = Symbols.make({Symbol::Input, Phi.getType(), &Phi}).Sum +
                        Named->Addend -
                        Outside.formOf(Phi.getIncomingValue(!Own->Latch)).Sum;
    if (auto Scale = Sum.coefficient(Iteration).dividedBy(Own->Step))
      if (auto Part = Scale->times(Gained))
        return Sum.substitute(Iteration, 0) + *Part;
  }
  return std::nullopt;
}

/// A value of the program that \p Id is, but for a cast.
static const Value *valueOf(SymbolId Id, const SymbolTable &Symbols) {
  const Symbol &S = Symbols[Id];
  if (S.K != Symbol::Operation)
    return S.Origin;
  SymbolId Narrow =
      Instruction::isCast(S.Opcode) ? S.Operands[0].Sum.asSymbol() : 0;
  return Narrow ? valueOf(Narrow, Symbols) : S.Origin;
}

/// \p Address, which is in \p L, in the source's terms; or "".
static std::string spell(const Form &Address, const Loop &L,
                         SymbolTable &Symbols) {
  std::optional<Polynomial> Sum = Address.Sum;
  for (const Loop *Own = &L; Own && Sum; Own = Own->getParentLoop())
    Sum = withVariableOf(*Own, *Sum, Symbols);
  if (!Sum || !isInt<48>(Sum->offset()))
    return "";
  // Outer counters come first, and each before its stride.
  auto Depth = [&](const Value *V) {
    for (const Loop *Own = &L; Own; Own = Own->getParentLoop())
      if (isa<PHINode>(V) &&
          cast<PHINode>(V)->getParent() == Own->getHeader() && Counter::of(V))
        return Own->getLoopDepth();
    return UINT_MAX;
  };
  AddressParts Parts{nullptr, Sum->offset()};
  for (const Polynomial::Term &T : Sum->terms()) {
    AddressParts::Index Term{{}, T.Scale};
    for (SymbolId Id : make_filter_range(T.Factors, std::identity())) {
      const Value *V = valueOf(Id, Symbols);
      if (!V || isa<BasicBlock>(V) || isStale(L, V) || !isInt<48>(T.Scale))
        return "";
      Term.Factors.push_back(V);
    }
    std::ranges::sort(Term.Factors, {}, Depth);
    if (T.single() && T.single() == Address.Base && T.Scale == 1)
      Parts.Base = Term.Factors.front();
    else
      Parts.Scaled.push_back(Term);
  }
  std::ranges::sort(Parts.Scaled, {}, [&](const AddressParts::Index &Term) {
    return std::pair(-std::ssize(Term.Factors), Depth(Term.Factors.front()));
  });
  std::string Text = Parts.Base ? describeLocation(Parts) : "";
  return isVague(Text) ? "" : Text;
}

/// The members of a struct each have a name worth giving.
static std::string listOf(const std::multimap<Cell, const Access *> &Members) {
  constexpr size_t MaxNames = 4;
  SmallVector<std::string> Names;
  for (const Access *A : make_second_range(Members))
    if (std::string Name = describeLocation(A->Pointer);
        Names.size() <= MaxNames && !is_contained(Names, Name))
      Names.push_back(Names.size() < MaxNames ? Name : "...");
  return join(Names, ", ");
}

/// `*p++` is not to be called `p[i]`.
static bool hasMovingPointer(const Node &N) {
  auto *Phi =
      dyn_cast<PHINode>(getUnderlyingObject(N.Group.Members.front()->Pointer));
  return Phi && Phi->getParent() == N.Level->getHeader() && !findReload(Phi);
}

Neighbours Picture::draw(SymbolTable &Symbols) const {
  const Node &First = *Nodes.front();
  Cell Centre = Members.begin()->first;
  std::string Text;
  auto Offer = [&](Cell At, std::string Own) {
    if (!Own.empty() &&
        (Text.empty() || std::pair(isVague(Own), Own.size()) <
                             std::pair(isVague(Text), Text.size())))
      std::tie(Centre, Text) = std::pair(At, std::move(Own));
  };

  if (First.Kind == AccessTree::Pattern::Invariant) {
    Text = listOf(Members);
  } else if (First.Kind != AccessTree::Pattern::Random &&
             !hasMovingPointer(First)) {
    auto [Least, Most] = std::ranges::minmax(to_vector(
        map_range(make_first_range(Members), std::mem_fn(&Cell::Offset))));
    int64_t Top = Centre.Row, Bottom = Members.rbegin()->first.Row;
    int64_t Step = isInt<16>(First.Step.offset()) && First.Step.isConstant()
                       ? std::abs(First.Step.offset())
                       : Members.begin()->second->Size;
    if (isInt<32>(Least) && isInt<32>(Most) && Step)
      for (int64_t Row = Top; Row <= std::min(Bottom, Top + 2 * Reach); ++Row)
        for (int64_t Offset = Least;
             Offset <= std::min(Most, Least + 2 * Reach * Step);
             Offset += Step) {
          Form Address = Origin;
          Address.Sum = Origin.Sum + Pitch * Row + Offset;
          Offer({Row, Offset}, spell(Address, *First.Level, Symbols));
        }
  }
  // The programmer's own words for the centre may be shorter: `row[x]`.
  bool HasCentre = !Text.empty();
  if (First.Kind != AccessTree::Pattern::Invariant)
    for (auto [At, A] : Members)
      if (!isa<PHINode>(A->Inst) && (!HasCentre || At == Centre))
        Offer(At, describeLocation(A->Pointer));

  auto Named = Members.find(Centre);
  Neighbours Drawn{
      Nodes,
      Text.empty() ? "..." : Text,
      (Named == Members.end() ? Members.begin() : Named)->second->Size,
      {}};
  for (Cell At : make_first_range(Members))
    Drawn.Rows[At.Row - Centre.Row].insert(uint64_t(At.Offset) - Centre.Offset);
  return Drawn;
}

std::vector<Neighbours> froe::findNeighbours(const AccessTree &Tree,
                                             ArrayRef<Node> Nodes,
                                             SymbolTable &Symbols) {
  std::vector<Picture> Pictures;
  for (const Node &N : Nodes)
    if (none_of(Pictures, [&](Picture &P) { return P.add(N); }))
      Pictures.emplace_back(N, Tree);
  std::vector<Neighbours> All;
  for (const Picture &P : Pictures)
    All.push_back(P.draw(Symbols));
  return All;
}
