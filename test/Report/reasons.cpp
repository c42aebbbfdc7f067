// This loop has one test, and is refused for what follows it.
// RUN: froe report %s | FileCheck %s

struct Sprite {
  ~Sprite();
};
void draw(int x, Sprite &);

// CHECK: reasons.cpp:[[@LINE+5]]:3: refused, in backward
// CHECK: kept an iteration ends in a call that may throw
// CHECK-NEXT: vectorized no
void backward(int start) {
  Sprite sprite;
  for (int x = start - 1; x >= 0; --x)
    draw(x, sprite);
}
