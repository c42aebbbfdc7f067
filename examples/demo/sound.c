// Filters a recording, mixes it into another and looks for clipping: a nest, a
// checked loop and a scan. Nothing in it was written with an optimizer in mind.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  float *samples;
  size_t length;
} Track;

// No compiler may reorder this sum.
void filter(float *y, const float *x, size_t n, const float *taps, int count) {
  for (size_t i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < count; k++)
      sum += taps[k] * x[i + k];
    y[i] = sum;
  }
}

static float *at(const Track *track, size_t i) {
  if (i >= track->length) {
    fprintf(stderr, "no sample %zu in a track of %zu\n", i, track->length);
    exit(1);
  }
  return &track->samples[i];
}

// Every access is checked.
void mix(Track *into, const Track *from, size_t n, size_t delay) {
  for (size_t i = 0; i < n; i++)
    *at(into, i + delay) = 0.5f * (*at(into, i + delay) + *at(from, i));
}

// Its data ends it.
size_t first_clipped(const float *x, size_t n) {
  for (size_t i = 0; i < n; i++)
    if (fabsf(x[i]) > 1)
      return i;
  return n;
}

static Track new_track(size_t length) {
  Track track = {calloc(length, sizeof(float)), length};
  if (!track.samples)
    abort();
  return track;
}

int main(int argc, char **argv) {
  size_t n = argc > 1 ? atoi(argv[1]) : 48000;
  int count = argc > 2 ? atoi(argv[2]) : 31;
  Track raw = new_track(n + count), taps = new_track(count),
        smooth = new_track(n), master = new_track(n + 300);
  for (size_t i = 0; i < raw.length; i++)
    raw.samples[i] = (i * i % 2001) / 1000.f - 1;

  unsigned checksum = 0;
  for (int take = 0; take < 300; take++) {
    taps.samples[take % count] = 1.f / count;
    filter(smooth.samples, raw.samples, n, taps.samples, count);
    mix(&master, &smooth, n, take);
    checksum = checksum * 31 + first_clipped(master.samples, master.length);
    checksum += (int)(master.samples[n / 2] * 1e6f);
  }
  printf("%zu samples, checksum %08x\n", n, checksum);
}
