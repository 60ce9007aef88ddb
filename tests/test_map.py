"""`qcrunch map` on every square: its outputs against ray walking and `run`, and its pictures."""
import fcntl
import io
import json
import os
import pty
import random
import re
import struct
import subprocess
import termios

import numpy as np
from PIL import Image

from support import EXAMPLE, QCRUNCH, ROOT, SANITIZED, STEPS, Case, to_text

OBSTACLE = 2**32 - 1
WAREHOUSE = ROOT / "datasets/warehouse.txt"


def walk(lines, y, x, free="."):
    reaches = []
    for up, right in STEPS:
        reach, at_y, at_x = 0, y - up, x + right
        while 0 <= at_y < len(lines) and 0 <= at_x < len(lines[0]) and lines[at_y][at_x] in free:
            reach, at_y, at_x = reach + 1, at_y - up, at_x + right
        reaches.append(reach)
    return [sum(reaches), *reaches]


def walk_everywhere(lines):
    """Row, column, count and reaches of each free square, top row first."""
    return [
        [len(lines) - y, x + 1, *walk(lines, y, x)]
        for y, line in enumerate(lines)
        for x, square in enumerate(line)
        if square == "."
    ]


def as_csv(header, rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in [header.split(","), *rows])


class EverySquare(Case):
    lines = WAREHOUSE.read_text().split()
    squares = walk_everywhere(lines)
    counts = [square[:3] for square in squares]
    ranked = sorted(squares, key=lambda square: -square[2])

    def test_tables(self):
        self.assertEqual(self.ok("map", WAREHOUSE), as_csv("row,col,count", self.counts))
        names = "row,col,count," + ",".join("reach_" + way for way in "n ne e se s sw w nw".split())
        self.assertEqual(
            self.ok("map", WAREHOUSE, "--rays", "--to", "tsv"), as_csv(names, self.squares, "\t")
        )
        by_xy = [(col - 1, len(self.lines) - row, count) for row, col, count in self.counts]
        self.assertEqual(self.ok("map", WAREHOUSE, "--coords", "xy"), as_csv("x,y,count", by_xy))
        self.ok("map", WAREHOUSE, "--rays", "-o", "all.jsonl")
        self.assertEqual(
            [json.loads(line) for line in self.read("all.jsonl").splitlines()],
            [dict(row=s[0], col=s[1], count=s[2], reaches=s[3:]) for s in self.squares],
        )

    def test_arrays(self):
        expected = np.full((len(self.lines), len(self.lines[0]), 9), OBSTACLE, np.uint32)
        for row, col, *result in self.squares:
            expected[-row, col - 1] = result
        for options, wanted in ([], expected[:, :, 0]), (["--rays"], expected):
            self.ok("map", WAREHOUSE, *options, "-o", "counts.npy")
            np.testing.assert_array_equal(np.load(self.dir / "counts.npy"), wanted, strict=True)

    def test_best_squares_and_summary(self):
        for top in 1, 7, 200, 10**6:
            best = as_csv("row,col,count", [square[:3] for square in self.ranked[:top]])
            self.assertEqual(self.ok("map", WAREHOUSE, "--top", top), best)
        self.assertEqual(self.ok("map", WAREHOUSE, "--top", top, "-o", "all.npy"), best)
        with_rays = self.ok("map", WAREHOUSE, "--top", 1, "--rays").split()[1]
        self.assertEqual(with_rays, ",".join(map(str, self.ranked[0])))

        summary = json.loads(self.ok("map", WAREHOUSE, "--summary", "-o", "all.csv"))
        self.assertEqual(self.read("all.csv").decode(), as_csv("row,col,count", self.counts))
        self.assertGreater(summary.pop("seconds"), 0)
        counts = [square[2] for square in self.squares]
        self.assertEqual(
            summary, dict(width=64, height=34, queens=len(counts), sum=sum(counts), max=max(counts))
        )

    def test_threads_give_the_same_bytes(self):
        rng = np.random.default_rng(1)
        np.save(self.dir / "big.npy", rng.random((1500, 800)) < 0.6)
        counts = np.load(io.BytesIO(self.raw("map", "big.npy", "--to", "npy"))).astype("i4").ravel()
        best = np.argsort(-counts, kind="stable")[:300]
        expected = as_csv("x,y,count", zip(best % 800, best // 800, counts[best]))
        for threads in 1, 3:
            options = ["--top", 300, "--coords", "xy", "--threads", threads]
            self.assertEqual(self.ok("map", "big.npy", *options), expected)
        for name in "csv", "png":
            one, three = (self.raw("map", "big.npy", "--to", name, "--threads", t) for t in (1, 3))
            self.assertTrue(one == three, name)

    def test_a_case_agrees_with_run(self):
        rng = random.Random(1)
        squares = [(row, col) for row in range(19, 0, -1) for col in range(1, 20)]
        obstacles = rng.sample(squares, 50)
        cases = [(19, queen, obstacles) for queen in squares if queen not in obstacles]
        self.write("cases.txt", EXAMPLE + to_text(cases))
        for piece in "queen", "nightrider", "1,0:3,-2":
            options = ["--rays", "--piece", piece, "--to", "csv"]
            apart = self.ok("run", *options, stdin=to_text(cases)).splitlines()
            together = self.ok("map", "cases.txt", "--case", 1, *options).splitlines()
            self.assertEqual(
                [line.split(",")[2:] for line in together], [line.split(",")[1:] for line in apart]
            )

    def test_any_file_of_cases_is_a_board(self):
        expected = self.ok("map", stdin="....#\n.#...\n.....\n..#..\n.....\n")
        for name in "txt", "csv", "tsv", "jsonl", "qcd":
            self.ok("convert", "-o", f"case.{name}", stdin=EXAMPLE)
            self.assertEqual(self.ok("map", f"case.{name}"), expected)
            self.assertEqual(self.ok("map", stdin=self.read(f"case.{name}")), expected)
        self.write("counted.txt", "1\n" + EXAMPLE)
        self.assertEqual(self.ok("map", "counted.txt"), expected)
        self.write("position.epd", "8/8/8/8/8/8/8/Qk6 w - -\n")
        self.assertIn("\n1,1,14\n", self.ok("map", "position.epd"))
        self.fails(1, "no case 1", "map", "case.txt", "--case", 1)
        self.fails(1, "at most .* squares; .*--queens", "map", self.write("big", "99999 0\n1 1\n"))

    def test_the_queen_of_a_case_is_ignored(self):
        expected = self.ok("map", stdin="..#\n.#.\n...\n")
        for row, col in (0, 0), (2, 2), (9, -1):
            for text in [
                f"3 2\n{row} {col}\n2 2\n3 3\n",
                f'n,row,col,obstacles\n3,{row},{col},"[[2, 2], [3, 3]]"\n',
                f'{{"n": 3, "queen": [{row}, {col}], "obstacles": [[2, 2], [3, 3]]}}\n',
            ]:
                self.assertEqual(self.ok("map", stdin=text), expected)
        self.fails(1, r"obstacle at \(4, 4\) is off the board", "map", stdin="3 1\n4 4\n4 4\n")

    def test_no_free_square(self):
        done = self.call("map", "--summary", "-o", "heat.png", stdin="##\n##\n")
        self.assertRegex(done.stderr.decode(), "no square is free; see --free and --invert")
        summary = json.loads(done.stdout)
        self.assertEqual((summary["queens"], summary["sum"], summary["max"]), (0, 0, None))
        self.assertFalse(np.array(Image.open(self.dir / "heat.png").convert("RGB")).any())

    def test_wrong_calls(self):
        for options, message in [
            ("-o heat.svg", "written as png, not 'svg'"),
            ("-o counts.qcd", "not 'qcd'"),
            ("--coords yx", "board or xy"),
            ("--top 0", "--top"),
            ("--top 1 --summary", "takes standard output"),
            ("--to npy --summary", "takes standard output"),
            ("-o board", "also an input"),
        ]:
            self.fails(2, message, "map", self.write("board", ".\n"), *options.split())
        self.assertEqual(self.files(), ["board"])

    def test_heat_map(self):
        self.ok("map", WAREHOUSE, "-o", "heat.png")
        image = Image.open(self.dir / "heat.png")
        self.assertEqual(image.size, (64 * 16, 34 * 16))
        pixels = np.array(image.convert("RGB")).astype(float)
        in_the_docs = Image.open(ROOT / "docs/map.png").convert("RGB")
        self.assertLessEqual(np.abs(pixels - np.array(in_the_docs)).max(), 2)

        row, col = self.ranked[0][:2]
        ring = np.argwhere((pixels[..., 0] > 200) & (pixels[..., 1] < 60))
        np.testing.assert_allclose(ring.mean(axis=0), [(34 - row) * 16 + 7.5, col * 16 - 8.5])

        # CIE lightness, which the palette is not built from, rises evenly with the count.
        linear = ((pixels[8::16, 8::16] / 255 + 0.055) / 1.055) ** 2.4
        lightness = 116 * (linear @ [0.2126, 0.7152, 0.0722]) ** (1 / 3) - 16
        unmarked = [s for s in self.counts if max(abs(s[0] - row), abs(s[1] - col)) > 1]
        counts, shades = np.array([(count, lightness[-r, c - 1]) for r, c, count in unmarked]).T
        self.assertLess(np.abs(np.polyval(np.polyfit(counts, shades, 1), counts) - shades).max(), 4)
        self.assertGreater(np.ptp(shades), 55)
        blocked = np.array([list(line) for line in self.lines]) == "#"
        blocked[33 - row :, col - 2 : col + 1] = False  # under the ring
        self.assertGreater(shades.min() - lightness[blocked].max(), 25)

    def on_terminal(self, lines, columns, *arguments, status=0, **environment):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        command = [QCRUNCH, "map", *map(str, arguments)]
        process = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as screen:
            try:
                while part := screen.read(65536):
                    shown += part
            except OSError:  # how a pseudo-terminal ends
                pass
        self.assertEqual(process.wait(), status, shown)
        return shown.decode()

    def test_preview(self):
        row, col, count = self.ranked[0][:3]
        for lines, columns in (24, 80), (12, 40), (90, 300):
            for environment, mark in [
                (dict(COLORTERM="truecolor"), "\033[38;2;"),
                ({}, "\033[38;5;"),
                (dict(NO_COLOR="1"), "QQ"),
            ]:
                shown = self.on_terminal(lines, columns, WAREHOUSE, **environment)
                self.assertIn(mark, shown)
                self.assertEqual("\033" in shown, "NO_COLOR" not in environment)
                text = re.sub("\033\\[[0-9;]*m", "", shown)
                self.assertLess(len(text.splitlines()), lines)
                self.assertLessEqual(max(map(len, text.splitlines())), columns)
                self.assertIn(f"best: {count} from row {row}, col {col}", text)
                self.assertRegex(text, f"\n{self.ranked[-1][2]} .* {count} .* obstacle")
        picture = shown.splitlines()[:34]
        self.assertEqual([re.sub("[^#]", ".", line[::2]) for line in picture], self.lines)
        self.assertIn("binary", self.on_terminal(24, 80, WAREHOUSE, "--to", "png", status=2))

    def test_a_thin_wall_shows_in_a_preview(self):
        self.write("wall.txt", ("." * 105 + "#" + "." * 294 + "\n") * 100)
        picture = self.on_terminal(24, 80, self.dir / "wall.txt", NO_COLOR="1").splitlines()[:10]
        self.assertEqual({line.find("##") for line in picture}, {20})

    def test_memory(self):
        if SANITIZED:
            self.skipTest("ASan holds on to freed memory")
        side = 4096
        self.write("big.pbm", b"P4 %d %d\n" % (side, side) + bytes(side * side // 8))
        command = [QCRUNCH, "map", "big.pbm", "--to", "npy", "-o", "/dev/null", "--threads", "2"]
        # Three bytes a square are less than the counts alone would take.
        limit = f'ulimit -d {3 * side * side // 1024} && exec "$@"'
        self.ok(program=["sh", "-c", limit, "sh", *command])

    def test_public_maps(self):
        paths = sorted((ROOT.parent / "shared/cases/maps").glob("*.map"))
        if not paths:
            self.skipTest("../shared is not there")
        for path in paths:
            lines = path.read_text().splitlines()[4:]
            results = np.load(io.BytesIO(self.raw("map", path, "--rays", "--to", "npy")))
            for y, x in list(np.ndindex(results.shape[:2]))[:: 1 + len(lines) ** 2 // 2500]:
                expected = walk(lines, y, x) if lines[y][x] == "." else [OBSTACLE] * 9
                self.assertEqual(list(results[y, x]), expected)
