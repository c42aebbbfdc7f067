// Masks a packet's bytes. Any of those stores could change the vector's size,
// as far as a compiler knows.
#include <cstdio>
#include <vector>

struct Packet {
  std::vector<unsigned char> Payload;
  unsigned char Key;
};

[[gnu::noinline]] void mask(Packet &P) {
  for (std::size_t I = 0; I < P.Payload.size(); I++)
    P.Payload[I] ^= P.Key;
}

int main() {
  Packet P{std::vector<unsigned char>(4096, 1), 0x3c};
  for (int Pass = 0; Pass < 10001; Pass++)
    mask(P);
  std::printf("mask: %d\n", P.Payload.back());
}
