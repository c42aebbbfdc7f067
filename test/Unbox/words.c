// Three encodings, none of which Froe knows. Each loop gives up at a value that
// does not fit, and returns the word that it had.
// RUN: %compare clang -ffp-contract=off %s | FileCheck %s --implicit-check-not=boxed
// RUN: FileCheck %s --check-prefix=IR < %t.ll

#include <stdint.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))
typedef uint64_t Word;
static inline Word bits(double d) { return (union { double d; Word w; }){.d = d}.w; }
static inline double real(Word w) { return (union { Word w; double d; }){.w = w}.d; }
KERNEL Word give_up(Word s, int i) { return printf("left at %d: ", i), s; }

// Three bits of the exponent are rotated down, and a tag replaces two of them.
static inline int fits_rotated(double d) { return (bits(d) >> 60 & 7) - 3 < 2; }
static inline Word rotate(double d) { return (__builtin_rotateleft64(bits(d), 3) & ~3ul) | 2; }
static inline double unrotate(Word w) { return real(__builtin_rotateright64((2 - (w >> 63)) | (w & ~3ul), 3)); }

// CHECK: rotated: a value stays unboxed across iterations
// IR-LABEL: define {{.*}}@rotated
// IR: phi double
// IR-LABEL: {{^}}}
KERNEL Word rotated(Word s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    double next = unrotate(s) * x[i];
    if (!fits_rotated(next)) return give_up(s, i);
    s = rotate(next);
  }
  return s;
}

// CHECK: temporary: a value is used without being boxed
KERNEL Word temporary(Word s, const double *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) {
    double square = x[i] * x[i];
    if (!fits_rotated(square)) return give_up(s, i);
    s ^= rotate(square);
    sum += unrotate(rotate(square));
  }
  return s + bits(sum);
}

// Zero has a word of its own, which it takes from another value.
#define ZERO 0x8000000000000002
// CHECK: special_zero: a value stays unboxed across iterations
KERNEL Word special_zero(Word s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    double next = (s == ZERO ? 0 : unrotate(s)) * x[i] + (i & 1);
    if (bits(next) != 0x3000000000000000 && fits_rotated(next)) s = rotate(next);
    else if (!bits(next)) s = ZERO;
    else return give_up(s, i);
  }
  return s;
}

// Doubles are shifted up, to leave the lowest words to pointers.
// CHECK: offset: a value stays unboxed across iterations
KERNEL Word offset(Word s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    double next = real(s - (1ul << 49)) * x[i];
    if (next != next) return give_up(s, i);
    s = bits(next) + (1ul << 49);
  }
  return s;
}

// CHECK: tagged: a value stays unboxed across iterations
KERNEL Word tagged(Word s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    int64_t next = (Word)((int64_t)s >> 3) * 5 + (bits(x[i]) >> 60);
    if (next >= 1l << 60 || next < -(1l << 60)) return give_up(s, i);
    s = (Word)next << 3 | 5;
  }
  return s;
}

// Refused: this guard lets through one value that loses its sign.
KERNEL Word off_by_one(Word s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    int64_t next = (Word)((int64_t)s >> 3) * (bits(x[i]) >> 61);
    if (next > 1l << 60 || next < -(1l << 60)) return give_up(s, i);
    s = (Word)next << 3 | 5;
  }
  return s;
}

// Refused: nothing checks the exponent.
KERNEL Word unguarded(Word s, const double *x, int n) {
  for (int i = 0; i < n; i++) s = rotate(unrotate(s) * x[i]);
  return s;
}

int main(void) {
  static const double factors[] = {2, 1e30, -1e-30, 0, 1.0 / 0};
  const Word starts[] = {rotate(1.5), rotate(-3), ZERO, 0, 13, -3, 7, 1ul << 50, bits(2) + (1ul << 49)};
  Word (*const kernels[])(Word, const double *, int) = {rotated, temporary, special_zero, offset,
                                                        tagged,  off_by_one, unguarded};
  double x[80];
  for (int f = 0; f < 5; f++) {
    for (int i = 0; i < 80; i++) x[i] = f > 2 && i % 9 != 3 ? 1.25 : factors[f];
    for (int k = 0; k < 7; k++)
      for (int s = 0; s < 9; s++)
        for (int n = 0; n < 80; n = 2 * n + 1) printf("%lx\n", kernels[k](starts[s], x, n));
  }
}
