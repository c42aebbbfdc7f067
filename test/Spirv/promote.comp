// RUN: %{optimize} | FileCheck %s
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// RESULT: result: 13 23 10 106 12 1.
#version 450
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 2) in;
layout(binding = 0) uniform Cfg { uvec4 k; } cfg;
layout(binding = 2) buffer Dst { uint v[]; } dst;
#define LANE gl_LocalInvocationID.x
struct State { uvec2 a; uint b[3]; };

// CHECK-LABEL: %parts_ = OpFunction
// CHECK-NOT:   {{OpVariable|Function_}}
// CHECK:       OpPhi %State
// CHECK-NOT:   Function_
// CHECK:       OpFunctionEnd
void parts() {
  State s = State(uvec2(1, 2), uint[](3, 4, 5));
  if (LANE == 0u) s.a.y = 10u;
  else s.b[0] = 21u;
  dst.v[LANE] = s.a.y + s.b[0];
}

// The continue block is unreachable, and still needs its place in each phi.
// CHECK-LABEL: %loops_ = OpFunction
// CHECK-NOT:   OpVariable
// CHECK:       OpFunctionEnd
void loops() {
  uint sum = 0u;
  for (uint i = 0u; i < 6u; i++) {
    if (i == 2u) continue;
    if (i == 5u) break;
    sum += i;
  }
  do {
    if (cfg.k.x == 1u) { sum += 2u; break; }
    break;
  } while (sum < 9u);
  dst.v[2] = sum;
}

// CHECK-LABEL: %known_index_ = OpFunction
// CHECK-NOT:   OpVariable
// CHECK:       OpFunctionEnd
void known_index() {
  uint list[2], which = 1u;
  list[which] = cfg.k.y + 104u;
  dst.v[3] = list[which];
}

// CHECK-LABEL: %unknown_index_ = OpFunction
// CHECK:       %table = OpVariable
// CHECK:       OpStore %table
void unknown_index() {
  uint table[3] = uint[](11, 12, 13);
  dst.v[4] = table[cfg.k.x];
}

// Modf writes through a pointer, which no pass follows. A newer glslang makes ModfStruct of `modf`.
spirv_instruction(set = "GLSL.std.450", id = 35) float modf_through(float x, spirv_by_reference float whole);
// CHECK-LABEL: %escaping_ = OpFunction
// CHECK:       OpStore %whole
// CHECK:       Modf {{.*}} %whole
// CHECK:       OpLoad %float %whole
void escaping() {
  float whole = 7.0;
  modf_through(float(cfg.k.z) / 2.0, whole);
  dst.v[5] = uint(whole);
}

void main() {
  parts();
  if (LANE != 0u) return;
  loops();
  known_index();
  unknown_index();
  escaping();
}
