//===- Expression.cpp - Keys that are equal when values are ---------------===//

#include "Spirv/Expression.h"

#include "Spirv/Opcodes.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace froe::spirv {

bool isExpression(const Module &M, const Types &T, const Instruction &I) {
  return effectOf(M, I) == Effect::Pure && !isTied(M, I.Result) &&
         (isAccessChain(I) || T[I.Type].IsData);
}

/// Decorations are part of a value: a relaxed result must not stand in for a
/// precise one, nor a uniform index for a non-uniform one.
static Key startKey(const Module &M, const Instruction &I) {
  ArrayRef<Decoration> Decorations = M.decorations(I.Result);
  Key K = {I.Op, uint32_t(Decorations.size())};
  for (const Decoration &D : Decorations)
    append_range(K, D.Words);
  return K;
}

Key keyOfExpression(const Module &M, const Instruction &I, Numbering Number) {
  Key K = startKey(M, I);
  K.push_back(I.Type);
  size_t First = K.size();
  append_range(K, I.Operands);
  for (unsigned Slot : I.IsId.set_bits())
    K[First + Slot] = Number(I.Operands[Slot]);
  return K;
}

Key keyOfLoad(const Module &M, const Instruction &Load, Id Root,
              ArrayRef<uint32_t> Path, Numbering Number) {
  Key K = startKey(M, Load);
  K.push_back(Root);
  for (uint32_t Index : Path)
    K.push_back(Index & DynamicIndex
                    ? Number(Index & ~DynamicIndex) | DynamicIndex
                    : Index);
  return K;
}

static CachedHashStringRef bytesOf(const Key &K) {
  StringRef Bytes(reinterpret_cast<const char *>(K.data()), K.size_in_bytes());
  return {Bytes, uint32_t(xxh3_64bits(Bytes))};
}

Instruction *KeyTable::lookup(const Key &K) const {
  return Entries.lookup(bytesOf(K));
}

Instruction *&KeyTable::operator[](const Key &K) {
  CachedHashStringRef Bytes = bytesOf(K);
  if (auto Found = Entries.find(Bytes); Found != Entries.end())
    return Found->second;
  return Entries[{Bytes.val().copy(Keys), Bytes.hash()}];
}

} // namespace froe::spirv
