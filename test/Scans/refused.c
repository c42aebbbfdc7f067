// Each loop is left alone, for the reason that the remark gives.
//
// REQUIRES: x86_64
// DEFINE: %{clang} = clang -O2 -fpass-plugin=%plugin -Rpass=froe -Rpass-missed=froe -fno-caret-diagnostics -g -c %s -o %t.o
// RUN: %{clang} %if !llvm-before-21 %{-DCALLS_STRLEN%} 2>&1 | FileCheck %s --implicit-check-not="at once" --implicit-check-not="one by one"

long table(const unsigned char *text, const char *is_space) {
  long i = 0;
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} one by one: `is_space[{{.*}}]` does not move along an array
  while (!is_space[text[i]]) i++;
  return i;
}

unsigned hash(const char *text) {
  unsigned h = 0;
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} one by one: each needs a result of the one before
  for (; *text; text++) h = h * 31 + *text;
  return h;
}

long divides(const int *a, long n) {
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} one by one: an operation has no vector form
  for (long i = 0; i < n; i++)
    if (1000 / a[i] == 3) return i;
  return -1;
}

long feeds_itself(char *a, long n) {
  long i = 0;
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} one by one: the store to `{{.*}}` may feed the next
  for (; i < n && a[i]; i++) a[i + 12] = a[i] - 1;
  return i;
}

int short_array[20];
long too_short(int key) {
  long i = 0;
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} one by one: groups would gain too little
  while (short_array[i] != key) i++;
  return i;
}

void draw(int, int);
long minor(const char *name, int n) {
  long i = 0;
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} one by one: the loop seems a small part of its function
  while (name[i] > 32) i++;
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) draw(x, y);
  return i;
}

// These are no scans, and get no remark.
long is_volatile(const volatile char *text) {
  long i = 0;
  while (text[i] > 32) i++;
  return i;
}

long is_atomic(const _Atomic int *a) {
  long i = 0;
  while (a[i] > 32) i++;
  return i;
}

long opted_out(const char *text) {
  long i = 0;
#pragma clang loop vectorize(disable)
  while (text[i] > 32) i++;
  return i;
}

// Newer versions of LLVM call `strlen` for this one, and all vectorize the next.
#ifdef CALLS_STRLEN
long length(const char *text) {
  long i = 0;
  while (text[i]) i++;
  return i;
}
#endif

int greatest(const int *a, long n) {
  int most = 0;
  for (long i = 0; i < n; i++)
    if (a[i] > most) most = a[i];
  return most;
}
