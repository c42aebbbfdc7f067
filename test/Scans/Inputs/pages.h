// What the tests of scans share.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define KERNEL __attribute__((weak))
#define FOR(i, first, last) for (long i = first; i <= (last); i++)
// For the test's own loops.
#define PLAIN __attribute__((optnone, noinline)) static

enum { PAGE = 4096, ARENA = 2 * PAGE };

// Two pages, between two that are not mapped.
PLAIN char *arena(void) {
  char *all = (char *)mmap(0, ARENA + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mprotect(all + PAGE, ARENA, PROT_READ | PROT_WRITE)) abort();
  return all + PAGE;
}

static uint64_t hash;
static void note(uint64_t value) { hash = (hash ^ value) * 0x100000001b3, hash ^= hash >> 29; }
static void note_bytes(const void *data, long count) {
  for (long i = 0; i < count; i += 8) {
    uint64_t word;
    memcpy(&word, (const char *)data + i, 8), note(word);
  }
}
static void show(const char *name) { printf("%s %016llx\n", name, (unsigned long long)hash), hash = 0; }
