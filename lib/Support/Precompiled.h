//===- Precompiled.h - LLVM headers that most of the passes include -------===//

#ifndef FROE_SUPPORT_PRECOMPILED_H
#define FROE_SUPPORT_PRECOMPILED_H

#include "Support/Compat.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/PatternMatch.h"

#endif // FROE_SUPPORT_PRECOMPILED_H
