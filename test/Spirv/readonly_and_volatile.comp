// src.v[2] needs one load, although NonWritable sits on the member and a store to another
// buffer lies between the reads. Both loads of the volatile member must stay.
//
// RUN: %{optimize} | FileCheck %s --implicit-check-not=OpLoad
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// CHECK:      [[SOURCE:%.*]] = OpAccessChain {{.*}} %src
// CHECK-NEXT: OpLoad %uint [[SOURCE]]
// CHECK:      [[FLAG:%.*]] = OpAccessChain {{.*}} %dst %int_1
// CHECK-NEXT: OpLoad %uint [[FLAG]]
// CHECK-NEXT: OpLoad %uint [[FLAG]]
// RESULT: result: 30 31 60.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 1) readonly buffer Src { uint v[]; } src;
layout(std430, binding = 2) buffer Dst { uint v[4]; volatile uint flag; } dst;
void main() {
  dst.v[0] = src.v[2];
  dst.v[1] = src.v[2] + 1u;
  dst.v[2] = src.v[2] * 2u;
  dst.v[3] = dst.flag + dst.flag;
}
