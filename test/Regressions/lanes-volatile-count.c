// A volatile or atomic load gives the count, and has no address that lanes know.
//
// RUN: clang -O2 %load -mllvm -froe-force -Rpass=froe -c %s -o %t 2> %t.log
// RUN: not grep "iterations together" %t.log

void f(float *restrict out, const float *in, const _Atomic long *length, long n) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    long count = *length;
    for (long k = 0; k < count; k++) sum += in[k * n + i];
    out[i] = sum;
  }
}
void g(float *restrict out, const float *in, const volatile long *length, long n) {
  for (long i = 0; i < n; i++) {
    long count = *length;
    for (long k = 0; k < count; k++) out[i] = k;
  }
}
float h(const volatile long *length, long n) {
  float total = 0;
  for (long i = 0; i < n; i++)
    for (long k = 0, count = *length; k < count; k++) total += k;
  return total;
}
