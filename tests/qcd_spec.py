"""A strict reader and a lax writer of .qcd files, written from docs/format.md alone.

Sharing nothing with the C code lets tests hold both it and the document to account.
A case is (n, (queen_row, queen_col), [(row, col), ...]).
"""

import struct
from collections import namedtuple
from dataclasses import dataclass
from itertools import accumulate

from xxhash import xxh3_64_intdigest as checksum

HEADER, BLOCK, INDEX, END = b"\x89QCD\r\n\x1a\n", b"QCDBLOCK", b"QCDINDEX", b"QCD_END_"
PLAIN, PACKED, COMPACT = 1, 2, 3
MAX_N = {1: 128, 2: 32_768, 4: 100_000_000}  # by lane width
MAX_K = 10_000_000
FIELDS = struct.Struct("<8sII5Q")
ENTRY = struct.Struct("<3Q")
Frame = namedtuple("Frame", "tag kind reserved first cases obstacles size checksum")


@dataclass
class Block:
    encoding: int
    cases: int
    obstacles: int
    payload: bytearray


def _need(condition, message):
    if not condition:
        raise ValueError(message)


def _take(data, start, size):
    _need(0 <= start <= len(data) - size, "data ends too soon")
    return data[start : start + size]


def _integers(raw, width):
    code = {1: "B", 2: "H", 4: "I", 8: "Q"}[width]
    return list(struct.unpack(f"<{len(raw) // width}{code}", raw))


def _lanes(raw, width):
    return [lane + (width < 4) for lane in _integers(raw, width)]


def _frame(tag, kind=0, first=0, cases=0, obstacles=0, size=0, payload_checksum=0):
    fields = FIELDS.pack(tag, kind, 0, first, cases, obstacles, size, payload_checksum)
    return fields + struct.pack("<Q", checksum(fields))


def _read_frame(data, start, tag):
    raw = _take(data, start, 64)
    frame = Frame(*FIELDS.unpack(raw[:56]))
    _need(frame.tag == tag, f"no {tag!r} frame at byte {start}")
    _need(_integers(raw[56:], 8) == [checksum(raw[:56])], "wrong frame checksum")
    _need(frame.reserved == 0, "reserved frame field is not zero")
    return frame


def _read_block(data, start):
    frame = _read_frame(data, start, BLOCK)
    payload = bytearray(_take(data, start + 64, frame.size))
    _need(checksum(payload) == frame.checksum, "wrong payload checksum")
    return Block(frame.kind, frame.cases, frame.obstacles, payload)


class _Arrays:
    def __init__(self, payload):
        self.payload, self.at = payload, 0

    def take(self, size):
        raw = _take(self.payload, self.at, size + -size % 64)
        _need(not any(raw[size:]), "padding is not zero")
        self.at += len(raw)
        return raw[:size]


def _case(width, n, queen, obstacles):
    _need(1 <= n <= MAX_N[width], f"n = {n} in lanes of width {width}")
    _need(len(obstacles) <= MAX_K, "too many obstacles")
    _need(all(1 <= r <= n and 1 <= c <= n for r, c in [queen, *obstacles]), "off the board")
    _need(queen not in obstacles, "obstacle on the queen")
    return n, queen, obstacles


def _offsets(arrays, c, m):
    offsets = _integers(arrays.take(8 * (c + 1)), 8)
    _need(offsets[0] == 0 and offsets[-1] == m and offsets == sorted(offsets), "wrong offsets")
    return offsets


