//===- Planner.cpp - What an ordinary iteration computes ------------------===//
//
// Each phi of the header must be one of these, in an ordinary iteration:
//
//   counter    it grows by a constant, perhaps zero. Whatever would make it do
//              otherwise is an event, such as a new minimum;
//   sum        it adds up terms or their bits, and nothing else on the path
//              looks at it;
//   follower   its next value has a form;
//   carried    its next value does not depend on it.
//
// Each way off the path is a limit if counting decides it, and else an event.
//
//===----------------------------------------------------------------------===//

#include "Scans/Planner.h"

#include "Lanes/Widener.h"
#include "Scans/Forms.h"
#include "Scans/Path.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::scans;

/// How many instructions may lie between a counter and its next value.
static constexpr unsigned MaxCycle = 8;

namespace {

class Planner {
public:
  Planner(Loop &L, const Path &Usual, const Analyses &A)
      : L(L), Usual(Usual), A(A), Finder(P) {
    P.L = &L;
    P.Edges = Usual.Edges;
  }
  std::variant<Plan, Refusal> run();

private:
  /// A select, a minimum or a join, and the operand that it must pass on.
  using Choice = std::pair<Instruction *, Value *>;

  Value *resolve(Value *V) const;
  Value *nextOf(PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(L.getLoopLatch());
  }
  SmallVector<Value *, 2> arrivals(PHINode &Join) const;
  std::optional<uint64_t> stepTo(Value *V, PHINode &Phi,
                                 SmallVectorImpl<Choice> &Made,
                                 unsigned Depth) const;
  bool findCounter(PHINode &Phi);
  bool findSum(PHINode &Phi);
  bool findOffset(PHINode &Phi);
  void classifyPhis();

  const Node *add(Node N) { return &P.Nodes.emplace_back(std::move(N)); }
  const Node *both(const Node *Mask, const Node *Other);
  const Node *nodeOf(Value *V);
  const Node *makeNode(Instruction &I);
  const Node *narrowed(ICmpInst &Compare);
  const Node *refuse(Instruction &I, Refusal::Reason Why);
  const Node *maskOf(BasicBlock *BB);
  const Node *maskOf(BasicBlock *From, BasicBlock *To);

  void addEvent(const Node *Happens, bool Leaves);
  void expect(const Choice &Made);
  bool addLimit(Value *Condition, bool Truth);
  bool stayIf(Value *Condition, bool Truth);
  bool addDepartures(BasicBlock &BB);
  void addEffects(BasicBlock &BB);

  Loop &L;
  const Path &Usual;
  const Analyses &A;
  Plan P;
  FormFinder Finder;
  SmallVector<Choice> Choices;
  SmallVector<Value *> Terms;
  /// Null while a node is being made, and for a sum, which has none.
  DenseMap<Value *, const Node *> Nodes;
  DenseMap<BasicBlock *, const Node *> Masks;
  std::optional<Refusal> Failure;
};

} // namespace

SmallVector<const Node *> Plan::liveNodes() const {
  SmallVector<const Node *> Order;
  DenseSet<const Node *> Seen;
  std::function<void(const Node *)> Visit = [&](const Node *N) {
    if (!Seen.insert(N).second)
      return;
    for_each(N->Operands, Visit);
    Order.push_back(N);
  };
  for_each(Events, Visit);
  for_each(Carried, Visit);
  for_each(make_second_range(Stores), Visit);
  for (const Sum &S : Sums)
    Visit(S.Term);
  return Order;
}

std::optional<CmpInst::Predicate> scans::challengeOf(const Value &V) {
  if (auto *Extremum = dyn_cast<MinMaxIntrinsic>(&V))
    return Extremum->getPredicate();
  // The three minima of floats differ only on NaNs and on equal zeros.
  auto *Call = dyn_cast<IntrinsicInst>(&V);
  StringRef Name = Call ? Intrinsic::getBaseName(Call->getIntrinsicID()) : "";
  if (is_contained({"llvm.minnum", "llvm.minimum", "llvm.minimumnum"}, Name))
    return CmpInst::FCMP_ULE;
  if (is_contained({"llvm.maxnum", "llvm.maximum", "llvm.maximumnum"}, Name))
    return CmpInst::FCMP_UGE;
  return std::nullopt;
}

Value *Planner::resolve(Value *V) const {
  while (Value *Other = P.Same.lookup(V))
    V = Other;
  return V;
}

