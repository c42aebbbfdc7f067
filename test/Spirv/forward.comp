// RUN: %{optimize} | FileCheck %s
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// RESULT: result: 5 6 5 8 8 9 3 3 14 31 31 4 4 2 3 80.
#version 450
layout(binding = 0) uniform Cfg { uvec4 k; } cfg;
layout(binding = 1) readonly buffer Src { uint v[]; } src;
layout(binding = 2) buffer Dst { uint v[]; } dst;
layout(binding = 3) buffer Twin { uint v[]; } twin;
shared uint common_word;
uint hidden;

// CHECK-LABEL: %past_another_element_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpFunctionEnd
void past_another_element() {
  dst.v[0] = 5u;
  dst.v[1] = 6u;
  dst.v[2] = dst.v[0];
}

// CHECK-LABEL: %not_past_another_binding_ = OpFunction
// CHECK:       OpStore {{.*}} %uint_8
// CHECK-NEXT:  OpLoad
void not_past_another_binding() {
  dst.v[3] = 7u;
  twin.v[3] = 8u;
  dst.v[4] = dst.v[3];
}

// CHECK-LABEL: %not_past_unknown_index_ = OpFunction
// CHECK:       OpStore {{.*}} %uint_3
// CHECK-NEXT:  OpLoad
void not_past_unknown_index() {
  dst.v[5] = 9u;
  dst.v[6] = 1u;
  dst.v[cfg.k.x + 5u] = 3u;
  dst.v[7] = dst.v[6];
}

// CHECK-LABEL: %of_constants_ = OpFunction
// CHECK:       [[K:%.*]] = OpLoad %v4uint
// CHECK-NOT:   OpLoad
// CHECK:       OpControlBarrier
// CHECK-NOT:   OpLoad
// CHECK:       OpCompositeExtract %uint [[K]] 3
// CHECK-NOT:   OpLoad
// CHECK:       OpFunctionEnd
void of_constants() {
  uvec4 twice = cfg.k * 2u;
  barrier();
  dst.v[8] = twice.x + twice.w + cfg.k.w;
}

// CHECK-LABEL: %not_past_atomic_ = OpFunction
// CHECK:       OpAtomicIAdd
// CHECK-NEXT:  OpLoad
void not_past_atomic() {
  dst.v[9] = src.v[2];
  atomicAdd(dst.v[9], 1u);
  dst.v[10] = dst.v[9];
}

// CHECK-LABEL: %not_past_barrier_ = OpFunction
// CHECK:       OpMemoryBarrier
// CHECK-NEXT:  OpLoad
// CHECK:       OpStore %common_word
// CHECK-NEXT:  OpLoad %uint %common_word
void not_past_barrier() {
  dst.v[11] = 4u;
  memoryBarrierBuffer();
  common_word = dst.v[11];
  dst.v[12] = common_word;
}

void bump() { hidden++; }

// CHECK-LABEL: %not_past_call_or_loop_ = OpFunction
// CHECK:       OpStore %hidden %uint_1
// CHECK-NEXT:  OpFunctionCall
// CHECK-NEXT:  OpLoad %uint %hidden
// CHECK:       OpLoopMerge
// CHECK:       OpLoad %uint %hidden
void not_past_call_or_loop() {
  hidden = 1u;
  bump();
  dst.v[13] = hidden;
  hidden = 0u;
  for (uint i = 0u; i < cfg.k.z; i++) hidden++;
  dst.v[14] = hidden;
}

// CHECK-LABEL: %not_out_of_loop_ = OpFunction
// CHECK:       OpAccessChain {{.*}} %src
// CHECK:       OpBranchConditional
// CHECK:       OpAccessChain {{.*}} %src
void not_out_of_loop() {
  uint i = 0u, sum = 0u;
  do sum += src.v[++i];
  while (i < 2u);
  dst.v[15] = sum + src.v[i];
}

void main() {
  past_another_element();
  not_past_another_binding();
  not_past_unknown_index();
  of_constants();
  not_past_atomic();
  not_past_barrier();
  not_past_call_or_loop();
  not_out_of_loop();
}