def _sliced_squares(arrays, width, sizes, offsets):
    tops = [_integers(arrays.take(width // 2 * offsets[-1]), width // 2) for _ in range(2)]
    groups = [
        (max(0, (n - 1).bit_length() - 4 * width), first, min(first + 64, end))
        for n, start, end in zip(sizes, offsets, offsets[1:])
        for first in range(start, end, 64)
    ]
    words = iter(_integers(arrays.take(sum(16 * planes for planes, _, _ in groups)), 8))
    for planes, first, end in groups:
        for values in tops * planes:
            word = next(words)
            _need(word >> (end - first) == 0, "padding bits are not zero")
            for j in range(first, end):
                values[j] = 2 * values[j] + (word >> (j - first) & 1)
    return [(row + 1, col + 1) for row, col in zip(*tops)]


def _span(arrays, width, c, m, sliced=False):
    if c == 0:
        _need(m == 0, "obstacles in a span without cases")
        return []
    offsets = _offsets(arrays, c, m)
    n, qr, qc = (_lanes(arrays.take(width * c), width) for _ in range(3))
    if sliced:
        squares = _sliced_squares(arrays, width, n, offsets)
    else:
        squares = list(zip(*(_lanes(arrays.take(width * m), width) for _ in range(2))))
    return [
        _case(width, n[i], (qr[i], qc[i]), squares[offsets[i] : offsets[i + 1]]) for i in range(c)
    ]


def _tiles(arrays, t):
    shapes = list(struct.iter_unpack("4B", arrays.take(4 * t)))
    _need(
        all(w in MAX_N and full <= depth and not reserved for w, full, depth, reserved in shapes),
        "wrong tile shape",
    )
    # A tile's part of an array is a multiple of 64 bytes, so it reads as an array of its own.
    heads = [[_lanes(arrays.take(64 * w), w) for w, *_ in shapes] for _ in range(3)]
    levels = [[_lanes(arrays.take(64 * w * d), w) for w, _, d, _ in shapes] for _ in range(2)]
    cases = []
    for (width, full, _, _), n, qr, qc, rows, cols in zip(shapes, *heads, *levels):
        for i, queen in enumerate(zip(qr, qc)):
            squares = enumerate(zip(rows[i::64], cols[i::64]))
            cases.append(
                _case(width, n[i], queen, [s for j, s in squares if j < full or s != queen])
            )
    return cases


def _with_directory(arrays, count, encoding):
    directory = _integers(arrays.take(64), 4)
    _need(
        not any(directory[11 if encoding == COMPACT else 7 :]),
        "reserved directory field is not zero",
    )
    in_spans = sum(directory[1:4]) + sum(directory[7:9])
    _need(64 * directory[0] + in_spans == count, "slots and cases differ in number")
    order = _integers(arrays.take(2 * count), 2)
    _need(sorted(order) == list(range(count)), "order is not a permutation")
    slots = _tiles(arrays, directory[0])
    for width, c, m in zip((1, 2, 4), directory[1:4], directory[4:7]):
        slots += _span(arrays, width, c, m)
    for width, c, m in zip((2, 4), directory[7:9], directory[9:11]):
        slots += _span(arrays, width, c, m, sliced=True)
    return [case for _, case in sorted(zip(order, slots))]


def _decode(block):
    _need(block.encoding in (PLAIN, PACKED, COMPACT), "unknown encoding")
    _need(1 <= block.cases <= 65_536 and len(block.payload) <= 2**27, "block size out of range")
    arrays = _Arrays(block.payload)
    if block.encoding == PLAIN:
        cases = _span(arrays, 4, block.cases, block.obstacles)
    else:
        cases = _with_directory(arrays, block.cases, block.encoding)
    _need(arrays.at == len(block.payload), "bytes after the last array")
    _need(sum(len(case[2]) for case in cases) == block.obstacles, "wrong obstacle count")
    return cases


def frames(data):
    """The (start, end) byte range of each block, frame included."""
    _need(_take(data, 0, 64) == _frame(HEADER, 1), "not a version 1 header")
    ranges, start = [], 64
    while _take(data, start, 8) == BLOCK:
        end = start + 64 + _read_frame(data, start, BLOCK).size
        ranges.append((start, end))
        start = end
    return ranges


def split(data):
    """The blocks of a file, with checksums checked but payloads not decoded."""
    return [_read_block(data, start) for start, _ in frames(data)]


def join(blocks):
    """A whole file. Unvalidated, so that wrong content can sit behind good checksums."""
    out, index = bytearray(_frame(HEADER, 1)), bytearray()
    cases = obstacles = 0
    for b in blocks:
        frame = _frame(
            BLOCK, b.encoding, cases, b.cases, b.obstacles, len(b.payload), checksum(b.payload)
        )
        index += struct.pack("<2Q", len(out), cases) + frame[56:]
        out += frame + b.payload
        # The totals wrap so that a test can claim absurd counts.
        cases, obstacles = (cases + b.cases) % 2**64, (obstacles + b.obstacles) % 2**64
    totals = (0, 0, cases, obstacles, len(index), checksum(index))
    return bytes(out + _frame(INDEX, *totals) + index + _frame(END, *totals))


def read(data):
    """Every case of a file. Raises ValueError for anything that the format forbids."""
    blocks = split(data)
    # The blocks determine every other byte, so rebuilding the file checks them all.
    _need(join(blocks) == data, "wrong first case, index or trailer")
    return [case for block in blocks for case in _decode(block)]


def find_case(data, i):
    """Case i, from the last frame, the index and one block. IndexError if there is none."""
    last = _read_frame(data, len(data) - 64, END)
    _need(last.kind == last.first == last.size % ENTRY.size == 0, "wrong last frame")
    index = _take(data, len(data) - 64 - last.size, last.size)
    _need(checksum(index) == last.checksum, "wrong index checksum")
    if not 0 <= i < last.cases:
        raise IndexError(f"no case {i} among {last.cases}")
    entries = [entry for entry in ENTRY.iter_unpack(index) if entry[1] <= i]
    _need(entries, "no block holds the case")
    start, first, frame_checksum = entries[-1]
    frame = _read_frame(data, start, BLOCK)
    _need(
        checksum(data[start : start + 56]) == frame_checksum
        and frame.first == first
        and i < first + frame.cases,
        "index and block disagree",
    )
    return _decode(_read_block(data, start))[i - first]


def plain_block(cases):
    """The cases as a plain block, legal or not."""
    squares = [square for case in cases for square in case[2]]
    offsets = [0, *accumulate(len(case[2]) for case in cases)]
    lanes = [[case[0] for case in cases]]
    for pairs in ([case[1] for case in cases], squares):
        lanes += [[row for row, _ in pairs], [col for _, col in pairs]]
    payload = bytearray()
    for code, values in zip("QIIIII", [offsets, *lanes]):
        payload += struct.pack(f"<{len(values)}{code}", *values)
        payload += bytes(-len(payload) % 64)
    return Block(PLAIN, len(cases), len(squares), payload)
