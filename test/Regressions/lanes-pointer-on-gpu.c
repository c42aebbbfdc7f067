// A pointer that differs by thread cannot pass through the `asm` that hides it elsewhere.
//
// RUN: env FROE_OPTIONS=-froe-force clang -O2 -fpass-plugin=%plugin --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib \
// RUN:   -Rpass=froe -S -emit-llvm %s -o - 2>&1 | FileCheck %s --implicit-check-not=" asm "

// CHECK: iterations together
void smooth(float *restrict in, float *restrict out, int count, int taps) {
  for (float *first = in, *end = in + count; first != end; first++) {
    float sum = 0;
    for (float *tap = first; tap < first + taps; tap++) {
      sum = sum * 0.5f + *tap;
      if (sum > 9) break;
    }
    *out++ = sum;
  }
}
