// Promotion would replace two stores and a load with five phis.
//
// RUN: %{optimize} | FileCheck %s
// RUN: test $(wc -c < %t.after.spv) -le $(wc -c < %t.before.spv)
// CHECK:     %deep = OpVariable
// CHECK-NOT: OpPhi
#version 450
layout(binding = 2) buffer Dst { volatile uint word; } dst;
void main() {
  uint deep = 1u;
  if (dst.word > 1u) if (dst.word > 2u) if (dst.word > 3u) if (dst.word > 4u) if (dst.word > 5u)
    deep = 2u;
  dst.word = deep;
}
