// RUN: %{optimize} 2>&1 >/dev/null | FileCheck %s --implicit-check-not=warning
#version 450
layout(binding = 2) buffer Dst { uint v[]; } dst;
void fill(out uint word) { word = 1u; }

void main() {
  // CHECK: warning: '{{.*}}.spv': 'one_arm' in 'main' may be read before it is written
  uint one_arm;
  if (dst.v[0] == 1u) one_arm = 1u;
  dst.v[1] = one_arm;

  // CHECK: warning: {{.*}} 'other_part'
  uvec2 other_part;
  other_part.x = 1u;
  dst.v[2] = other_part.y;

  // CHECK: warning: {{.*}} 'first_round'
  uint first_round;
  for (uint i = 0u; i < 4u; i++) dst.v[3] = first_round++;

  uint both_arms;
  if (dst.v[0] == 1u) both_arms = 1u;
  else both_arms = 2u;
  uvec4 in_parts;
  in_parts.x = 1u;
  in_parts.yz = uvec2(2);
  uint by_call, by_loop[100];
  fill(by_call);
  for (uint i = 0u; i < 100u; i++) by_loop[i] = i;
  uvec3 product = in_parts.xyz * both_arms;
  dst.v[4] = product.z + by_call + by_loop[70];
}