/// The values that reach \p Join on the path, the likeliest first.
SmallVector<Value *, 2> Planner::arrivals(PHINode &Join) const {
  SmallVector<Value *, 2> Values;
  for (bool IsLikeliest : {true, false})
    for (BasicBlock *From : Usual.Blocks)
      if (Usual.Likeliest.contains(From) == IsLikeliest &&
          Usual.Edges.contains({From, Join.getParent()}))
        Values.push_back(Join.getIncomingValueForBlock(From));
  return Values;
}

/// By how much \p V exceeds \p Phi, if the choices that it adds are made.
std::optional<uint64_t> Planner::stepTo(Value *V, PHINode &Phi,
                                        SmallVectorImpl<Choice> &Made,
                                        unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(V = resolve(V));
  if (V == &Phi)
    return 0;
  if (!I || !L.contains(I) || Depth == MaxCycle)
    return std::nullopt;

  Value *Before = nullptr;
  APInt Step(64, 0);
  const APInt *Number;
  if (auto *Address = dyn_cast<GetElementPtrInst>(I)) {
    if (isCountable(I->getType(), 0) &&
        Address->accumulateConstantOffset(I->getDataLayout(), Step))
      Before = Address->getPointerOperand();
  } else if (BinaryOpIntrinsic *Checked = checkedOperation(I)) {
    if (Checked->getBinaryOp() == Instruction::Add &&
        match(Checked->getRHS(), m_APInt(Number)))
      Before = Checked->getLHS(), Step = Number->sextOrTrunc(64);
  } else if (Value *Left; match(I, m_Add(m_Value(Left), m_APInt(Number)))) {
    Before = Left, Step = Number->sextOrTrunc(64);
  }
  if (Before && isCountable(I->getType(), 0)) {
    std::optional<uint64_t> Rest = stepTo(Before, Phi, Made, Depth + 1);
    return Rest ? std::optional(*Rest + Step.getZExtValue()) : std::nullopt;
  }

  SmallVector<Value *, 2> Options;
  if (auto *Select = dyn_cast<SelectInst>(I))
    Options = {Select->getFalseValue(), Select->getTrueValue()};
  else if (challengeOf(*I))
    Options = {I->getOperand(0), I->getOperand(1)};
  else if (isa<PHINode>(I) && I->getParent() != L.getHeader())
    Options = arrivals(cast<PHINode>(*I));
  if (!isa<PHINode>(I) && is_contained(Options, &Phi))
    Options = {&Phi};
  for (Value *Option : ArrayRef(Options).take_front(2))
    if (std::optional<uint64_t> Rest = stepTo(Option, Phi, Made, Depth + 1)) {
      Made.emplace_back(I, Option);
      return Rest;
    }
  return std::nullopt;
}

bool Planner::findCounter(PHINode &Phi) {
  SmallVector<Choice> Made;
  std::optional<uint64_t> Step = stepTo(nextOf(Phi), Phi, Made, 0);
  if (!Step || (*Step && !isCountable(Phi.getType(), *Step)))
    return false;
  for (auto [I, Picked] : Made)
    P.Same[I] = Picked;
  append_range(Choices, Made);
  // Whether it is regular is known once all choices are.
  P.Forms[&Phi] = opaqueForm(&Phi, *Step);
  return true;
}

/// Whether \p I tests that \p Total, the sum of the other two, wraps: as in
/// Rust's `total < sum`, or C's `term > UINT_MAX - sum`.
static bool isCarry(Instruction &I, Value &Total, Value *Sum, Value *Term) {
  auto IsBelow = [&](auto Less, auto Greater) {
    return match(&I, m_SpecificICmp(CmpInst::ICMP_ULT, Less, Greater)) ||
           match(&I, m_SpecificICmp(CmpInst::ICMP_UGT, Greater, Less));
  };
  return IsBelow(m_Specific(&Total),
                 m_CombineOr(m_Specific(Sum), m_Specific(Term))) ||
         IsBelow(m_Not(m_Specific(Sum)), m_Specific(Term)) ||
         IsBelow(m_Not(m_Specific(Term)), m_Specific(Sum));
}

