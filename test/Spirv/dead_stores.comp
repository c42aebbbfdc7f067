// RUN: %{optimize} | FileCheck %s
// RUN: %{execute} | FileCheck %s --check-prefix=RESULT
// RESULT: result: 21 32 41 51 62.
#version 450
layout(binding = 0) uniform Cfg { uint one; } cfg;
layout(binding = 2) buffer Dst { uint v[]; } dst;
uvec2 global;

// CHECK-LABEL: %never_read_ = OpFunction
// CHECK-NOT:   {{OpVariable|OpLoad|OpStore}}
void never_read() {
  uint unread[4];
  unread[cfg.one] = 11u;
}

// CHECK-LABEL: %across_blocks_ = OpFunction
// CHECK-NOT:   OpStore
// CHECK:       OpBranchConditional
// CHECK-NOT:   %uint_29
void across_blocks() {
  uint table[2] = uint[](cfg.one, 28);
  if (cfg.one == 1u) table = uint[](20, 21);
  else table = uint[](22, 23);
  dst.v[0] = table[cfg.one];
  table[cfg.one] = 29u;
}

// CHECK-LABEL: %overwritten_ = OpFunction
// CHECK-NOT:   OpStore
// CHECK:       OpStore %global
void overwritten() {
  global.x = 39u;
  global = uvec2(31, 32);
  dst.v[1] = global[cfg.one];
}

// The next iteration reads it.
// CHECK-LABEL: %read_later_ = OpFunction
// CHECK:       OpStore {{.*}} %uint_41
void read_later() {
  uint table[2] = uint[](0, 0);
  for (uint i = 0u; i < 2u; i++) {
    dst.v[2] = table[cfg.one];
    table[1] = 41u;
  }
}

void publish() { dst.v[3] = global.x; }

// CHECK-LABEL: %read_between_ = OpFunction
// CHECK:       OpStore {{.*}} %uint_51
// CHECK:       OpStore {{.*}} %uint_62
void read_between() {
  global.x = 51u;
  publish();
  global.x = 61u;
  global.y = 62u;
  dst.v[4] = global[cfg.one];
  global.y = 63u;
}

void main() {
  never_read();
  across_blocks();
  overwritten();
  read_later();
  read_between();
}
