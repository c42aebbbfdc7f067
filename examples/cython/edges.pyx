# Bounds checks and negative indices stay switched on.
def edges(int[::1] out, int[::1] image, int height, int width):
    cdef int y, x, k
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            k = y * width + x
            out[k] = 4 * image[k] - image[k - 1] - image[k + 1] - image[k - width] - image[k + width]
