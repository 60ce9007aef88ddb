"""`qcrunch map --queens`: the same answers as `run` and as the sweep, and bad queens by line."""
import json
import random

from support import Case, to_text

# Three rows of five, with obstacles at (3, 2) and (1, 4).
RECTANGLE = ".#...\n.....\n...#.\n"


def as_lines(squares, separator=" "):
    return "".join(f"{first}{separator}{second}\n" for first, second in squares)


class ListedQueens(Case):
    def listed(self, queens, *options):
        self.write("board.txt", RECTANGLE)
        return self.ok("map", "board.txt", "--queens", "-", *options, stdin=queens)

    def refused(self, status, message, queens, *options):
        self.write("board.txt", RECTANGLE)
        self.write("queens.txt", queens)
        return self.fails(status, message, "map", "board.txt", "--queens", "queens.txt", *options)

    def test_the_output_is_that_of_run(self):
        rng = random.Random(1)
        for n in 40, 100_000_000:
            sides = [*range(1, 21), *range(n - 19, n + 1)]
            squares = rng.sample([(row, col) for row in sides for col in sides], 500)
            obstacles, queens = squares[:300], squares[300:]
            self.write("cases.txt", to_text((n, queen, obstacles) for queen in queens))
            self.write("queens.txt", as_lines(queens))
            for options in "", "--rays --to npy", "--piece rook --to csv", "--piece 1,2 --to jsonl":
                self.assertEqual(
                    self.raw("map", "cases.txt", "--queens", "queens.txt", *options.split()),
                    self.raw("run", "cases.txt", *options.split()),
                )

    def test_a_long_list_agrees_with_the_sweep(self):
        rng = random.Random(2)
        for blocked in 0.02, 0.6:  # an index of the obstacles, and a table of the results
            rows = ("".join(".#"[rng.random() < blocked] for _ in range(90)) for _ in range(50))
            self.write("board.txt", "\n".join(rows))
            options = ["map", "board.txt", "--rays", "--coords", "xy"]
            heading, *swept = self.ok(*options).splitlines()
            chosen = [line.split(",") for line in rng.choices(swept, k=100_000)]
            self.write("queens.txt", as_lines(cells[:2] for cells in chosen))
            expected = "".join(" ".join(cells[2:]) + "\n" for cells in chosen)
            best = sorted(chosen, key=lambda cells: -int(cells[2]))[:500]
            for threads in 1, 3:
                listed = [*options, "--queens", "queens.txt", "--threads", threads]
                self.assertTrue(self.ok(*listed) == expected)
                self.assertEqual(
                    self.ok(*listed, "--top", 500).splitlines(), [heading, *map(",".join, best)]
                )

    def test_every_way_to_list_a_square(self):
        for queens, *options in [
            ("2 5\n1 1\n",),
            ("1 4\n0 0\n", "--origin", 0),
            ("4 1\n0 2\n", "--coords", "xy"),
            ("col;name;row\n5;a;2\n1;b;1\n",),
            ("y,x\n1,4\n2,0\n", "--coords", "xy"),
            ('{"row": 2, "col": 5}\n{"col": 1, "row": 1}\n',),
        ]:
            self.assertEqual(self.listed(queens, *options), "7\n6\n")

    def test_columns_and_summary(self):
        queens = 'name,row,col\n"door, east",2,5\ncorner,1,1\n'
        expected = 'case,name,count\n0,"door, east",7\n1,corner,6\n'
        self.assertEqual(self.listed(queens, "--columns", "name"), expected)
        summary = json.loads(self.listed(queens, "--columns", "name", "--summary", "-o", "out"))
        self.assertEqual(self.read("out").decode(), expected)
        del summary["seconds"]
        self.assertEqual(summary, dict(width=5, height=3, queens=2, sum=13, max=7))

    def test_bad_queens(self):
        for queens, message, *options in [
            ("1 1\n3 2\n", r"queens.txt: line 2: case 1: the queen at \(3, 2\) is on an obstacle"),
            ("4 1\n", "off the board: rows run from 1 to 3, and columns from 1 to 5"),
            ("1 6\n", "off the board"),
            ("4294967297 1\n", "line 1"),
            ("0 1\n", "--origin 0"),
            ("3 0\n", "rows run from 0 to 2", "--origin", 0),
            ("1 0\n", r"\(x 1, y 0\) is on an obstacle", "--coords", "xy"),
            ("0 3\n", "x runs from 0 to 4, and y from 0 to 2", "--coords", "xy"),
            ("0 -1\n", "off the board", "--coords", "xy"),
        ]:
            self.refused(1, message, queens, *options, "-o", "out.csv")
            self.assertNotIn("out.csv", self.files())

    def test_keep_going(self):
        queens, message = "2 5\n3 2\n9 9\n1 1\n", "(?s)line 2.*obstacle.*line 3.*off.*2 of 4"
        self.assertEqual(self.refused(1, message, queens, "--keep-going").stdout, b"7\n\n\n6\n")
        best = self.refused(1, message, queens, "--keep-going", "--top", 9).stdout
        self.assertEqual(best, b"row,col,count\n2,5,7\n1,1,6\n")
        summary = json.loads(self.refused(1, message, queens, "--keep-going", "--summary").stdout)
        self.assertEqual([summary[key] for key in ("queens", "sum", "bad_cases")], [2, 13, 2])

    def test_wrong_calls(self):
        self.refused(2, "a heat map shows every square", "1 1\n", "-o", "heat.png")
        self.refused(2, "also an input", "1 1\n", "-o", "queens.txt")
        self.refused(2, "no place for --columns", "1 1\n", "--top", 1, "--columns", "row")
        self.fails(2, "--columns goes with --queens", "map", "board.txt", "--columns", "all")
        self.fails(2, "cannot both be standard input", "map", "--queens", "-")
