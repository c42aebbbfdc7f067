// Checks a mesh's indices against a count in the same structure, and says which one is bad.
#include "harness.h"

struct mesh { const uint16_t *indices; size_t index_count; uint32_t vertex_count; size_t bad; };

KERNEL int validate(struct mesh *m) {
  size_t i = 0;
#ifdef HAND
  typedef VECTOR(uint16_t, 16) u16x16;
  if (m->vertex_count > 0xffff) return 0;
  while (i + 16 <= m->index_count && !ANY(AT(u16x16, &m->indices[i]) >= (uint16_t)m->vertex_count)) i += 16;
#endif
  for (; i < m->index_count; i++) {
    if (m->indices[i] >= m->vertex_count) {
      m->bad = i;
      return -1;
    }
  }
  return 0;
}

static struct mesh mesh;
static int64_t *answer;
static void setup(int n) { mesh = (struct mesh){(uint16_t *)shorts(n), n, n < 100 ? 900 : 1000, 0}, answer = longs(1); }
static void run(void) { *answer = validate(&mesh) ? (int64_t)mesh.bad : -1; }
BENCH(6000)