bool Planner::findSum(PHINode &Phi) {
  Value *Next = resolve(nextOf(Phi));
  BinaryOpIntrinsic *Checked = checkedOperation(Next);
  auto *Plain = dyn_cast<BinaryOperator>(Next);
  if ((!Checked && !Plain) || !Widener::isLaneType(Phi.getType()))
    return false;
  User *Operation = Checked ? cast<User>(Checked) : Plain;
  auto Opcode = Checked ? Checked->getBinaryOp() : Plain->getOpcode();
  Value *Left = Operation->getOperand(0), *Term = Operation->getOperand(1);
  if (Instruction::isCommutative(Opcode) && resolve(Term) == &Phi)
    std::swap(Left, Term);
  if ((Opcode != Instruction::Add && Opcode != Instruction::Sub &&
       !Instruction::isBitwiseLogicOp(Opcode)) ||
      resolve(Left) != &Phi)
    return false;

  Sum Found{&Phi, nullptr, Opcode, Sum::Wraps};
  // A sum of fewer bits leaves its terms too little room.
  if (Phi.getType()->getIntegerBitWidth() >= 32)
    for (BasicBlock *BB : Usual.Blocks)
      for (Instruction &I : *BB) {
        bool IsFlag = Checked && checkedOperation(&I, /*Part=*/1) == Checked;
        if (!IsFlag && (Checked || Opcode != Instruction::Add ||
                        !isCarry(I, *Plain, Left, Term)))
          continue;
        P.Same[&I] = ConstantInt::getFalse(I.getType());
        Found.Overflow =
            IsFlag && Checked->isSigned() ? Sum::Signed : Sum::Unsigned;
        P.EventsLeave = false;
      }
  P.Sums.push_back(Found);
  Terms.push_back(Term);
  Nodes[&Phi] = nullptr;
  return true;
}

/// Finds a counter that adds the progress of another, as the position of Rust's
/// `char_indices` does.
bool Planner::findOffset(PHINode &Phi) {
  if (!Phi.getType()->isIntegerTy(64))
    return false;
  Plan Trial;
  Trial.L = &L, Trial.Same = P.Same, Trial.Forms = P.Forms;
  Form Own = Trial.Forms[&Phi] = opaqueForm(&Phi, 0);
  std::optional<Form> Next = FormFinder(Trial).formOf(nextOf(Phi));
  if (!Next || !isCountable(Phi.getType(), Next->Offset))
    return false;
  std::erase_if(Next->Terms, [](const auto &Term) { return !Term.second; });
  if (Next->Terms != Own.Terms)
    return false;
  Own.Step = Next->Offset, Own.IsRegular = false;
  P.Forms[&Phi] = Own;
  return true;
}

void Planner::classifyPhis() {
  for (BasicBlock *BB : drop_begin(Usual.Blocks))
    for (PHINode &Join : BB->phis())
      if (SmallVector<Value *, 2> Values = arrivals(Join); all_equal(Values))
        P.Same[&Join] = Values.front();
  SmallVector<PHINode *> Counters, Others;
  for (PHINode &Phi : L.getHeader()->phis())
    (findCounter(Phi) ? Counters : Others).push_back(&Phi);
  erase_if(Others, [&](PHINode *Phi) { return findSum(*Phi); });

  // A counter is regular if its next value needs no choice and no join.
  for (PHINode *Phi : Counters) {
    Value *V = nextOf(*Phi);
    while (V != Phi && !P.Same.contains(V)) {
      BinaryOpIntrinsic *Checked = checkedOperation(V);
      V = (Checked ? Checked : cast<User>(V))->getOperand(0);
    }
    P.Forms[Phi].IsRegular = V == Phi;
  }
  erase_if(Others, [&](PHINode *Phi) { return findOffset(*Phi); });
  for (PHINode *Phi : Others) {
    std::optional<Form> Next = Finder.formOf(nextOf(*Phi));
    if (!Next || !isCountable(Phi->getType(), Next->Step))
      continue;
    Form Own = opaqueForm(Phi, Next->Step);
    if (Phi->getType()->isPointerTy() || Phi->getType()->isIntegerTy(64))
      Own.Terms = Next->Terms, Own.Offset = Next->Offset - Next->Step;
    Own.IsRegular = false;
    P.Forms[Phi] = Own;
    P.Followers.push_back(Phi);
    Finder.retry();
  }
}

const Node *Planner::refuse(Instruction &I, Refusal::Reason Why) {
  if (!Failure)
    Failure = Refusal{Why, &I};
  return add({Node::Scalar, {}, PoisonValue::get(I.getType())});
}

