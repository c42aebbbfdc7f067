// cfg.gain is read on both arms, so one scalar load ahead of the branch is enough.
// The block must never be loaded as a whole, and the guarded reads must stay guarded.
//
// RUN: %{optimize} | FileCheck %s --implicit-check-not='{{(OpLoad|Chain) .* %%cfg}}'
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// CHECK:      OpAccessChain %_ptr_Uniform_uint %cfg %int_2
// CHECK-NEXT: OpLoad %uint
// CHECK:      OpBranchConditional
// CHECK:      OpAccessChain %_ptr_Uniform_uint %cfg %int_3
// CHECK:      OpBranchConditional
// CHECK:      OpAccessChain %_ptr_Uniform_uint %cfg %int_4
// RESULT: result: 3 12 5 14.
#version 450
layout(local_size_x = 4) in;
layout(std140, binding = 0) uniform Cfg { uint pad0, pad1, gain, bias; uvec4 table[8]; } cfg;
layout(std430, binding = 2) buffer Dst { uint v[]; } dst;
void main() {
  uint lane = gl_LocalInvocationID.x, r;
  if ((lane & 1u) == 0u) r = cfg.gain + lane;
  else r = cfg.gain * cfg.bias + lane - 1u;
  uint slot = lane + 1000u;
  if (slot < 8u) r += cfg.table[slot].x;
  dst.v[lane] = r;
}
