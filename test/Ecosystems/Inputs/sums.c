/* Running sums of an array, as an ahead-of-time Ruby compiler would emit them. */
#include <ruby.h>

// Ruby 3.3 has no transient heap.
#ifndef RARRAY_CONST_PTR_TRANSIENT
#define RARRAY_CONST_PTR_TRANSIENT RARRAY_CONST_PTR
#endif

static inline VALUE add(VALUE a, VALUE b) {
  if (RB_LIKELY(FIXNUM_P(a) && FIXNUM_P(b))) return LONG2NUM(FIX2LONG(a) + FIX2LONG(b));
  return rb_funcall(a, '+', 1, b);
}

static inline VALUE item(VALUE array, long i) {
  return i < RARRAY_LEN(array) ? RARRAY_CONST_PTR_TRANSIENT(array)[i] : Qnil;
}

/* Writes the low byte of each sum to a string. */
static VALUE running_sums(VALUE self, VALUE to, VALUE from, VALUE sum) {
  rb_str_modify(to);
  for (long i = 0; i < RSTRING_LEN(to); i++) {
    sum = add(sum, item(from, i));
    RSTRING_PTR(to)[i] = FIXNUM_P(sum) ? FIX2LONG(sum) | 1 : '?';
  }
  return sum;
}

void Init_sums(void) { rb_define_global_function("running_sums", running_sums, 3); }