const Node *Planner::nodeOf(Value *V) {
  V = resolve(V);
  if (auto [Known, IsNew] = Nodes.try_emplace(V); !IsNew)
    return Known->second ? Known->second
                         : refuse(cast<Instruction>(*V), Refusal::Recurrence);
  if (!Widener::isLaneType(V->getType()))
    Failure = Refusal{Refusal::Operation, dyn_cast<Instruction>(V)};
  const Node *Made = Finder.formOf(V) ? add({Node::Scalar, {}, V})
                                      : makeNode(cast<Instruction>(*V));
  return Nodes[V] = Made;
}

/// C compares a byte with an `int` in 32 bits, which takes four times as many
/// vectors. Null unless \p Compare is of that kind.
const Node *Planner::narrowed(ICmpInst &Compare) {
  for (bool IsFirst : {true, false}) {
    auto *Cast = dyn_cast<CastInst>(Compare.getOperand(!IsFirst));
    Value *Other = Compare.getOperand(IsFirst);
    std::optional<Form> Fixed = Finder.formOf(Other);
    if (!isa_and_present<ZExtInst, SExtInst>(Cast) || Finder.formOf(Cast) ||
        !Fixed || Fixed->Step || isa<Constant>(Other))
      continue;
    CmpInst::Predicate Predicate =
        IsFirst ? Compare.getPredicate() : Compare.getSwappedPredicate();
    return add({Node::Compare,
                {nodeOf(Cast->getOperand(0)),
                 add({Node::Narrowed, {nodeOf(Other)}, Cast})},
                nullptr,
                isa<ZExtInst>(Cast) ? ICmpInst::getUnsignedPredicate(Predicate)
                                    : Predicate});
  }
  return nullptr;
}

const Node *Planner::makeNode(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    if (Phi->getParent() == L.getHeader())
      return add({Node::Carried, {nodeOf(nextOf(*Phi))}, Phi});
    const Node *Joined = nullptr;
    for (BasicBlock *From : Usual.Blocks)
      if (Usual.Edges.contains({From, Phi->getParent()})) {
        const Node *Own = nodeOf(Phi->getIncomingValueForBlock(From));
        const Node *Mask = Joined ? maskOf(From, Phi->getParent()) : nullptr;
        Joined = Mask ? add({Node::Select, {Mask, Own, Joined}}) : Own;
      }
    return Joined;
  }
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    std::optional<Form> Address = Finder.formOf(Load->getPointerOperand());
    return Address && Widener::isLaneType(I.getType())
               ? add({Node::Load, {}, Load})
               : refuse(I, Refusal::Operation);
  }
  for (unsigned Part : {0, 1})
    if (BinaryOpIntrinsic *Checked = checkedOperation(&I, Part))
      return add({Node::Checked,
                  {nodeOf(Checked->getLHS()), nodeOf(Checked->getRHS())},
                  &I});
  if (isRoot(I, A.TLI))
    return add({Node::Root, {nodeOf(I.getOperand(0))}, &I});
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    if (const Node *Narrow = narrowed(*Compare))
      return Narrow;
  if (!Widener::canWiden(I) ||
      !isSafeToSpeculativelyExecuteWithVariableReplaced(&I))
    return refuse(I, Refusal::Operation);
  Node Made{Node::Widened, {}, &I};
  auto *Call = dyn_cast<CallBase>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands())
    Made.Operands.push_back(nodeOf(Operand));
  return add(Made);
}

/// A null mask is true in every lane.
const Node *Planner::both(const Node *Mask, const Node *Other) {
  return !Mask ? Other : !Other ? Mask : add({Node::And, {Mask, Other}});
}

/// The lanes that reach \p BB. Those that have had an event may be among them.
const Node *Planner::maskOf(BasicBlock *BB) {
  if (Usual.Unconditional.contains(BB))
    return nullptr;
  if (const Node *Known = Masks.lookup(BB))
    return Known;
  const Node *Mask = nullptr;
  for (BasicBlock *From : Usual.Blocks)
    if (Usual.Edges.contains({From, BB})) {
      const Node *Own = maskOf(From, BB);
      Mask = Mask ? add({Node::Or, {Mask, Own}}) : Own;
    }
  return Masks[BB] = Mask;
}

