//===- Job.cpp - Optimizing one file --------------------------------------===//

#include "opt/Job.h"

#include "Spirv/Optimizer.h"
#include "opt/Files.h"
#include "opt/Ir.h"
#include "opt/Recovery.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace froe::opt {

static StringRef inputName(const Job &J) {
  return J.Input == "-" ? "<stdin>" : StringRef(J.Input);
}

static bool wantsText(const Job &J) {
  return J.Text || J.Output.ends_with(".ll") ||
         (J.Output == "-" && outs().is_displayed());
}

/// Each of these two replaces \p Bytes with the optimized module.
static Expected<Outcome> optimizeShader(const Job &J, std::string &Bytes) {
  if (wantsText(J))
    return createStringError(
        "SPIR-V is only written as a binary; spirv-dis shows it as text");
  Expected<spirv::Optimized> Shader =
      spirv::optimize(Bytes, {J.Passes, J.ValidateSpirv});
  if (!Shader)
    return Shader.takeError();
  Bytes = std::move(Shader->Binary);
  return Outcome{{Shader->Before.Loads, Shader->Before.Stores},
                 {Shader->After.Loads, Shader->After.Stores},
                 std::move(Shader->Warnings)};
}

static Expected<Outcome> optimizeContent(const Job &J, std::string &Bytes) {
  if (Bytes.empty())
    return createStringError("the file is empty");
  if (spirv::hasMagicNumber(Bytes))
    return optimizeShader(J, Bytes);
  return optimizeIr(inputName(J), J.Passes, wantsText(J), Bytes);
}

Expected<Outcome> run(const Job &J) {
  Expected<std::string> Bytes = readInput(J.Input);
  if (!Bytes)
    return createFileError(inputName(J), Bytes.takeError());
  size_t SizeBefore = Bytes->size();
  Expected<Outcome> Result =
      runRecovering([&] { return optimizeContent(J, *Bytes); });
  if (!Result)
    return createFileError(inputName(J), Result.takeError());
  Result->Before.Bytes = SizeBefore;
  Result->After.Bytes = Bytes->size();
  if (Error E = writeOutput(J.Output, *Bytes))
    return E;
  return Result;
}

std::optional<Outcome> report(const Job &J, Expected<Outcome> Result) {
  if (!Result) {
    WithColor::error(errs(), "froe") << toString(Result.takeError()) << '\n';
    return std::nullopt;
  }
  for (const std::string &Warning : Result->Warnings)
    WithColor::warning(errs(), "froe")
        << "'" << inputName(J) << "': " << Warning << '\n';
  return std::move(*Result);
}

} // namespace froe::opt
