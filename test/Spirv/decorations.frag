// RUN: %{optimize} | FileCheck %s
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(constant_id = 3) const int unused_option = 1;
layout(binding = 0) uniform sampler2D textures[];
layout(binding = 1) uniform Unused { float x; } unused_block;
layout(location = 0) flat in int which;
layout(location = 1) in vec2 unused_input;
layout(location = 0) out vec4 colour;

// The interface stays, used or not.
// CHECK:     OpEntryPoint {{.*}} %unused_input
// CHECK-DAG: OpDecorate %unused_option SpecId 3
// CHECK-DAG: OpDecorate %unused_block Binding 1
// CHECK-DAG: OpDecorate %unused_input Location 1

void main() {
  float ignored = unused_block.x + unused_input.x;
  // Reading this turns on per-sample shading.
  // CHECK: OpLoad %int %gl_SampleID
  int number = gl_SampleID;
  // CHECK: OpLoad %bool %gl_HelperInvocation
  // CHECK: OpDemoteToHelperInvocation
  // CHECK: OpLoad %bool %gl_HelperInvocation
  bool was = gl_HelperInvocation;
  demote;
  bool changed = was != gl_HelperInvocation;

  nonuniformEXT int index = which;
  mediump float low = 1.0;
  if (changed) low = 2.0;
  colour = textureLod(textures[index], vec2(low), 0.0);
}

// A promoted variable keeps its precision, and an index stays non-uniform.
// RUN: spirv-dis %t.after.spv | FileCheck %s --check-prefix=KEPT
// KEPT:     OpDecorate [[PHI:%[0-9]+]] RelaxedPrecision
// KEPT:     OpDecorate [[INDEX:%[0-9]+]] NonUniform
// KEPT-NOT: OpVariable {{.*}} Function
// KEPT:     [[PHI]] = OpPhi %float
// KEPT:     [[INDEX]] = OpCopyObject %int
// KEPT:     OpAccessChain {{.*}} %textures [[INDEX]]
