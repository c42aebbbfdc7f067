def correlate(double[::1] out, double[::1] data, double[::1] taps):
    cdef Py_ssize_t i, k
    cdef double total
    for i in range(out.shape[0]):
        total = 0
        for k in range(taps.shape[0]):
            total += taps[k] * data[i + k]
        out[i] = total
