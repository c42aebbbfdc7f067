//===- Optimizer.cpp - Optimizing a SPIR-V binary -------------------------===//

#include "Spirv/Optimizer.h"

#include "Spirv/Binary.h"
#include "Spirv/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace froe::spirv {
namespace {

struct Pass {
  StringLiteral Name;
  void (*Run)(Module &, const Memory &);
};

} // namespace

constexpr Pass AllPasses[] = {{"by-value", passByValue},
                              {"promote", promoteLocals},
                              {"hoist", hoistLoads},
                              {"forward", forwardValues},
                              {"dead-stores", removeDeadStores},
                              {"dead-code", removeDeadCode}};

/// Dead loads go before hoisting and forwarding, which could find a use for
/// them. Promotion runs again for the indices that have become constants.
constexpr StringRef DefaultPipeline =
    "by-value,promote,dead-code,forward,promote,dead-code,hoist,forward,"
    "dead-stores,dead-code";

constexpr size_t MaxBytes = size_t(256) << 20;

static Expected<SmallVector<const Pass *>> parsePipeline(StringRef Names) {
  SmallVector<const Pass *> Pipeline;
  for (StringRef Name : split(Names, ',')) {
    const Pass *Found =
        find_if(AllPasses, [&](const Pass &P) { return P.Name == Name; });
    if (Found == std::end(AllPasses))
      return createStringError(
          "'" + Name + "' is not a SPIR-V pass; choose from " +
          join(map_range(AllPasses, [](const Pass &P) { return P.Name; }),
               ", "));
    Pipeline.push_back(Found);
  }
  return Pipeline;
}

static std::optional<endianness> byteOrder(StringRef Bytes) {
  if (Bytes.size() >= sizeof(uint32_t))
    for (endianness Order : {endianness::little, endianness::big})
      if (support::endian::read32(Bytes.data(), Order) == spv::MagicNumber)
        return Order;
  return std::nullopt;
}

bool hasMagicNumber(StringRef Bytes) { return byteOrder(Bytes).has_value(); }

static Expected<std::vector<uint32_t>> toWords(StringRef Bytes,
                                               endianness Order) {
  if (Bytes.size() > MaxBytes)
    return createStringError("the module is larger than the limit of %zu MiB",
                             MaxBytes >> 20);
  if (Bytes.size() < sizeof(Module::HeaderWords))
    return createStringError("truncated SPIR-V: the header is incomplete");
  if (Bytes.size() % sizeof(uint32_t))
    return createStringError("truncated SPIR-V: the last word is incomplete");
  std::vector<uint32_t> Words(Bytes.size() / sizeof(uint32_t));
  for (auto [Index, Word] : enumerate(Words))
    Word = support::endian::read32(&Bytes.data()[Index * sizeof(Word)], Order);
  if (Words[Module::BoundSlot] > MaxIdBound)
    return createStringError("the id bound %u is above the limit of %u",
                             Words[Module::BoundSlot], MaxIdBound);
  return Words;
}

static std::string toBytes(ArrayRef<uint32_t> Words, endianness Order) {
  std::string Bytes(Words.size() * sizeof(uint32_t), '\0');
  for (auto [Index, Word] : enumerate(Words))
    support::endian::write32(&Bytes[Index * sizeof(Word)], Word, Order);
  return Bytes;
}

static Traffic countTraffic(ArrayRef<uint32_t> Words) {
  Traffic Count;
  for (Words = Words.drop_front(Module::HeaderWords().size()); !Words.empty();
       Words = Words.drop_front(Words[0] >> spv::WordCountShift)) {
    Count.Loads += (Words[0] & spv::OpCodeMask) == spv::OpLoad;
    Count.Stores += (Words[0] & spv::OpCodeMask) == spv::OpStore;
  }
  return Count;
}

/// Returns the warnings, which are about the module as it came.
static std::vector<std::string> run(Module &M,
                                    ArrayRef<const Pass *> Pipeline) {
  Memory Mem(M);
  M.commit();
  std::vector<std::string> Warnings = findUnwrittenReads(M, Mem);
  for (const Pass *P : Pipeline) {
    P->Run(M, Mem);
    M.commit();
  }
  removeStaleAnnotations(M);
  M.commit();
  return Warnings;
}

Expected<Optimized> optimize(StringRef Binary, const Settings &S) {
  bool IsDefault = S.Passes.empty();
  auto Pipeline =
      parsePipeline(IsDefault ? DefaultPipeline : StringRef(S.Passes));
  if (!Pipeline)
    return Pipeline.takeError();
  std::optional<endianness> Order = byteOrder(Binary);
  if (!Order)
    return createStringError("not SPIR-V: the magic number is missing");
  Expected<std::vector<uint32_t>> Input = toWords(Binary, *Order);
  if (!Input)
    return Input.takeError();
  if (Error E = S.Validate ? validate(*Input) : Error::success())
    return E;
  Expected<std::unique_ptr<Module>> M = read(*Input);
  if (!M)
    return M.takeError();

  Optimized Result;
  Result.Warnings = run(**M, *Pipeline);
  std::vector<uint32_t> Output = write(**M);
  // Promotion keeps to a budget, but a few words can still be added here and
  // there, and the smallest modules may have none to spare.
  if ((IsDefault && Output.size() > Input->size()) ||
      (*M)->idBound() > MaxIdBound)
    Output = *Input;
  if (S.Validate && Output != *Input)
    if (Error E = validate(Output))
      return createStringError("a bug in Froe broke the module: " +
                               toString(std::move(E)));

  Result.Binary = toBytes(Output, *Order);
  Result.Before = countTraffic(*Input);
  Result.After = countTraffic(Output);
  return Result;
}

} // namespace froe::spirv