/// The lanes that take an edge. It is null only for an unconditional block's
/// only edge.
const Node *Planner::maskOf(BasicBlock *From, BasicBlock *To) {
  const Node *Taken = nullptr;
  if (From->getUniqueSuccessor())
    return maskOf(From);
  if (auto *Branch = dyn_cast<BrInst>(From->getTerminator())) {
    Taken = nodeOf(Branch->getCondition());
    if (Branch->getSuccessor(0) != To)
      Taken = add({Node::Not, {Taken}});
    return both(maskOf(From), Taken);
  }
  auto *Switch = cast<SwitchInst>(From->getTerminator());
  bool IsDefault = Switch->getDefaultDest() == To;
  for (auto Case : Switch->cases())
    if ((Case.getCaseSuccessor() == To) != IsDefault) {
      const Node *Matches =
          add({Node::Compare,
               {nodeOf(Switch->getCondition()), nodeOf(Case.getCaseValue())},
               nullptr,
               CmpInst::ICMP_EQ});
      Taken = Taken ? add({Node::Or, {Taken, Matches}}) : Matches;
    }
  return both(maskOf(From), IsDefault ? add({Node::Not, {Taken}}) : Taken);
}

void Planner::addEvent(const Node *Happens, bool Leaves) {
  P.Events.push_back(Happens);
  P.EventsLeave &= Leaves;
}

/// Makes it an event that an instruction passes on any other operand.
void Planner::expect(const Choice &Made) {
  auto [I, Picked] = Made;
  BasicBlock *BB = I->getParent();
  if (auto *Join = dyn_cast<PHINode>(I)) {
    for (BasicBlock *From : Usual.Blocks)
      if (Usual.Edges.contains({From, BB}) &&
          Join->getIncomingValueForBlock(From) != Picked)
        addEvent(maskOf(From, BB), /*Leaves=*/false);
    return;
  }
  const Node *Other;
  if (auto *Select = dyn_cast<SelectInst>(I)) {
    Other = nodeOf(Select->getCondition());
    if (Picked != Select->getFalseValue())
      Other = add({Node::Not, {Other}});
  } else {
    Value *Rival = I->getOperand(I->getOperand(0) == Picked);
    Other = add({Node::Compare,
                 {nodeOf(Rival), nodeOf(Picked)},
                 nullptr,
                 *challengeOf(*I)});
  }
  addEvent(both(maskOf(BB), Other), /*Leaves=*/false);
}

bool Planner::addLimit(Value *Condition, bool Truth) {
  Limit Own{CmpInst::ICMP_EQ,
            Condition,
            ConstantInt::getBool(Condition->getType(), Truth),
            0,
            0,
            false};
  if (auto *Compare = dyn_cast<ICmpInst>(Condition);
      Compare && L.contains(Compare) && !P.Same.contains(Compare)) {
    Own.Predicate =
        Truth ? Compare->getPredicate() : Compare->getInversePredicate();
    Own.Left = Compare->getOperand(0), Own.Right = Compare->getOperand(1);
  }
  if (ICmpInst::isGT(Own.Predicate) || ICmpInst::isGE(Own.Predicate)) {
    Own.Predicate = CmpInst::getSwappedPredicate(Own.Predicate);
    std::swap(Own.Left, Own.Right);
  }
  std::optional<Form> Left = Finder.formOf(Own.Left),
                      Right = Finder.formOf(Own.Right);
  if (!Left || !Right || !isCountable(Own.Left->getType(), 0))
    return false;
  Own.LeftStep = Left->Step, Own.RightStep = Right->Step;
  bool Meet = Own.LeftStep >= 0 && Own.RightStep <= 0;
  if (Own.Predicate == CmpInst::ICMP_EQ
          ? Own.LeftStep != Own.RightStep
          : Own.Predicate != CmpInst::ICMP_NE && !Meet && Own.LeftStep &&
                Own.RightStep)
    return false;
  Own.IsRegular = Left->IsRegular && Right->IsRegular;
  P.Limits.push_back(Own);
  return true;
}

