// Driver for operations of third-party header libraries, built with their assertions on.
//
// Each operation prints its name, a digest of its first result, and its best time in nanoseconds.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>

// Read at run time, so that no compiler specializes a loop for its size.
inline int opaque(int value) {
  volatile int copy = value;
  return copy;
}

inline uint32_t next_random() {
  static uint64_t state;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

template <class T> uint64_t digest(const T *data, size_t count) {
  uint64_t hash = 14695981039346656037ULL;
  for (size_t i = 0; i < count * sizeof(T); i++)
    hash = (hash ^ reinterpret_cast<const uint8_t *>(data)[i]) * 1099511628211ULL;
  return hash;
}

inline double now_ns() {
  timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

template <class Run> __attribute__((noinline)) void once(Run &run) {
  run();
  __asm__ volatile("" ::: "memory");
}

template <class Run, class Result> void operation(const char *name, Run run, Result result) {
  once(run);
  uint64_t first = result();
  double best = 1e300, start = now_ns();
  for (int i = 0; i < 3 || now_ns() - start < 4e6; i++) {
    double before = now_ns();
    once(run);
    best = std::min(best, now_ns() - before);
  }
  std::printf("%s %016llx %.0f\n", name, static_cast<unsigned long long>(first), best);
}
