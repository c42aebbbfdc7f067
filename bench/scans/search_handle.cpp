// Whether a list of observers holds a pointer.
#include <vector>
#include "harness.h"

struct Subject {
  std::vector<const int *> observers;
  bool has(const int *observer) const;
};

KERNEL bool Subject::has(const int *observer) const {
#ifdef HAND
  size_t i = 0;
  for (; i + 8 <= observers.size(); i += 8)
    if (ANY((AT(i64x4, &observers[i]) == (int64_t)observer) | (AT(i64x4, &observers[i + 4]) == (int64_t)observer)))
      return true;
  for (; i < observers.size(); i++)
    if (observers[i] == observer) return true;
#else
  for (const int *known : observers)
    if (known == observer) return true;
#endif
  return false;
}

static Subject subject;
static int *objects, *answers, size;
static void setup(int n) {
  size = n, objects = ints(n + 1), answers = ints(2);
  subject.observers.clear();
  for (int i = 0; i < n; i++) subject.observers.push_back(&objects[i]);
}
static void run() { answers[0] = subject.has(&objects[size]), answers[1] = subject.has(&objects[size / 2]); }
BENCH(1000)
