// A loop that stays scalar names what keeps it so.
// RUN: froe report %s -- --target=x86_64-linux-gnu | FileCheck %s --implicit-check-not='  obstacle'

double sqrt(double);
int work(int);

// CHECK-LABEL: nothing to do, in ordered
// CHECK: obstacle ordered sum: `sum` is built up in floating point, which must keep its order (line [[@LINE+4]])
float ordered(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

// CHECK-LABEL: , in carried
// CHECK: obstacle dependence: each iteration needs `hash` from the one before
unsigned carried(const unsigned char *bytes, int n) {
  unsigned hash = 0;
  for (int i = 0; i < n; i++)
    hash = hash * 31 + bytes[i];
  return hash;
}

// CHECK-LABEL: , in in_memory
// CHECK: obstacle dependence: what one iteration writes as `a[2 * i + 2]`, another may use as `a[i]`
void in_memory(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[2 * i + 2] = a[i] + 1;
}

// CHECK-LABEL: , in call
// CHECK: obstacle call: the loop calls `work`
void call(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = work(a[i]);
}

// CHECK-LABEL: , in root
// CHECK: obstacle call: the loop calls `sqrt`, which sets `errno`
void root(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = sqrt(a[i]);
}

// CHECK-LABEL: , in histogram
// CHECK: obstacle gather: `counts[in[i]]` comes from an address that depends on data
// CHECK: obstacle scatter: `counts[in[i]]` goes to an address that depends on data
void histogram(int *counts, const unsigned char *in, int n) {
  for (int i = 0; i < n; i++)
    counts[in[i]]++;
}

struct Node {
  struct Node *next;
};
// CHECK-LABEL: , in length
// CHECK: obstacle dependence: each iteration needs `p` from the one before
// CHECK: obstacle exit: the test `{{.*}} == null` may end the loop
int length(struct Node *p) {
  int n = 0;
  for (; p; p = p->next)
    n++;
  return n;
}

// CHECK-LABEL: , in divide
// CHECK: obstacle division: integers are divided by a variable
void divide(long *a, long d, int n) {
  for (int i = 0; i < n; i++)
    a[i] /= d;
}

// The sum is as ordered as the first, but it is no longer in the way.
// CHECK-LABEL: changed, in filter
// CHECK: changed runs {{[0-9]+}} iterations together, as vectors
// CHECK: obstacles.c:[[@LINE+5]]:5: changed with its nest, in filter
// CHECK: vectorized yes: by Froe: the loop at line [[@LINE+2]] runs
void filter(float *restrict y, const float *x, const float *taps, int n, int count) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < count; k++)
      sum += taps[k] * x[i + k];
    y[i] = sum;
  }
}

// The inner loop, where the time goes, says why the outer one got no lanes.
// CHECK: obstacles.c:[[@LINE+8]]:3: refused, in total
// CHECK: obstacle nest: the loop holds another
// CHECK: obstacle dependence: each iteration needs `sum`
// CHECK: obstacles.c:[[@LINE+6]]:5: refused, in total
// CHECK: kept the loop at line [[@LINE+4]] runs one iteration at a time: each iteration needs `sum`
// CHECK: obstacle ordered sum
float total(const float *x, int n, int count) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    for (int k = 0; k < count; k++)
      sum += x[i * count + k];
  return sum;
}

// An exit is no obstacle to a scan.
// CHECK-LABEL: changed, in first_zero
// CHECK: changed the loop tests {{[0-9]+}} iterations at once
// CHECK: vectorized yes: by Froe
int first_zero(const unsigned char *bytes, int n) {
  for (int i = 0; i < n; i++)
    if (bytes[i] == 0 || bytes[i] == 10)
      return i;
  return -1;
}
