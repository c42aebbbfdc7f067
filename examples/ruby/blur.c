// blur(string) averages each byte with its neighbours.
#include <ruby.h>

static VALUE blur(VALUE self, VALUE text) {
  StringValue(text);
  long n = RSTRING_LEN(text);
  VALUE result = rb_str_new(NULL, n);
  const unsigned char *in = (unsigned char *)RSTRING_PTR(text);
  unsigned char *out = (unsigned char *)RSTRING_PTR(result);
  for (long i = 0; i < n; i++)
    out[i] = (in[i > 0 ? i - 1 : 0] + in[i] + in[i + 1 < n ? i + 1 : i]) / 3;
  return result;
}

void Init_blur(void) { rb_define_global_function("blur", blur, 1); }
