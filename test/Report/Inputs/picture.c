// </script><script>document.title = "injected"</script><!-- größe
void größe(unsigned char *out, struct Image *in, int w, int *tone) {
  for (int x = 0; x < w; x++)
    out[x] = in->row[max(x - 1, 0)] + in->row[min(x + 2, w - 1)] + *tone;
  for (int i = 0; i < w; i++)
    if (i < 3) log("<b>");
}
