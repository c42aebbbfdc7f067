// A helper invocation drops its stores to buffers, so it must load what is really there.
//
// RUN: %{optimize} | FileCheck %s
// Buffers are of another storage class from SPIR-V 1.3 on.
// RUN: env GLSLANG_FLAGS='--target-env vulkan1.3' %{optimize} | FileCheck %s
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer Data { vec4 wide; uint count; float v[]; } data;
layout(binding = 1) restrict buffer Alone { float x; } alone[2];
layout(binding = 2, r32f) uniform image2D picture;
layout(buffer_reference) buffer Far { float x; };
layout(push_constant) uniform Push { Far far; };
layout(location = 0) in float x;
layout(location = 1) flat in int i;
layout(location = 0) out float colour;
float own;

// CHECK-LABEL: %element_ = OpFunction
// CHECK:       OpStore
// CHECK:       [[V:%[0-9]+]] = OpLoad %float
// CHECK-NEXT:  OpDPdx %float [[V]]
float element() { data.v[i] = x; return dFdx(data.v[i]); }

// CHECK-LABEL: %part_ = OpFunction
// CHECK:       OpStore
// CHECK:       [[V:%[0-9]+]] = OpLoad %float
// CHECK-NEXT:  OpDPdx %float [[V]]
float part() { data.wide = vec4(x); return dFdx(data.wide.y); }

// CHECK-LABEL: %restricted_ = OpFunction
// CHECK:       OpStore
// CHECK:       [[V:%[0-9]+]] = OpLoad %float
// CHECK-NEXT:  OpDPdx %float [[V]]
float restricted() { alone[1].x = x; return dFdx(alone[1].x); }

// CHECK-LABEL: %by_address_ = OpFunction
// CHECK:       OpStore
// CHECK:       [[V:%[0-9]+]] = OpLoad %float
// CHECK-NEXT:  OpDPdx %float [[V]]
float by_address() { far.x = x; return dFdx(far.x); }

// CHECK-LABEL: %texel_ = OpFunction
// CHECK:       OpImageWrite
// CHECK:       OpImageRead
float texel() { imageStore(picture, ivec2(i), vec4(x)); return dFdx(imageLoad(picture, ivec2(i)).x); }

// CHECK-LABEL: %exchanged_ = OpFunction
// CHECK:       OpAtomicExchange
// CHECK:       OpLoad %uint
float exchanged() { atomicExchange(data.count, 1u); return dFdx(float(data.count)); }

// CHECK-LABEL: %demoted_ = OpFunction
// CHECK:       OpDemoteToHelperInvocation
// CHECK:       OpStore
// CHECK:       [[V:%[0-9]+]] = OpLoad %float
// CHECK-NEXT:  OpDPdx %float [[V]]
float demoted() { if (x < 0.0) demote; data.v[0] = x; return dFdx(data.v[0]); }

// Two loads after the store still see one value.
// CHECK-LABEL: %twice_ = OpFunction
// CHECK:       OpStore
// CHECK:       [[V:%[0-9]+]] = OpLoad %float
// CHECK-NEXT:  OpFMul %float [[V]] [[V]]
float twice() { data.v[0] = x; return data.v[0] * data.v[0]; }

// Its stores to private variables and to outputs do take effect.
// CHECK-LABEL: %kept_ = OpFunction
// CHECK:       [[V:%[0-9]+]] = OpLoad %float %x
// CHECK:       OpDPdx %float [[V]]
float kept() { demote; own = x; colour = own; return dFdx(colour); }

void main() {
  colour = element() + part() + restricted() + by_address() + texel() + exchanged() + demoted() + twice() + kept();
}
