// RUN: %compare clang++ %s | FileCheck %s --implicit-check-not="reuses one"
// RUN: env FROE_OPTIONS=-froe-carried=false %compare clang++ %s | not grep "heap box"

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <memory>

#define KERNEL extern "C" __attribute__((noinline))
struct Box { int type, owners; double real; };
enum { Integer = 1, Real = 4 };

static inline Box *box(double real, int type = Real) {
  auto *made = static_cast<Box *>(malloc(sizeof(Box)));
  if (!made) abort();
  *made = {type, 1, real};
  return made;
}
static inline void release(Box *b) { if (--b->owners == 0) free(b); }
KERNEL Box *generic(Box *b, double x) { return box(b->real - x, x > 5 ? Real : Integer); }
KERNEL void show(const Box *b) { printf("%d %a\n", b->type, b->real); }
const Box *seen;

// CHECK: own_box: the loop reuses one heap box
KERNEL Box *own_box(const double *x, int n) {
  Box *s = box(0);
  for (int i = 0; i < n; i++) {
    Box *next = s->type == Real ? box(s->real * 0.5 + x[i]) : generic(s, x[i]);
    free(s);
    s = next;
  }
  return s;
}

// The caller's box may be of another type, for some iterations.
// CHECK: callers_box: the loop reuses one heap box
KERNEL Box *callers_box(Box *s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    Box *next = s->type == Real ? box(s->real * 0.5 + x[i]) : generic(s, x[i]);
    free(s);
    s = next;
  }
  return s;
}

// The caller's box is smaller than the loop's, or null.
// CHECK: smaller_box: peeled an iteration
// CHECK: smaller_box: the loop reuses one heap box
KERNEL Box *smaller_box(Box *s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    Box *next = box(x[i], s ? s->type + 1 : 0);
    free(s);
    s = next;
  }
  return s;
}

// CHECK: released_first: the loop reuses one heap box
KERNEL Box *released_first(const double *x, int n) {
  Box *s = box(1);
  for (int i = 0; i < n; i++) {
    double real = s->real;
    free(s);
    s = box(real + x[i]);
  }
  return s;
}

// CHECK: counted: the loop reuses one heap box
KERNEL Box *counted(Box *s, const double *x, int n) {
  for (int i = 0; i < n; i++) {
    Box *square = box(x[i] * x[i]), *next = box(s->real + square->real);
    release(square);
    release(s);
    s = next;
  }
  return s;
}

// CHECK: sometimes: the loop reuses one heap box
KERNEL Box *sometimes(const double *x, int n) {
  Box *s = box(2);
  for (int i = 0; i < n; i++)
    if (x[i] > 3) {
      Box *next = box(s->real + x[i]);
      free(s);
      s = next;
      if (x[i] > 9) show(s);
    }
  return s;
}

// CHECK: two_kinds: the loop reuses one heap box
KERNEL Box *two_kinds(const double *x, int n) {
  Box *s = box(2);
  for (int i = 0; i < n; i++) {
    Box *next;
    if (x[i] < 9) next = box(s->real + x[i]);
    else show(s), next = box(s->type, Integer);
    free(s);
    s = next;
  }
  return s;
}

// CHECK: take_turns: the loop reuses one heap box
KERNEL Box *take_turns(const double *x, int n) {
  Box *a = box(0), *b = box(1);
  for (int i = 0; i < n; i++) {
    Box *next = box(a->real + b->real * x[i]);
    free(a);
    a = b, b = next;
  }
  free(a);
  return b;
}

// Each new field reads the other old one, and the unwritten one is zero.
// CHECK: zeroed: the loop reuses one heap box
KERNEL Box *zeroed(const double *x, int n) {
  Box *s = box(3);
  for (int i = 0; i < n; i++) {
    auto *next = static_cast<Box *>(calloc(1, sizeof(Box)));
    if (x[i] > 2) next->type = int(s->real) % 7;
    next->real = s->type + x[i];
    free(s);
    s = next;
  }
  return s;
}

// CHECK-COUNT-2: smart_pointers: the loop reuses one heap box
KERNEL Box *smart_pointers(const double *x, int n) {
  auto sum = std::make_unique<double>(0), speed = std::make_unique<double>(1);
  for (int i = 0; i < n; i++) {
    auto next = std::make_unique<double>(*sum + *speed);
    speed = std::make_unique<double>(*speed * 0.5 + x[i] - *sum / 8);
    sum = std::move(next);
  }
  return box(*sum);
}

// Refused: a call sees the new box while the old one lives.
KERNEL Box *escapes_early(const double *x, int n) {
  Box *s = box(0);
  for (int i = 0; i < n; i++) {
    Box *next = box(s->real + x[i]);
    show(next), show(s);
    free(s);
    s = next;
  }
  return s;
}

// Refused: an exit needs both boxes.
KERNEL Box *leaves_with_both(const double *x, int n) {
  Box *s = box(0);
  for (int i = 0; i < n; i++) {
    Box *next = box(s->real + x[i]);
    if (next->real > 30) return show(s), next;
    free(s);
    s = next;
  }
  return s;
}

// Refused: the box's address is stored.
KERNEL Box *stored(const double *x, int n) {
  Box *s = box(0);
  for (int i = 0; i < n; i++) {
    Box *next = box(s->real + x[i]);
    free(s);
    seen = s = next;
    show(seen);
  }
  return s;
}

// Refused: the box grows.
KERNEL Box *grows(const double *x, int n) {
  Box *s = box(0);
  for (int i = 0; i < n; i++) {
    auto *next = static_cast<Box *>(malloc(sizeof(Box) * (i + 1)));
    for (int k = 0; k <= i; k++) next[k] = {Real, 1, s[k ? k - 1 : 0].real + x[i]};
    free(s);
    s = next;
  }
  return s;
}

int main() {
  double x[100];
  for (int i = 0; i < 100; i++) x[i] = i * 7 % 11;
  auto finish = [](Box *b) { show(b), free(b); };
  for (int n : {0, 1, 2, 3, 4, 9, 40, 100}) {
    for (auto *kernel : {own_box, released_first, sometimes, two_kinds, take_turns, zeroed,
                         smart_pointers, escapes_early, leaves_with_both, stored, grows})
      finish(kernel(x, n));
    finish(callers_box(box(1), x, n));
    finish(callers_box(box(1, Integer), x + 8, n / 2));
    finish(smaller_box(nullptr, x, n / 2 + 1));
    finish(smaller_box(static_cast<Box *>(calloc(1, sizeof(int))), x, n / 2 + 1));
    Box *shared = box(5);
    shared->owners++;
    show(counted(shared, x, n));
    show(shared);
  }
}
