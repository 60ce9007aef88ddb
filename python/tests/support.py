"""What the package's tests share: an oracle that walks the rays, and seeded cases."""
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

import qcrunch

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
QUEEN = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]  # (up, right)


def walk(height, width, row, col, obstacles, steps=QUEEN):
    """The count and then the reaches."""
    blocked = set(map(tuple, obstacles))
    reaches = []
    for up, right in steps:
        r, c, reach = row + up, col + right, 0
        while 1 <= r <= height and 1 <= c <= width and (r, c) not in blocked:
            r, c, reach = r + up, c + right, reach + 1
        reaches.append(reach)
    return [sum(reaches), *reaches]


def random_columns(cases, largest=100, seed=1):
    draw = random.Random(seed).randint
    columns = {"n": [], "row": [], "col": [], "obstacles": []}
    for _ in range(cases):
        n = draw(2, largest)
        queen = [draw(1, n), draw(1, n)]
        squares = [[draw(1, n), draw(1, n)] for _ in range(draw(0, 30))]
        case = (n, *queen, [square for square in squares if square != queen])
        for column, value in zip(columns.values(), case):
            column.append(value)
    return columns


def oracle(columns, steps=QUEEN):
    cases = zip(*(columns[name] for name in ("n", "row", "col", "obstacles")))
    return np.array([walk(n, n, *rest, steps) for n, *rest in cases], np.uint32)


def run_python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class TestCase(unittest.TestCase):
    """Each test runs in an empty directory."""

    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, tempfile.gettempdir())

    def assert_same(self, found, expected):
        self.assertEqual(found.dtype, np.uint32)
        self.assertEqual(found.tolist(), np.asarray(expected).tolist())

    def assert_bad(self, data, index, message, count=qcrunch.count, **options):
        with self.assertRaisesRegex(qcrunch.CaseError, message) as caught:
            count(data, **options)
        self.assertEqual(caught.exception.index, index)
