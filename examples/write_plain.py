"""Write a plain .qcd file (docs/format.md) from numpy arrays: write_plain.py OUT.qcd"""

import struct
import sys

import numpy as np
from numpy.typing import ArrayLike
from xxhash import xxh3_64_intdigest as checksum

# Blocks this small stay in cache. The format allows 65,536 cases and 2**27 bytes, which is
# room for the biggest legal case in a block of its own.
BLOCK_CASES, BLOCK_OBSTACLES = 4096, 20_000


def frame(tag: bytes, kind: int, *fields: int) -> bytes:
    head = struct.pack("<8sI4x5Q", tag, kind, *fields)
    return head + struct.pack("<Q", checksum(head))


def write_plain(
    path: str,
    n: ArrayLike,
    queen_row: ArrayLike,
    queen_col: ArrayLike,
    offsets: ArrayLike,
    rows: ArrayLike,
    cols: ArrayLike,
) -> None:
    """Case i has obstacles offsets[i]:offsets[i + 1] of rows and cols. Cases must be legal."""
    heads = [np.asarray(a, "<u4") for a in (n, queen_row, queen_col)]
    squares = [np.asarray(a, "<u4") for a in (rows, cols)]
    at = np.asarray(offsets, "<i8")
    first, count, index = 0, len(at) - 1, bytearray()
    with open(path, "wb") as out:
        position = out.write(frame(b"\x89QCD\r\n\x1a\n", 1, 0, 0, 0, 0, 0))
        while first < count:
            fits = int(np.searchsorted(at, at[first] + BLOCK_OBSTACLES, "right")) - 1
            end = min(max(fits, first + 1), first + BLOCK_CASES)
            low, high = int(at[first]), int(at[end])
            arrays = [
                at[first : end + 1] - low,
                *(a[first:end] for a in heads),
                *(a[low:high] for a in squares),
            ]
            payload = b"".join(a.tobytes() + bytes(-a.nbytes % 64) for a in arrays)
            block = frame(
                b"QCDBLOCK", 1, first, end - first, high - low, len(payload), checksum(payload)
            )
            index += struct.pack("<2Q", position, first) + block[56:]
            position += out.write(block + payload)
            first = end
        totals = (0, count, int(at[-1] - at[0]), len(index), checksum(index))
        out.write(frame(b"QCDINDEX", 0, *totals) + index + frame(b"QCD_END_", 0, *totals))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: write_plain.py OUT.qcd")
    write_plain(
        sys.argv[1],
        n=[5, 4],
        queen_row=[4, 4],
        queen_col=[3, 4],
        offsets=[0, 3, 3],
        rows=[5, 4, 2],
        cols=[5, 2, 3],
    )
