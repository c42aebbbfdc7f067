// Conditions are solved for the counter, and only the tightest bounds are kept.
// RUN: froe report %s -- -froe-regions=false | FileCheck %s

// CHECK: conditions.c:[[@LINE+5]]:3: changed, in sharpen
// CHECK: when 2 <= x < w - 2, and `out` does not overlap `*tone`{{$}}
// CHECK: vectorized yes
// CHECK-NEXT: accesses in[x]: sequential load, at offsets -2, -1, 0, +1, +2, away from the borders
void sharpen(int *out, const int *in, int first, int w, const int *tone) {
  for (int x = first; x < w; x++) {
    int left = (x > 0 ? in[x - 1] : 0) + (x > 1 ? in[x - 2] : 0);
    int right = in[x + 1 < w ? x + 1 : w - 1] + in[x + 2 < w ? x + 2 : w - 1];
    out[x] = (4 * in[x] - left - right) * *tone;
  }
}

// One unsigned compare is two bounds.
// CHECK: conditions.c:[[@LINE+3]]:3: changed, in shifted
// CHECK: when 3 <= i < length + 3{{$}}
void shifted(int *restrict out, const int *in, long n, unsigned long length) {
  for (long i = 0; i < n; i++)
    out[i] = (unsigned long)(i - 3) < length ? in[i - 3] : 7;
}

struct Buffer {
  unsigned char *bytes;
  long size;
};
// CHECK: conditions.c:[[@LINE+5]]:3: changed, in invert
// CHECK: when `b->bytes` does not overlap {{its own pointer or `b->size`|`b->size` or its own pointer}}
// CHECK: accesses b->bytes, b->size: invariant load, at byte offsets 0, 8
// CHECK-NEXT: b->bytes[i]: sequential load and store
void invert(struct Buffer *b) {
  for (long i = 0; i < b->size; i++)
    b->bytes[i] ^= 255;
}

void consume(int);
// CHECK: conditions.c:[[@LINE+4]]:3: refused, in calls
// CHECK: kept `*count` stays in memory, because a call may use it
// CHECK: advice If nothing in the loop changes `*count`, copy it to a local variable before the loop.
void calls(const int *count) {
  for (int i = 0; i < *count; i++)
    consume(i);
}

// A loop that changed can still keep something.
// CHECK: conditions.c:[[@LINE+3]]:3: changed, in look_up
// CHECK: kept the test `{{.*}}limit` stays, because it cannot be decided before the loop
void look_up(int *restrict out, const unsigned *keys, long n, unsigned limit) {
  for (long i = 0; i < n; i++) {
    if (keys[i] >= limit)
      __builtin_trap();
    out[i] = keys[i + 1 < n ? i + 1 : n - 1] + keys[i + 2 < n ? i + 2 : n - 1];
  }
}

// LLVM counts with i + 1 in both.
// CHECK: conditions.c:[[@LINE+4]]:3: changed, in down
// CHECK: when i >= 3{{$}}
// CHECK: accesses in[i]: sequential load, at offsets -3, 0
void down(int *restrict out, const int *in, int n) {
  for (int i = n - 1; i >= 0; i--)
    out[i] = in[i] + (i >= 3 ? in[i - 3] : 0);
}
// CHECK: conditions.c:[[@LINE+3]]:3: changed, in down_to_zero
// CHECK: when i >= 3{{$}}
void down_to_zero(int *restrict out, const int *in, int n) {
  for (int i = n; i-- > 0;)
    out[i] = in[i] + (i >= 3 ? in[i - 3] : 0);
}

// CHECK: conditions.c:[[@LINE+3]]:3: changed, in own_element
// CHECK: when `a[i]` is not `a[size - k]`{{$}}
void own_element(int *a, int size, int k, int n) {
  for (int i = 0; i < n; i++)
    a[i] += a[size - k];
}

// `p` and `first` start as one value, which must not be called `p` in the loop.
// CHECK: conditions.c:[[@LINE+5]]:3: {{.*}}, in two_names
// CHECK: the test `p < first`
void two_names(const int *begin, int start, int n) {
  const int *p = begin + start;
  const int *first = p;
  for (int i = 0; i < n; i++) {
    consume(i);
    if (p < first)
      break;
    p += *p;
  }
}

// A local copy of what the loop writes must be stored back.
// CHECK: conditions.c:[[@LINE+3]]:3: refused, in writes_it
// CHECK: advice If the loop reaches `val[1]` in no other way, keep it in a local variable, and store that when the loop ends.
void writes_it(int *val, int n) {
  for (int i = 0; i < n; i++) {
    consume(i);
    val[1] += i;
  }
}
// CHECK: conditions.c:[[@LINE+4]]:3: refused, in may_write_it
// CHECK-NOT: advice
// CHECK: vectorized
void may_write_it(int *val, int n) {
  for (int i = 0; i < n; i++) {
    consume(val[1]);
    val[i] = i;
  }
}
