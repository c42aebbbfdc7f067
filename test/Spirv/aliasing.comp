// A store may reach what a later load reads, by another name.
//
// RUN: %{optimize} | FileCheck %s
#version 450
layout(binding = 0) buffer Many { uint a, b; } many[2];
layout(binding = 1) readonly buffer View { uint a; } view;
layout(binding = 1) buffer Same { uint a; } same;
layout(binding = 2) restrict buffer Alone { uint a; } alone;
layout(binding = 3) coherent buffer Live { uint a; } live;
layout(binding = 4) readonly buffer Fixed { uint a; } fixed_ones[2];

// CHECK-LABEL:   %descriptors_ = OpFunction
// CHECK-COUNT-1: OpLoad
void descriptors() {
  many[0].b = 1u;
  many[1].a = 2u;
  alone.a = many[0].b;
}

// CHECK-LABEL:   %one_binding_ = OpFunction
// CHECK-COUNT-2: OpLoad
void one_binding() {
  same.a = view.a + 1u;
  alone.a = view.a;
}

// CHECK-LABEL:   %live_data_ = OpFunction
// CHECK-COUNT-2: OpLoad
void live_data() {
  live.a = 1u;
  alone.a = live.a + live.a;
}

// CHECK-LABEL: %promised_apart_ = OpFunction
// CHECK:       OpLoad
// CHECK-NOT:   OpLoad
void promised_apart() {
  alone.a = fixed_ones[1].a;
  same.a = fixed_ones[1].a + 1u;
  many[0].a = alone.a;
}

void main() {
  descriptors();
  one_binding();
  live_data();
  promised_apart();
}
