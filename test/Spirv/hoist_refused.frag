// RUN: %{optimize} | FileCheck %s
#version 450
layout(binding = 0) uniform Material { float gain; } materials[4];
layout(binding = 1) readonly buffer Src { float v[]; } src;
layout(location = 0) flat in int which;
layout(location = 0) out float colour;

void check(int index) { if (index > 3) discard; }

// The call is the guard.
// CHECK-LABEL: %past_call_i1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpFunctionCall
// CHECK:       OpLoad
// CHECK:       OpFunctionCall
// CHECK:       OpLoad
float past_call(int index) {
  if (index > 1) { check(index); return src.v[index]; }
  check(-index);
  return -src.v[index];
}

// Each arm sees one index in all its invocations, but the code above does not.
// CHECK-LABEL: %chosen_descriptor_i1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpBranchConditional
// CHECK:       OpLoad
// CHECK:       OpLoad
float chosen_descriptor(int index) {
  if (index == 0) return materials[index].gain;
  return -materials[index].gain;
}

// An array of descriptors may be bound only in part.
// CHECK-LABEL: %unbound_descriptor_i1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpBranchConditional
// CHECK:       OpLoad
float unbound_descriptor(int count) {
  float sum = 0.0;
  for (int i = 0; i < count; i++) sum += materials[3].gain;
  return sum;
}

void main() { colour = past_call(which) + chosen_descriptor(which) + unbound_descriptor(which); }
