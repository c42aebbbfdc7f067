// Lines stay, and the result is that of a build without them.
// RUN: env GLSLANG_FLAGS=-g %{optimize} | sed -n '/^ *%%main = /,$p' | FileCheck %s --check-prefix=LINES
// RUN: spirv-dis %t.before.spv | grep -c ' OpLine %' > %t.lines
// RUN: spirv-dis %t.after.spv | grep -c ' OpLine %' | diff - %t.lines
// LINES:     = OpFunction
// LINES-NOT: OpVariable
//
// A variable that a debugger can show keeps its stores, and loses its loads.
// RUN: env GLSLANG_FLAGS=-gV %{optimize} | sed -n '/^ *%%main = /,$p' \
// RUN:   | FileCheck %s --implicit-check-not='OpLoad %uint %%sum'
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// RUN: spirv-dis %t.before.spv | grep -c ' = OpExtInst ' > %t.records
// RUN: spirv-dis %t.after.spv | grep -c ' = OpExtInst ' | diff - %t.records
// CHECK:         DebugDeclare {{.*}} %sum
// CHECK-COUNT-2: OpStore %sum
// RESULT: result: 7.
#version 450
layout(binding = 0) uniform Cfg { uint one, two, three; } cfg;
layout(binding = 2) buffer Dst { uint v[]; } dst;
void main() {
  uint sum = cfg.one;
  for (uint i = 0u; i < cfg.three; i++) sum += cfg.two;
  dst.v[0] = sum;
}
