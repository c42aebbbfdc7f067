int printf(const char *, ...);

__attribute__((noinline)) void edges(int *out, const int *in, long n) {
  for (long i = 0; i < n; i++)
    out[i] += i + 2 < n ? in[i + 2] : 1;
}

int a[100], b[100];
volatile long size = 100;

int main(void) {
  edges(a, b, size);
  edges(b, a, size);
  edges(a, a, size);
  printf("%d %d\n", a[96], b[97]);
}
