// RUN: %compare clang %s | FileCheck %s --implicit-check-not="is known"
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: clang -O3 -S -emit-llvm -o - %s | FileCheck %s --check-prefix=STOCK

#include <stdio.h>

#define KERNEL __attribute__((noinline))
typedef struct { unsigned flags; long value; } Object;
KERNEL long slow(long v) { return printf("slow %ld\n", v), v | 1; }
KERNEL void retag(Object *o) { o->flags ^= 3; }

// The tag holds on entry, and on each way round but the one that it rules out.
// CHECK: around_loop: removed a check whose outcome is known
// IR-LABEL: define {{.*}}@around_loop
// IR-NOT: @slow
// STOCK-LABEL: define {{.*}}@around_loop
// STOCK: @slow
// STOCK-LABEL: {{^}}}
KERNEL long around_loop(const long *x, int n) {
  long s = 1;
  for (int i = 0; i < n; i++) s = s & 1 ? s + 2 * x[i] : slow(s);
  return s;
}

// Each arm tests the type field in its own way, so no one test dominates.
// CHECK: after_join: removed a check whose outcome is known
// IR-LABEL: define {{.*}}@after_join
// IR-NOT: @slow
// STOCK-LABEL: define {{.*}}@after_join
// STOCK: @slow
// STOCK-LABEL: {{^}}}
KERNEL long after_join(Object *o, int which, double *out) {
  if (which) {
    if ((o->flags & 31) != 7) return -1;
    out[0] = 1;
  } else {
    if ((o->flags & 15) != 11) return -2;
    out[1] = 2;
  }
  long sum = 0;
  for (int i = 0; i < 3 + which; i++) sum += o->flags & 2 ? out[i]++ : slow(i);
  return sum;
}

// Refused: one way round loses the tag.
// IR-LABEL: define {{.*}}@loses_tag
// IR: @slow
// IR-LABEL: {{^}}}
KERNEL long loses_tag(const long *x, int n) {
  long s = 1;
  for (int i = 0; i < n; i++) s = s & 1 ? s + (x[i] > 4 ? 1 : 2) : slow(s);
  return s;
}

// Refused: the store may reach the field.
KERNEL long after_store(Object *o, unsigned *somewhere) {
  if ((o->flags & 31) != 7) return -1;
  *somewhere = 4;
  return (o->flags & 3) == 3 ? o->value : slow(o->value);
}

// Refused: so may one byte of it.
KERNEL long after_byte(Object *o, char byte) {
  if ((o->flags & 0x1f00) != 0) return -1;
  ((char *)o)[1] = byte;
  return o->flags & 0x100 ? slow(o->value) : o->value;
}

// Refused: and so may a call.
KERNEL long after_call(Object *o) {
  if ((o->flags & 31) != 7) return -1;
  retag(o);
  return (o->flags & 3) == 3 ? o->value : slow(o->value);
}

// Refused: the fact is about the object of the iteration before.
KERNEL long next_object(Object *o, int n) {
  long sum = 0;
  if (o->flags != 7) return -1;
  for (; n--; o++) sum += o->flags == 7 ? o->value : slow(o->value);
  return sum;
}

int main(void) {
  const long x[] = {1, 2, 3, 5, 8, 2, 1, 9};
  for (int n = 0; n <= 8; n++) printf("%ld %ld\n", around_loop(x, n), loses_tag(x, n));
  double out[4] = {0};
  for (unsigned flags = 0; flags < 40; flags++) {
    Object o[] = {{flags, 10}, {flags, 20}, {flags, 30}, {flags, 40}};
    printf("%ld\n", after_join(o, 0, out));
    printf("%ld\n", after_join(o, 1, out));
    printf("%ld\n", after_store(o + 1, &o[1].flags));
    printf("%ld\n", after_byte(o + 2, flags));
    printf("%ld\n", after_call(o + 3));
    printf("%ld\n", next_object(o, 4));
  }
}
