// The vectors of 32-bit Arm flush denormals to zero, and its scalars do not.
//
// RUN: clang -O2 --target=armv7a-linux-gnueabihf -mfpu=neon -fpass-plugin=%plugin -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='x float>'
// CHECK: fmul float

float f(int n, int count, float tiny) {
  float total = 0;
  for (int j = 0; j < n; j++) {
    float x = j * tiny;
    for (int k = 0; k < count; k++) x = x * 0.5f + tiny;
    total += x;
  }
  return total;
}
