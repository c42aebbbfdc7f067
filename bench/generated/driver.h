/* What the generated callers of loops need from driver.c, and what they give it. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* Calls start at offsets up to SLIDE in their data: more branches than a predictor can learn. */
#define SLIDE 65536

typedef void (*Function)(void);

struct Loop {
  const char *name;
  Function builds[2]; /* Without Froe, and with it. */
  /* Makes the arguments for size n, and returns how many elements a call visits. */
  size_t (*setup)(int n);
  /* Calls a build on data that starts `at` an offset, and `step` further on in each call. */
  void (*call)(Function build, long calls, size_t at, size_t step);
};
#define LOOP(name) {#name, {(Function)stock_##name, (Function)froe_##name}, setup_##name, call_##name}

/* Ends with an entry that has no name. */
extern const struct Loop loops[];

void *allocate(size_t bytes);
/* Memory that is cleared before a series of calls, and compared after it. */
void *allocate_output(size_t bytes);
/* Adds a result that is not in such memory to what is compared. */
void record(const void *result, size_t bytes);
/* A random number below `limit`. */
int noise(int limit);

#define OUTPUT(type, count) ((type *)allocate_output((count) * sizeof(type)))
/* An array in which element i is `value`. */
#define TABLE(type, count, value)                       \
  ({                                                    \
    type *table = allocate((count) * sizeof(type));     \
    for (size_t i = 0; i < (size_t)(count); i++) table[i] = (value); \
    table;                                              \
  })
#define DATA(type, count, value) TABLE(type, (count) + SLIDE - 1, value)
