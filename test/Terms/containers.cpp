// RUN: clang++ -std=c++20 -O1 -g -S -emit-llvm %s -o - | print-terms | FileCheck %s

#include <span>
#include <vector>

struct Packet {
  std::vector<unsigned char> payload;
  unsigned char key;
  void mask();
};

// CHECK-LABEL: function _ZN6Packet4maskEv
// CHECK-DAG: load key in this;
// CHECK-DAG: store payload[i] in payload;
// CHECK-DAG: test i + 1 < payload.size();
void Packet::mask() {
  for (unsigned long i = 0; i < payload.size(); i++)
    payload[i] ^= key;
}

// CHECK-LABEL: function nested
// CHECK: load table[y][x] in table[y];
extern "C" int nested(std::vector<std::vector<int>> &table, long y, long x) {
  return table[y][x];
}

// CHECK-LABEL: function view
// CHECK-DAG: test {{i < row.size\(\)|row.size\(\) > i}};
// CHECK-DAG: load row[i] in row;
extern "C" int view(std::span<int> row, unsigned long i) {
  return i < row.size() ? row[i] : 0;
}
