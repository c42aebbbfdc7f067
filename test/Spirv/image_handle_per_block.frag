// The first two lookups share a load, but a loaded image or sampler must not cross a block.
//
// RUN: %{optimize} | FileCheck %s --implicit-check-not='OpLoad {{.*}} %albedo'
// CHECK: OpLoad {{.*}} %albedo
// CHECK: OpBranchConditional
// CHECK: OpLoad {{.*}} %albedo
#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
  vec4 c = textureLod(albedo, uv, 0.0) + textureLod(albedo, uv.yx, 1.0);
  if (c.a > 0.5) c *= textureLod(albedo, uv * 2.0, 2.0);
  colour = c;
}
