void regions(int *restrict out, const int *a, const int *b, int m, int n) {
  for (int i = 0; i < n; i++)
    out[i] = i < m ? a[i] * 3 : b[i - m] + 1;
}