/// Adds what makes \p Condition of an exit \p Truth. Returns whether that is
/// certain within the limits.
bool Planner::stayIf(Value *Condition, bool Truth) {
  Value *X, *Y;
  if (!L.isLoopInvariant(Condition) && !P.Same.contains(Condition) &&
      (Truth ? match(Condition, m_LogicalAnd(m_Value(X), m_Value(Y)))
             : match(Condition, m_LogicalOr(m_Value(X), m_Value(Y)))) &&
      // One use, or shared operands would make this recursion exponential.
      Condition->hasOneUse()) {
    bool First = stayIf(X, Truth);
    return stayIf(Y, Truth) && First;
  }
  if (addLimit(Condition, Truth))
    return !P.formOf(P.Limits.back().Left).IsAssumed &&
           !P.formOf(P.Limits.back().Right).IsAssumed;
  const Node *Own = nodeOf(Condition);
  addEvent(Truth ? add({Node::Not, {Own}}) : Own, /*Leaves=*/true);
  return false;
}

/// Returns whether every iteration within the limits takes the same edge.
bool Planner::addDepartures(BasicBlock &BB) {
  SmallSetVector<BasicBlock *, 2> Off;
  for (BasicBlock *To : successors(&BB))
    if (!Usual.Edges.contains({&BB, To}))
      Off.insert(To);
  auto *Branch = dyn_cast<BrInst>(BB.getTerminator());
  if (Off.empty() || !Branch || L.contains(Off.front()) ||
      !Usual.Unconditional.contains(&BB)) {
    for (BasicBlock *To : Off)
      addEvent(maskOf(&BB, To), !L.contains(To));
    return BB.getUniqueSuccessor();
  }
  size_t First = P.Limits.size();
  bool Truth = Branch->getSuccessor(0) != Off.front();
  if (!stayIf(Branch->getCondition(), Truth))
    return false;
  if (all_of(drop_begin(P.Limits, First), std::mem_fn(&Limit::IsRegular)))
    P.CountedExits.emplace_back(Branch, Truth);
  return true;
}

void Planner::addEffects(BasicBlock &BB) {
  for (Instruction &I : BB) {
    if (isRoot(I, A.TLI))
      addEvent(
          both(maskOf(&BB), add({Node::Negative, {nodeOf(I.getOperand(0))}})),
          /*Leaves=*/false);
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store)
      continue;
    std::optional<Form> Address = Finder.formOf(Store->getPointerOperand());
    if (Address && Widener::isLaneType(Store->getValueOperand()->getType()) &&
        Widener::isWide(I, Address->Step, /*IsMasked=*/false))
      P.Stores.emplace_back(Store, nodeOf(Store->getValueOperand()));
    else
      refuse(I, Refusal::Operation);
  }
}

std::variant<Plan, Refusal> Planner::run() {
  classifyPhis();
  DenseSet<BasicBlock *> Certain;
  bool IsCertain = true;
  for (BasicBlock *BB : Usual.Blocks) {
    if (IsCertain)
      Certain.insert(BB);
    addEffects(*BB);
    IsCertain &= addDepartures(*BB);
    // A limit may be about `errno`, which no test of overlap protects.
    IsCertain &= none_of(*BB, [&](Instruction &I) { return isRoot(I, A.TLI); });
  }
  for (const Choice &Made : Choices)
    expect(Made);
  for (auto [S, Term] : zip(P.Sums, Terms))
    S.Term = nodeOf(Term);
  for (PHINode &Phi : L.getHeader()->phis())
    if (!P.Forms.contains(&Phi) &&
        none_of(P.Sums, [&](const Sum &S) { return S.Phi == &Phi; }))
      P.Carried.push_back(nodeOf(&Phi));
  append_range(P.Limits, Finder.NoWraps);
  if (P.Events.empty() && P.EventsLeave)
    return Refusal{Refusal::NotAScan};

  if (!Failure)
    Failure = planReads(P, Certain, A);
  if (!Failure) {
    reroll(P);
    Failure = planWidth(P, Usual, A);
  }
  if (!Failure)
    Failure = planHazards(P, Usual);
  if (Failure)
    return *Failure;
  return std::move(P);
}

std::variant<Plan, Refusal> scans::planScan(Loop &L, const Analyses &A) {
  std::variant<Plan, Refusal> Outcome = Refusal{Refusal::NotAScan};
  if (!isBeyondVectorizer(L, A))
    return Outcome;
  for (bool WithDetours : {true, false})
    if (std::optional<Path> Usual = findPath(L, A.LI, A.TLI, WithDetours)) {
      Outcome = Planner(L, *Usual, A).run();
      if (std::holds_alternative<Plan>(Outcome) ||
          Usual->Blocks.size() == Usual->Likeliest.size())
        break;
    }
  return Outcome;
}
