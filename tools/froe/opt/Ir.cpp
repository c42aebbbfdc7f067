//===- Ir.cpp - Optimizing LLVM IR ----------------------------------------===//

#include "opt/Ir.h"

#include "Support/Compat.h"
#include "froe/Froe.h"

#include "llvm/AsmParser/LLLexer.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <mutex>

using namespace llvm;

namespace froe::opt {

static void initializeLlvm() {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmParsers();
  // That upgrade runs the verifier, and aborts where we want to report.
  cl::getRegisteredOptions()
      .lookup("disable-auto-upgrade-debug-info")
      ->addOccurrence(/*pos=*/0, "", "true");
}

/// Leaves \p Bytes as bitcode or as the UTF-8 that LLVM's lexer takes.
static Error decode(std::string &Bytes) {
  if (identify_magic(Bytes) == file_magic::bitcode)
    return Error::success();
  std::string Utf8;
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Utf8))
    Bytes = std::move(Utf8);
  if (Bytes.starts_with("\xEF\xBB\xBF"))
    Bytes.erase(0, 3);
  if (Bytes.find('\0') != std::string::npos || Bytes.starts_with("\x03\x02"))
    return createStringError("not LLVM text, bitcode or SPIR-V");
  if (StringRef(Bytes).trim().empty())
    return createStringError("the file is empty");
  return Error::success();
}

/// LLVM's parser recurses for each bracket, and can exhaust the stack.
static Error checkDepth(MemoryBufferRef Text, LLVMContext &Context) {
  constexpr int MaxDepth = 1000;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic LeftToParser;
  LLLexer Lexer(Text.getBuffer(), Sources, LeftToParser, Context);
  for (int Depth = 0; Depth <= MaxDepth;) {
    lltok::Kind Token = Lexer.Lex();
    if (Token == lltok::Eof)
      return Error::success();
    Depth += is_contained(
        {lltok::lparen, lltok::lsquare, lltok::lbrace, lltok::less}, Token);
    Depth -= is_contained(
        {lltok::rparen, lltok::rsquare, lltok::rbrace, lltok::greater}, Token);
  }
  return createStringError(
      "line %u: the LLVM IR is nested deeper than the limit of %d",
      Sources.FindLineNumber(Lexer.getLoc()), MaxDepth);
}

static Error verify(const Module &M, StringRef Prefix) {
  std::string Complaints;
  raw_string_ostream Stream(Complaints);
  if (!verifyModule(M, &Stream))
    return Error::success();
  // The first complaint, and the instruction that it is about.
  auto [Cause, Rest] = StringRef(Complaints).split('\n');
  return createStringError(Prefix + Cause + " (" +
                           Rest.split('\n').first.trim() + ")");
}

/// Null for a target that LLVM has no back end for, which is still optimized.
static std::unique_ptr<TargetMachine> targetMachine(const Triple &For) {
  std::string Ignored;
  const Target *T = TargetRegistry::lookupTarget(forRegistry(For), Ignored);
  return std::unique_ptr<TargetMachine>(
      T ? T->createTargetMachine(forRegistry(For), "", "", TargetOptions(),
                                 std::nullopt)
        : nullptr);
}

static Expected<std::unique_ptr<Module>> parse(MemoryBufferRef Buffer,
                                               LLVMContext &Context) {
  auto DefaultLayout = [](StringRef For,
                          StringRef Layout) -> std::optional<std::string> {
    auto TM = Layout.empty() ? targetMachine(Triple(For)) : nullptr;
    if (!TM)
      return std::nullopt;
    return TM->createDataLayout().getStringRepresentation();
  };
  if (identify_magic(Buffer.getBuffer()) != file_magic::bitcode)
    if (Error E = checkDepth(Buffer, Context))
      return E;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      parseIR(Buffer, Problem, Context, ParserCallbacks(DefaultLayout));
  if (!M && Problem.getLineNo() > 0)
    return createStringError("line " + Twine(Problem.getLineNo()) +
                             ", column " + Twine(Problem.getColumnNo() + 1) +
                             ": invalid LLVM IR: " + Problem.getMessage());
  if (!M)
    return createStringError("invalid bitcode: " + Problem.getMessage());
  if (Error E = verify(*M, "invalid LLVM IR: "))
    return E;
  return M;
}

/// LLVM lets its own function passes follow a module pass, as in
/// `default<O2>,dce`. This lets Froe's do so too. The first pass of a list
/// decides what kind of list it is, so that one is left to LLVM.
static void acceptFunctionPassesAnywhere(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(
      [&PB](StringRef Name, ModulePassManager &Passes,
            ArrayRef<PassBuilder::PipelineElement> Inner) {
        FunctionPassManager Named;
        if (Passes.isEmpty() || !Inner.empty() ||
            errorToBool(PB.parsePassPipeline(Named, Name)))
          return false;
        Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Named)));
        return true;
      });
}

static Error runPipeline(Module &M, StringRef Passes) {
  std::unique_ptr<TargetMachine> TM =
      targetMachine(Triple(M.getTargetTriple()));
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Instrumentations(M.getContext(),
                                            /*DebugLogging=*/false);
  Instrumentations.registerCallbacks(Callbacks, &MAM);

  PassBuilder PB(TM.get(), PipelineTuningOptions(), std::nullopt, &Callbacks);
  registerPasses(PB);
  acceptFunctionPassesAnywhere(PB);
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  ModulePassManager MPM;
  if (Error E =
          PB.parsePassPipeline(MPM, Passes.empty() ? "default<O3>" : Passes))
    return E;
  MPM.run(M, MAM);
  return verify(M, "a pass broke the module: ");
}

static Totals countTraffic(const Module &M) {
  Totals Count;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      Count.Loads += isa<LoadInst>(I);
      Count.Stores += isa<StoreInst>(I);
    }
  return Count;
}

Expected<Outcome> optimizeIr(const Job &J, std::string &Bytes) {
  static std::once_flag Once;
  std::call_once(Once, initializeLlvm);
  if (Error E = decode(Bytes))
    return E;

  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Parsed =
      parse({Bytes, J.inputName()}, Context);
  if (!Parsed)
    return Parsed.takeError();

  Module &M = **Parsed;
  Outcome Result;
  Result.Before = countTraffic(M);
  if (Error E = runPipeline(M, J.Passes))
    return E;
  Result.After = countTraffic(M);

  Bytes.clear();
  raw_string_ostream Stream(Bytes);
  if (J.wantsText())
    M.print(Stream, /*AAW=*/nullptr);
  else
    WriteBitcodeToFile(M, Stream);
  return Result;
}

} // namespace froe::opt
