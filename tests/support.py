"""What the command-line tests share. QCRUNCH_BUILD names the build directory."""
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("QCRUNCH_BUILD", ROOT / "build"))
QCRUNCH = str(BUILD / "qcrunch")
GOLDEN = ROOT / "datasets/golden/v1"
SANITIZED = os.environ.get("QCRUNCH_SANITIZED") == "ON"
WORKLOADS = ["tiny", "chess", "small", "medium", "dense", "large", "rays", "mixed"]
STEPS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
EXAMPLE = "5 3\n4 3\n5 5\n4 2\n2 3\n"


def plugin(name):
    return BUILD / f"tests/plugin_{name}.so"


def reaches(case):
    n, (queen_row, queen_col), obstacles = case
    blocked = set(obstacles)
    result = []
    for up, right in STEPS:
        row, col, reach = queen_row + up, queen_col + right, 0
        while 1 <= row <= n and 1 <= col <= n and (row, col) not in blocked:
            row, col, reach = row + up, col + right, reach + 1
        result.append(reach)
    return result


def lines_with_rays(cases):
    return "".join(" ".join(map(str, [sum(r), *r])) + "\n" for r in map(reaches, cases))


def to_text(cases):
    return "".join(
        f"{a} {b}\n"
        for n, queen, obstacles in cases
        for a, b in [(n, len(obstacles)), queen, *obstacles]
    )


def from_text(text):
    pairs = iter(tuple(map(int, line.split())) for line in text.splitlines())
    return [(n, next(pairs), [next(pairs) for _ in range(k)]) for n, k in pairs]


def random_cases(count, seed=1):
    rng = random.Random(seed)
    cases = []
    for _ in range(count):
        n = rng.choice([2, 8, 30, 128, 129, 200])
        queen, *rest = [(rng.randint(1, n), rng.randint(1, n)) for _ in range(rng.randint(1, 40))]
        cases.append((n, queen, [square for square in rest if square != queen]))
    return cases


class Case(unittest.TestCase):
    """Each test gets an empty directory, in which its commands run."""

    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.dir = Path(directory.name)

    def write(self, name, content):
        (self.dir / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.dir / name).read_bytes()

    def files(self):
        return sorted(os.listdir(self.dir))

    def call(self, *arguments, stdin=b"", program=(QCRUNCH,), **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run(
            [*map(str, program), *map(str, arguments)],
            cwd=self.dir,
            stderr=subprocess.PIPE,
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            timeout=300,
            **options,
        )

    def raw(self, *arguments, **options):
        done = self.call(*arguments, **options)
        self.assertEqual((done.returncode, done.stderr), (0, b""), arguments)
        return done.stdout

    def ok(self, *arguments, **options):
        return self.raw(*arguments, **options).decode()

    def summary(self, *arguments, **options):
        return json.loads(self.ok("run", "--summary", *arguments, **options))

    def fails(self, status, message, *arguments, **options):
        done = self.call(*arguments, **options)
        self.assertRegex(done.stderr.decode(), message)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def kernels(self, **options):
        rows = [line.split() for line in self.ok("kernels", **options).splitlines()]
        return [row[0] for row in rows if row[1] != "unavailable"]
