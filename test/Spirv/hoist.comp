// RUN: %{optimize} | FileCheck %s
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// RESULT: result: 21 90 0 2 30 60 0 20 5 8 4 8 0 8 3 4 1 2.
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) uniform Cfg { uint one, two, three, four; } cfg;
layout(binding = 1) readonly buffer Src { uint v[]; } src;
layout(binding = 2) buffer Dst { uint v[]; } dst;

// The arithmetic of the index moves too.
// CHECK-LABEL: %both_arms_u1_ = OpFunction
// CHECK:       OpLoad
// CHECK:       OpBranchConditional
// CHECK-NOT:   OpLoad
uint both_arms(uint lane) {
  if (lane == 0u) return src.v[lane + 1u] + 1u;
  return src.v[lane + 1u] * 3u;
}

// CHECK-LABEL: %fixed_in_loop_u1_ = OpFunction
// CHECK:       OpLoad
// CHECK:       OpLoopMerge
// CHECK-NOT:   OpLoad
uint fixed_in_loop(uint lane) {
  uint sum = 0u;
  for (uint i = 0u; i < lane; i++)
    for (uint j = 0u; j < lane; j++) sum += cfg.two;
  return sum;
}

// CHECK-LABEL: %loop_that_runs_u1_ = OpFunction
// CHECK:       OpLoad
// CHECK:       OpLoopMerge
// CHECK-NOT:   OpLoad
uint loop_that_runs(uint lane) {
  uint sum = 0u;
  for (uint i = 0u; i < 3u; i++) sum += src.v[lane];
  return sum;
}

// Without an iteration, the index may be out of range.
// CHECK-LABEL: %loop_that_may_not_run_u1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpBranchConditional
// CHECK:       OpLoad
uint loop_that_may_not_run(uint lane) {
  uint sum = 0u;
  for (uint i = 0u; i < lane; i++) sum += src.v[lane];
  return sum;
}

// CHECK-LABEL: %arm_and_merge_u1_ = OpFunction
// CHECK:       OpLoad
// CHECK:       OpBranchConditional
// CHECK-NOT:   OpLoad
uint arm_and_merge(uint lane) {
  uint sum = 1u;
  if (lane == 1u) sum = cfg.four;
  return sum + cfg.four;
}

// CHECK-LABEL: %not_every_path_u1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpSwitch
// CHECK:       OpLoad
// CHECK:       OpLoad
uint not_every_path(uint lane) {
  switch (lane) {
  case 0u: return cfg.four;
  case 1u: return cfg.four * 2u;
  }
  return 0u;
}

// CHECK-LABEL: %guarded_in_loop_u1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpSelectionMerge
// CHECK:       OpLoad
uint guarded_in_loop(uint lane) {
  uint sum = 0u;
  for (uint i = 0u; i < 2u; i++)
    if (lane == 1u) sum += cfg.four;
  return sum;
}

// Above the branch, the load would run in every iteration.
// CHECK-LABEL: %not_into_loop_u1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpSelectionMerge
// CHECK:       OpLoad
// CHECK:       OpLoad
uint not_into_loop(uint lane) {
  uint i = 0u;
  do {
    if (i == 1u + lane) return cfg.three + lane;
  } while (++i < 5u);
  return cfg.three;
}

// CHECK-LABEL: %writable_u1_ = OpFunction
// CHECK-NOT:   OpLoad
// CHECK:       OpLoopMerge
// CHECK:       OpLoad
void writable(uint lane) {
  for (uint i = 0u; i <= lane; i++) dst.v[16u + lane]++;
}

void main() {
  uint lane = gl_LocalInvocationID.x;
  dst.v[lane] = both_arms(lane);
  dst.v[2u + lane] = fixed_in_loop(lane);
  dst.v[4u + lane] = loop_that_runs(lane);
  dst.v[6u + lane] = loop_that_may_not_run(lane);
  dst.v[8u + lane] = arm_and_merge(lane);
  dst.v[10u + lane] = not_every_path(lane);
  dst.v[12u + lane] = guarded_in_loop(lane);
  dst.v[14u + lane] = not_into_loop(lane);
  writable(lane);
}
