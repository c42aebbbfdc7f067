//===- Module.h - A SPIR-V module in memory ---------------------*- C++ -*-===//
//
// Every instruction keeps its words, so one that Froe has never heard of is
// written back as it was read. All that we need to know about it is which of
// its operands are ids.
//
// There are no use lists. A pass notes what it replaces and erases, and
// commit() carries that out in one sweep, which keeps every pass linear.
// No pass changes control flow, so blocks hold their dominators and loops.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SPIRV_MODULE_H
#define FROE_SPIRV_MODULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/simple_ilist.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <deque>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace froe::spirv {

using Id = uint32_t;
struct Block;
struct Function;

struct Instruction : llvm::ilist_node<Instruction> {
  spv::Op Op = spv::OpNop;
  Id Type = 0;
  Id Result = 0;
  /// Grows along a preorder walk of the dominator tree, and is zero off it.
  unsigned Position : 31 = 0;
  unsigned IsErased : 1 = false;
  /// Null outside blocks, where an instruction dominates every block.
  Block *Parent = nullptr;
  /// The words that follow the type and the result.
  llvm::SmallVector<uint32_t, 4> Operands;
  llvm::SmallBitVector IsId;

  void setOperands(llvm::ArrayRef<Id> Ids,
                   llvm::ArrayRef<uint32_t> Literals = {});
  /// The operands that are ids.
  auto ids() const {
    return llvm::map_range(IsId.set_bits(),
                           [this](unsigned Slot) { return Operands[Slot]; });
  }
  /// The literal string that starts at operand \p Slot.
  std::string string(unsigned Slot) const;
  unsigned wordCount() const {
    return 1 + (Type != 0) + (Result != 0) + Operands.size();
  }
};

using InstructionList = llvm::simple_ilist<Instruction>;

struct Loop {
  Block *Header = nullptr;
  /// The only way in, if it leads nowhere else.
  Block *Preheader = nullptr;
  /// The only way round, if there is just one.
  Block *Latch = nullptr;
  const Loop *Parent = nullptr;

  bool contains(const Block &B) const;
};

struct Block {
  Function *Parent = nullptr;
  /// From the label on.
  InstructionList Instructions;
  Instruction *Terminator = nullptr;
  /// Each neighbour is listed once, however many edges lead to it.
  llvm::SmallVector<Block *, 2> Predecessors, Successors;
  llvm::SmallVector<Block *, 2> DominanceFrontier;
  Block *Dominator = nullptr;
  const Loop *InnermostLoop = nullptr;
  /// This block dominates Function::Reachable[Order, OrderEnd).
  unsigned Order = 0, OrderEnd = 0;
  /// The position after the last instruction that this block dominates.
  unsigned PositionEnd = 0;

  bool isReachable() const { return OrderEnd != 0; }
  bool dominates(const Block &B) const {
    return Order <= B.Order && B.Order < OrderEnd;
  }
  Instruction &label() { return Instructions.front(); }
  /// The merge instruction or, without one, the terminator: nothing may be
  /// inserted after it.
  Instruction &firstOfExit();

  // LLVM's dominator tree asks for these two by name.
  Function *getParent() const { return Parent; }
  void printAsOperand(llvm::raw_ostream &, bool) const {}
};

struct Function {
  /// OpFunction and the parameters.
  InstructionList Header;
  std::deque<Block> Blocks;
  /// OpFunctionEnd and whatever precedes the next function.
  InstructionList Footer;
  /// The reachable blocks, each before those that it dominates.
  std::vector<Block *> Reachable;
  std::deque<Loop> Loops;

  Instruction &definition() { return Header.front(); }
  Block &front() { return Blocks.front(); }
  /// Calls \p Visit on each instruction of each reachable block, dominators
  /// first.
  void walk(llvm::function_ref<void(Instruction &)> Visit);
};

struct Decoration {
  static constexpr uint32_t NoMember = ~0U;
  uint32_t Member = NoMember;
  /// The kind of decoration, then its operands.
  llvm::ArrayRef<uint32_t> Words;

  spv::Decoration kind() const { return spv::Decoration(Words.front()); }
};

class Module {
public:
  /// Magic number, version, generator, id bound and schema.
  using HeaderWords = std::array<uint32_t, 5>;
  static constexpr unsigned BoundSlot = 3;

  explicit Module(const HeaderWords &Header);

  /// Everything before the first function.
  InstructionList Globals;
  std::deque<Function> Functions;

  HeaderWords header() const;
  Id idBound() const { return Definitions.size(); }
  /// Calls \p Visit on each instruction, in the order of the binary.
  void forEachInstruction(llvm::function_ref<void(Instruction &)> Visit);

  /// Gathers the names, decorations and declarations in Globals.
  void indexGlobals();
  bool hasCapability(spv::Capability Capability) const;
  /// The name of \p Target in the source, or else its number.
  std::string name(Id Target) const;
  /// The decorations of \p Target and its members, through groups too.
  llvm::ArrayRef<Decoration> decorations(Id Target) const;
  const Decoration *findDecoration(Id Target, spv::Decoration Kind) const;
  /// Whether \p Target has a decoration that must not be lost. More precision
  /// than was asked for is always allowed, so RelaxedPrecision is not one.
  bool hasEssentialDecoration(Id Target) const;
  /// Some other id must have RelaxedPrecision already.
  void relaxPrecision(Id Target);

  bool isDefined(Id Value) const { return Definitions[Value]; }
  Instruction &definition(Id Value) const { return *Definitions[Value]; }
  /// What stands for \p Value once the replacements so far are carried out.
  Id resolve(Id Value);

  Id freshId();
  /// A new instruction that is not in any list yet.
  Instruction &create(spv::Op Op, Id Type, Id Result);
  void insertBefore(Instruction &Next, Instruction &New);
  Id undef(Id Type);
  Id functionType(llvm::ArrayRef<Id> ResultAndParameters);

  /// Makes \p I yield the part at \p Indices of \p Value, or all of it. The
  /// decorations of \p I never pass to \p Value: one such as NonUniform makes
  /// \p I stay, as a copy.
  void replace(Instruction &I, Id Value, llvm::ArrayRef<uint32_t> Indices = {});
  /// Erases \p I in favour of \p Twin, which has the same decorations.
  void merge(Instruction &I, Id Twin);
  void erase(Instruction &I);
  /// Carries out replacements and erasures, and assigns positions.
  /// Annotations keep their targets.
  void commit();

private:
  HeaderWords Header;
  bool HasChanges = true;
  llvm::SpecificBumpPtrAllocator<Instruction> Storage;
  std::vector<Instruction *> Definitions;
  std::vector<Id> Replacements;
  llvm::SmallVector<uint32_t> Capabilities;
  llvm::DenseMap<Id, const Instruction *> Names;
  llvm::DenseMap<Id, llvm::SmallVector<Decoration, 1>> Decorations;
  Instruction *FirstDecoration = nullptr;
  llvm::DenseMap<Id, Id> Undefs;
  llvm::DenseMap<llvm::ArrayRef<Id>, Id> FunctionTypes;
};

} // namespace froe::spirv

#endif // FROE_SPIRV_MODULE_H
