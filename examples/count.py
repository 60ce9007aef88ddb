"""Counts numpy arrays in place, through ctypes. The argument is the path of libqcrunch.so."""
import ctypes
import sys

import numpy as np
from numpy.ctypeslib import ndpointer

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libqcrunch.so.0")
int32s, int64s, uint32s = (ndpointer(kind, flags="C") for kind in (np.int32, np.int64, np.uint32))
library.qc_count.argtypes = [
    ctypes.c_size_t,
    *[int32s] * 5,
    int64s,
    uint32s,
    *[ctypes.c_void_p] * 3,
]
library.qc_last_error.restype = ctypes.c_char_p

n = np.array([5, 4], np.int32)
queen_row, queen_col = np.array([4, 4], np.int32), np.array([3, 4], np.int32)
rows, cols = np.array([5, 4, 2], np.int32), np.array([5, 2, 3], np.int32)
offsets = np.array([0, 3, 3], np.int64)  # the first case has three obstacles, the second none

counts = np.empty(len(n), np.uint32)
if library.qc_count(len(n), n, queen_row, queen_col, rows, cols, offsets, counts, None, None, None):
    sys.exit(library.qc_last_error().decode())
print(counts)  # [10  9]
