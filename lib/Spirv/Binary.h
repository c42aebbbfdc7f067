//===- Binary.h - Reading, writing and validating modules -------*- C++ -*-===//

#ifndef FROE_SPIRV_BINARY_H
#define FROE_SPIRV_BINARY_H

#include "Spirv/Module.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace froe::spirv {

/// The largest id bound that the specification obliges a consumer to accept.
constexpr Id MaxIdBound = 0x3FFFFF;

/// All three take or give words in the byte order of the host.
llvm::Expected<std::unique_ptr<Module>> read(llvm::ArrayRef<uint32_t> Words);
std::vector<uint32_t> write(Module &M);
llvm::Error validate(llvm::ArrayRef<uint32_t> Words);

} // namespace froe::spirv

#endif // FROE_SPIRV_BINARY_H
