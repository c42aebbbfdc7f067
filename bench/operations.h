// Driver for a program with many operations, which is timed in lockstep with another build of it.
//
// For each `t` on standard input, the current operation prints its name, a digest of its first
// result, and its best time in nanoseconds. Any other character moves on to the next operation.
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

template <class Run> double batch_ns(Run &run, long repeats) {
  double start = now_ns();
  for (long i = 0; i < repeats; i++) once(run);
  return now_ns() - start;
}

template <class Run, class Result> void operation(const char *name, Run run, Result result) {
  once(run);
  uint64_t first = result();
  long repeats = 1;
  while (batch_ns(run, repeats) < 1e5) repeats *= 2;
  while (std::getchar() == 't') {
    double best = 1e300;
    for (int i = 0; i < 3; i++) best = std::min(best, batch_ns(run, repeats) / repeats);
    std::printf("%s %016llx %.1f\n", name, static_cast<unsigned long long>(first), best);
    std::fflush(stdout);
  }
}
