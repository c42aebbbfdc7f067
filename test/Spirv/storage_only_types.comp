// Without the capability Int16, a vector of shorts can be loaded but not taken apart.
//
// RUN: %{optimize} | FileCheck %s --implicit-check-not=OpCompositeExtract
// CHECK: OpLoad %v2ushort
// CHECK: OpLoad %ushort
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 1) readonly buffer Src { u16vec2 pair; } src;
layout(binding = 2) buffer Dst { uvec2 pair; uint last; } dst;
void main() {
  dst.pair = uvec2(src.pair);
  dst.last = uint(src.pair.y);
}
