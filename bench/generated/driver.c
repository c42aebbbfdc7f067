/* Compares and times the two builds of generated loops.
 *
 *   program ROUNDS NAME SIZE [NAME SIZE]...
 *
 * Prints a line for each loop and size: the nanoseconds of a call without Froe and with it, for each
 * round; or "failed:" and why. With no rounds, it only compares results.
 */
#include "driver.h"

#include <fenv.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
  BATCH_NS = 150000,
  CALLS_PER_CLEARING = 2048, /* So that no sum overflows. */
  COMPARED_CALLS = 5,
  MAX_OUTPUTS = 16,
  PAGE = 4096,
  TIMEOUT_SECONDS = 60,
};

static struct { void *data; size_t bytes; } outputs[MAX_OUTPUTS];
static int output_count;
static uint64_t digest;

/* Each array starts at its own fixed place in a page, so that runs agree on alignment, and loads do
 * not wait for stores to another array that have the same low address bits. */
void *allocate(size_t bytes) {
  static size_t offset;
  offset = (offset + 13 * 64) % PAGE;
  void *pages;
  if (posix_memalign(&pages, PAGE, offset + bytes)) abort();
  ASAN_POISON_MEMORY_REGION(pages, offset);
  return (char *)pages + offset;
}

void *allocate_output(size_t bytes) {
  if (output_count == MAX_OUTPUTS) abort();
  outputs[output_count].bytes = bytes;
  return outputs[output_count++].data = allocate(bytes);
}

void record(const void *result, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) digest = (digest ^ ((const uint8_t *)result)[i]) * 1099511628211ULL;
}

int noise(int limit) {
  static uint64_t state;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (state >> 32) * limit >> 32;
}

static double now_ns(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

/* One build of a loop, and how far through the data its calls have come. */
struct Trial {
  const struct Loop *loop;
  Function build;
  size_t at, step;
};

/* Returns the nanoseconds that the calls took. */
static double run(struct Trial *trial, long calls) {
  double start = now_ns();
  for (; calls > 0; calls -= CALLS_PER_CLEARING) {
    long series = calls < CALLS_PER_CLEARING ? calls : CALLS_PER_CLEARING;
    for (int i = 0; i < output_count; i++) memset(outputs[i].data, 0, outputs[i].bytes);
    trial->loop->call(trial->build, series, trial->at, trial->step);
    trial->at = (trial->at + series * trial->step) % SLIDE;
  }
  return now_ns() - start;
}

static uint64_t digest_of(struct Trial *trial) {
  digest = 14695981039346656037ULL;
  run(trial, COMPARED_CALLS);
  for (int i = 0; i < output_count; i++) record(outputs[i].data, outputs[i].bytes);
  return digest;
}

static void time_in_turn(struct Trial trials[2], int rounds) {
  long calls = 1;
  while (run(&trials[0], calls) + run(&trials[1], calls) < 2 * BATCH_NS) calls *= 2;
  for (int round = 0; round < rounds; round++) {
    double ns[2];
    for (int turn = 0; turn < 2; turn++) {
      int build = turn ^ (round & 1);
      ns[build] = run(&trials[build], calls) / calls;
    }
    printf("%.3f %.3f ", ns[0], ns[1]);
  }
}

static void measure(const struct Loop *loop, int size, int rounds) {
  /* An odd step reaches every offset. */
  size_t step = loop->setup(size) | 1;
  struct Trial trials[2] = {{loop, loop->builds[0], SLIDE - 1, step}, {loop, loop->builds[1], SLIDE - 1, step}};
  uint64_t expected = digest_of(&trials[0]);
  if (fetestexcept(FE_UNDERFLOW))
    printf("failed: the loop computes denormals");
  else if (digest_of(&trials[1]) != expected)
    printf("failed: a different result with Froe");
  else if (rounds)
    time_in_turn(trials, rounds);
}

int main(int argc, char **argv) {
  for (int i = 2; i + 1 < argc; i += 2) {
    const struct Loop *loop = loops;
    while (loop->name && strcmp(loop->name, argv[i])) loop++;
    if (!loop->name) return fprintf(stderr, "%s is not in this program\n", argv[i]), 1;
    /* In a process of its own, a case starts from the same state whatever ran before, and may crash. */
    pid_t child = fork();
    if (child == 0) {
      alarm(TIMEOUT_SECONDS);
      measure(loop, atoi(argv[i + 1]), atoi(argv[1]));
      fflush(stdout);
      _exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) return perror(argv[0]), 1;
    if (WIFSIGNALED(status)) printf("failed: %s", strsignal(WTERMSIG(status)));
    else if (status) printf("failed: exited with %d", WEXITSTATUS(status));
    printf("\n");
    fflush(stdout);
  }
}
