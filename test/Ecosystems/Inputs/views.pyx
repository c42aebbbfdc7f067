# cython: language_level=3
def differences(double[:] to, double[:] source, int first, int count):
    cdef int i
    cdef double step
    for i in range(first, count):
        step = source[i + 1] - source[i]
        to[i] = step
