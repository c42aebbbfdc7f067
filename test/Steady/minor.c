// A loop that would gain little gets no copy if it is a small part of its function.
// RUN: clang -O2 -fpass-plugin=%plugin -Rpass=froe -Rpass-missed=froe -c %s -o /dev/null 2>&1 | FileCheck %s

struct Hash {
  unsigned long state, count;
};
void work(long);

static inline void mix(struct Hash *hash, unsigned char *bytes, long n) {
  for (long i = 0; i < n; i++) {
    bytes[i] ^= hash->state;
    hash->state = hash->state * 33 + bytes[i];
    hash->count++;
  }
}

// CHECK: remark: the steady loop runs without
void alone(struct Hash *hash, unsigned char *bytes, long n) { mix(hash, bytes, n); }

// CHECK: remark: loop left alone: the loop would gain little, and seems a small part of its function
void among_others(struct Hash *hash, unsigned char *bytes, long n) {
  mix(hash, bytes, n);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      work(j);
}

static inline void average(unsigned char *row, const unsigned char *above, long n) {
  for (long i = 3; i < n; i++) row[i] += (row[i - 3] + above[i]) / 2;
}

// CHECK: remark: the steady loop runs without 1 recomputation
void modest_alone(unsigned char *row, const unsigned char *above, long n) { average(row, above, n); }

// CHECK: remark: loop left alone: the loop would gain little, and seems a small part of its function
void modest_in_a_nest(unsigned char *rows, const unsigned char *above, long n) {
  for (long y = 0; y < n; y++) {
    average(rows + y * n, above, n);
    for (long i = 0; i < n; i++)
      for (long j = 0; j < n; j++)
        work(j);
  }
}
