//===- Job.cpp - Optimizing one file --------------------------------------===//

#include "opt/Job.h"

#include "Output.h"
#include "Spirv/Optimizer.h"
#include "opt/Input.h"
#include "opt/Recovery.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace froe::opt {

StringRef Job::inputName() const {
  return Input == "-" ? "<stdin>" : StringRef(Input);
}

bool Job::wantsText() const {
  return Text || Output.ends_with(".ll") ||
         (Output == "-" && outs().is_displayed());
}

Expected<Outcome> optimizeShader(const Job &J, std::string &Bytes) {
  if (J.wantsText())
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

Expected<Outcome> run(const Job &J, Optimizer Optimize) {
  Expected<std::string> Bytes = readInput(J.Input);
  if (!Bytes)
    return createFileError(J.inputName(), Bytes.takeError());
  size_t SizeBefore = Bytes->size();
  Expected<Outcome> Result =
      runRecovering(J.inputName(), [&] { return Optimize(J, *Bytes); });
  if (!Result)
    return createFileError(J.inputName(), Result.takeError());
  Result->Before.Bytes = SizeBefore;
  Result->After.Bytes = Bytes->size();
  if (Error E = writeOutput(J.Output, [&](raw_ostream &OS) { OS << *Bytes; }))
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
        << "'" << J.inputName() << "': " << Warning << '\n';
  return std::move(*Result);
}

} // namespace froe::opt
