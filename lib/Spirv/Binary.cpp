//===- Binary.cpp - Reading, writing and validating modules ---------------===//

#include "Spirv/Binary.h"

#include "Spirv/ControlFlow.h"

#include "llvm/ADT/StringExtras.h"

#include <spirv-tools/libspirv.h>

using namespace llvm;

namespace froe::spirv {
namespace {

/// One call into SPIRV-Tools, and its complaint if it has one.
struct ToolsCall {
  ToolsCall() = default;
  ToolsCall(const ToolsCall &) = delete;
  ToolsCall &operator=(const ToolsCall &) = delete;
  ~ToolsCall() {
    spvDiagnosticDestroy(Diagnostic);
    spvContextDestroy(Context);
  }

  Error check(spv_result_t Result) const;

  spv_context Context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_diagnostic Diagnostic = nullptr;
};

/// Sorts the instructions that the parser reports into functions and blocks.
struct Reader {
  spv_result_t add(const spv_parsed_instruction_t &Parsed);
  InstructionList &listFor(Instruction &I);

  Module &M;
  InstructionList *Current = &M.Globals;
  Block *CurrentBlock = nullptr;
  /// An id that the header's bound does not cover.
  Id BeyondBound = 0;
};

} // namespace

/// Whether \p Message is about a number that the library has no name for.
static bool isAboutUnknownWord(StringRef Message) {
  return Message.starts_with("Invalid ") &&
         (Message.contains(" operand: ") || Message.contains(" opcode: ") ||
          Message.contains("extended instruction") ||
          Message.contains("binary version"));
}

Error ToolsCall::check(spv_result_t Result) const {
  if (Result == SPV_SUCCESS)
    return Error::success();
  SmallVector<StringRef> Words;
  SplitString(Diagnostic ? Diagnostic->error : "it cannot be parsed", Words);
  std::string Message = join(Words, " ");
  if (!isAboutUnknownWord(Message))
    return createStringError("invalid SPIR-V: " + Message);
  return createStringError(
      Twine("the module is damaged, or too new for the SPIRV-Tools ") +
      spvSoftwareVersionString() + " that Froe was built with: " + Message);
}

InstructionList &Reader::listFor(Instruction &I) {
  if (I.Op == spv::OpFunction) {
    CurrentBlock = nullptr;
    return M.Functions.emplace_back().Header;
  }
  if (M.Functions.empty())
    return M.Globals;
  Function &F = M.Functions.back();
  if (I.Op == spv::OpLabel) {
    CurrentBlock = &F.Blocks.emplace_back();
    CurrentBlock->Parent = &F;
    return CurrentBlock->Instructions;
  }
  if (I.Op == spv::OpFunctionEnd) {
    CurrentBlock = nullptr;
    return F.Footer;
  }
  return *Current;
}

static bool isId(const spv_parsed_operand_t &Operand) {
  return is_contained({SPV_OPERAND_TYPE_ID, SPV_OPERAND_TYPE_TYPE_ID,
                       SPV_OPERAND_TYPE_RESULT_ID, SPV_OPERAND_TYPE_SCOPE_ID,
                       SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID},
                      Operand.type);
}

spv_result_t Reader::add(const spv_parsed_instruction_t &Parsed) {
  ArrayRef<spv_parsed_operand_t> Operands(Parsed.operands, Parsed.num_operands);
  for (const spv_parsed_operand_t &Operand : Operands)
    if (isId(Operand) && Parsed.words[Operand.offset] >= M.idBound()) {
      BeyondBound = Parsed.words[Operand.offset];
      return SPV_ERROR_INVALID_ID;
    }

  Instruction &I =
      M.create(spv::Op(Parsed.opcode), Parsed.type_id, Parsed.result_id);
  unsigned FirstOperand = I.wordCount();
  I.Operands.assign(Parsed.words + FirstOperand,
                    Parsed.words + Parsed.num_words);
  I.IsId.resize(I.Operands.size());
  for (const spv_parsed_operand_t &Operand : Operands)
    if (isId(Operand) && Operand.offset >= FirstOperand)
      I.IsId.set(Operand.offset - FirstOperand);

  Current = &listFor(I);
  Current->push_back(I);
  I.Parent = CurrentBlock;
  return SPV_SUCCESS;
}

/// The validator overlooks a few undefined ids, and may not have been run.
static Error checkDefinitions(Module &M) {
  Id Undefined = 0;
  M.forEachInstruction([&](Instruction &I) {
    if (I.Type && !M.isDefined(I.Type))
      Undefined = I.Type;
    for (Id Operand : I.ids())
      if (!M.isDefined(Operand))
        Undefined = Operand;
  });
  if (Undefined)
    return createStringError("invalid SPIR-V: id %u is never defined",
                             Undefined);
  if (!M.Functions.empty() && M.Functions.back().Footer.empty())
    return createStringError("invalid SPIR-V: the last function has no end");
  return Error::success();
}

Expected<std::unique_ptr<Module>> read(ArrayRef<uint32_t> Words) {
  Module::HeaderWords Header;
  copy(Words.take_front(Header.size()), Header.begin());
  auto M = std::make_unique<Module>(Header);

  Reader R{*M};
  ToolsCall Call;
  spv_result_t Result = spvBinaryParse(
      Call.Context, &R, Words.data(), Words.size(), /*parse_header=*/nullptr,
      [](void *Self, const spv_parsed_instruction_t *Parsed) {
        return static_cast<Reader *>(Self)->add(*Parsed);
      },
      &Call.Diagnostic);
  if (R.BeyondBound)
    return createStringError("invalid SPIR-V: id %u is not below the bound %u",
                             R.BeyondBound, M->idBound());
  if (Error E = Call.check(Result))
    return E;
  if (Error E = checkDefinitions(*M))
    return E;

  M->indexGlobals();
  for (Function &F : M->Functions)
    analyzeControlFlow(*M, F);
  return M;
}

std::vector<uint32_t> write(Module &M) {
  std::vector<uint32_t> Words;
  append_range(Words, M.header());
  M.forEachInstruction([&](Instruction &I) {
    Words.push_back(I.wordCount() << spv::WordCountShift | I.Op);
    if (I.Type)
      Words.push_back(I.Type);
    if (I.Result)
      Words.push_back(I.Result);
    append_range(Words, I.Operands);
  });
  return Words;
}

Error validate(ArrayRef<uint32_t> Words) {
  // A device's features are not in the module, so accept the most that any has.
  spv_validator_options Options = spvValidatorOptionsCreate();
  spvValidatorOptionsSetScalarBlockLayout(Options, true);
  spvValidatorOptionsSetWorkgroupScalarBlockLayout(Options, true);
  spvValidatorOptionsSetAllowLocalSizeId(Options, true);
  spvValidatorOptionsSetFriendlyNames(Options, false);
  spv_const_binary_t Binary = {Words.data(), Words.size()};
  ToolsCall Call;
  spv_result_t Result =
      spvValidateWithOptions(Call.Context, Options, &Binary, &Call.Diagnostic);
  spvValidatorOptionsDestroy(Options);
  return Call.check(Result);
}

} // namespace froe::spirv
