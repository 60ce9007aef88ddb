"""Every kind of board file gives the same grid, and a bad one gets its place and cause."""
import io
import json
import random
import struct
import zlib

import numpy as np
from PIL import Image

from support import ROOT, Case

SAMPLES = ROOT / "tests/fixtures/boards"
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
ADAM7.append((1, 0, 2, 1))


def random_grid(height, width):
    rng = random.Random(height * width)
    grid = np.array([[rng.random() < 0.3 for _ in range(width)] for _ in range(height)])
    grid[0, 0] = False
    return grid


def as_text(grid, free=".", blocked="#", separator="", end="\n"):
    return "".join(separator.join(blocked if c else free for c in row) + end for row in grid)


def as_npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def as_png(samples, depth, colour_type, interlaced=False, extra=b"", size=None):
    """Pillow writes neither interlaced images nor every depth."""
    rows = b""
    for y, x, down, across in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in samples[y::down, x::across]:
            bits = (row.reshape(-1, 1) >> np.arange(depth)[::-1]) & 1
            rows += b"\0" + np.packbits(bits).tobytes() if row.size else b""
    height, width = size or samples.shape[:2]
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlaced)
    chunks = chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + chunks + chunk(b"IEND", b"")


class Boards(Case):
    grid = random_grid(11, 13)

    def assert_reads(self, content, grid=None, *options):
        array = np.load(io.BytesIO(self.raw("map", "--to", "npy", *options, stdin=content)))
        np.testing.assert_array_equal(array == 2**32 - 1, self.grid if grid is None else grid)

    def assert_refused(self, content, message, status=1, *options):
        self.fails(status, message, "map", self.write("board", content), *options, "-o", "out.csv")
        self.assertEqual(self.files(), ["board"])

    def assert_halved(self, content):
        self.assert_reads(content, None, "--threshold", 0.500001)

    def shades(self, free, blocked):
        return np.array([free, blocked])[self.grid.astype(int)]

    def test_characters(self):
        plain = as_text(self.grid)
        for text in [
            plain,
            plain.rstrip(),
            "\ufeff\n" + plain + "\n \n",
            as_text(self.grid, "0", "1", end="\r\n"),
            as_text(self.grid, end=" \t\r"),
            as_text(self.grid, blocked="█"),
            as_text(self.grid, blocked="█").encode("utf-16"),
            as_text(self.grid, blocked="é").encode("latin-1"),
        ]:
            self.assert_reads(text)
        self.assert_reads(as_text(self.grid, " "), None, "--free", " ")
        self.assert_reads(as_text(self.grid, ","), None, "--free", "x,")
        self.assert_reads(as_text(self.grid, "·", "¸"), None, "--free", "·")
        self.assert_reads("..|.\n.|..\n", [[0, 0, 1, 0], [0, 1, 0, 0]])
        self.assert_reads("  " + as_text(self.grid, end="\n  "))
        self.assert_reads(plain, ~self.grid, "--invert")

    def test_rows_longer_than_a_read(self):
        for width in 65535, 65536, 70000:
            grid = random_grid(3, width)
            self.assert_reads(as_text(grid, end="\r\n"), grid)

    def test_movingai(self):
        rows = as_text(self.grid, "G", "T").replace("GG", ".S").replace("TT", "@O")
        rows = rows.replace("TG", "WG")
        self.assert_reads("type octile\nheight 11\nwidth 13\nmap\n" + rows)
        self.assert_reads("Width 13\r\nheight  11\r\n\r\nMAP\r\n" + rows)
        water = "type octile\nheight 1\nwidth 3\nmap\n.W@"
        self.assert_reads(water, [[0, 0, 1]], "--free", ".W")

    def test_tables(self):
        for separator in ",", ", ", ";", "\t", " ", "   ", "|", " | ":
            self.assert_reads(as_text(self.grid, "0", "1", separator))
        self.assert_reads(as_text(self.grid, ".", "#", " "))
        self.assert_reads(as_text(self.grid, "0", "1", ",", ",\r\r\n"))
        self.assert_reads(as_text(self.grid, "  0", "255", " "))
        self.assert_reads(as_text(self.grid, '"False"', "True", ","))
        self.assert_reads(as_text(self.grid, "0,0", "0,5", ";"), None, "--threshold", 0.5)
        self.assert_reads(as_text(self.grid, "0.0", "1", ",").replace("0.0,", "-0,", 9))
        self.assert_reads("|" + as_text(self.grid, " . ", " # ", "|", "|\n|")[:-1])
        self.assert_reads(as_text(self.grid[:, :1], "0.0", "1.0"), self.grid[:, :1])
        for grid in self.grid, self.grid[:, :2], self.grid[:, :1]:
            self.assert_reads(as_text(grid, f"{0:.18e}", f"{1:.18e}", " "), grid)
        self.assert_reads("1 0\n0 0\n", [[1, 0], [0, 0]])

    def test_samples(self):
        for right, name, *options in [
            ("grid", "grid-bars.csv"),
            ("grid", "grid-wide.txt"),
            ("grid", "grid-printed.txt"),
            ("grid", "grid-list.json"),
            ("grid", "grid-sized.txt"),
            ("grid", "grid-markers.txt", "--free", ".SE"),
            ("grid", "grid-odds.csv", "--threshold", "0.5"),
            ("ros", "ros.pgm"),
        ]:
            counts = self.ok("map", SAMPLES / name, *options)
            self.assertEqual(counts, (SAMPLES / f"{right}.out").read_text(), name)
        for name, message in [
            ("grid-row-numbers.csv", "has '3' '0' '2' '1', .*--free"),
            ("grid-letters.csv", "has 'A' 'B' 'C' 'D' '.' '#', .*--free"),
            ("grid-markers.txt", "has '.' 'S' '#' 'E', .*--free"),
            ("grid-markers.map", "has '.' 'E' 'S' '@', .*--free"),
            ("grid-odds.csv", "line 1: cell 2: 2e-05 is a fraction; add --threshold"),
            ("ros.yaml", "give its image instead: ros.pgm"),
        ]:
            self.fails(1, message, "map", SAMPLES / name)

    def test_brackets(self):
        for grid in self.grid, self.grid[:1], self.grid[:, :1], random_grid(3, 90):
            for array in grid, grid.astype("u1") * 255, grid * 1.0, np.where(grid, "#", "."):
                rows = array.tolist()
                for text in str(array), repr(array), str(rows), "\n".join(map(str, rows)):
                    self.assert_reads(text, grid)
                self.assert_reads(json.dumps(rows, indent="\t"), grid)
        for text, message in [
            (str(np.eye(40)), "cell 4: '...' is not a number"),
            (str(np.zeros((600, 2))), "line 4: character 1: rows are left out"),
            (str(np.zeros((2, 2, 2))), "one list of rows"),
            ("[[0, 1]]\n[[0, 0]]", "line 2: .*one list of rows"),
            ("[.][#]\n[.][.]", "one list of rows"),
            ("[[0, 1], 0]", "one list of rows"),
            ("[0, [1, 0]]", "one list of rows"),
            ("[[0, 1], [0]]", "this row has 1 square, but the first has 2"),
            ("[[0, 1], [0, 0]", "ends before its last"),
            ("[[]]", "0 wide"),
        ]:
            self.assert_refused(text, message)

    def test_a_first_line_with_the_sides(self):
        for header in "11 13\n", "13 11\n", "11,13\n\n":
            for rows in as_text(self.grid), as_text(self.grid, "0", "1", " "):
                self.assert_reads(header + rows)
        self.assert_reads("1 1\n0 1\n0 0\n", [[1, 1], [0, 1], [0, 0]])
        self.assert_reads("3 2\n0 1\n0 0\n1 0\n", [[0, 1], [0, 0], [1, 0]])
        self.assert_reads("255 0\n0 0\n0 255\n", [[1, 0], [0, 0], [0, 1]])
        self.assert_reads("2 1\n0 0\n0 1\n", [[0, 0], [0, 1]], "--origin", 0)
        self.assert_refused("5 1\n4 3\n0 2\n", "add '--origin 0'")
        self.assert_refused("0,1\n0,0\n0,1\n", "header that pandas writes")
        self.assert_reads("3,2\n0,1\n0,0\n0,1\n", [[0, 1], [0, 0], [0, 1]])
        self.assert_refused("2.5 0\n0 0\n", "2.5 is a fraction")
        self.assert_reads("9,2\n1,7\n", [[1, 0], [0, 1]], "--threshold", 5)
        self.assert_refused("3 4\n....\n", "gives 3 by 4, but the grid is 1 high and 4 wide")

    def test_labels_and_markers_are_not_read_as_squares(self):
        rows = "0,1,0\n0,0,0\n1,0,0\n"
        labelled = ["0,1,2\n" + rows, "a,b,c\n" + rows, "0,0,0\n1,0,0\n2,0,1\n"]
        for text in labelled + [
            "..0\n...\n",
            "xo\noo\n",
            "oo\noo\n",
            "###\n# #\n###\n",
            "# #\n# #\n",
            '"..."\n"..."\n',
            ".abcdefghijklmnopqrstuvwxyz\n",
        ]:
            self.assert_refused(text, "the grid has '.*remove any labels, or add --free")
        self.assert_refused("V1,V2,V3\n" + rows, "line 1: cell 1: 'V1' is not.*without labels")
        self.assert_refused(",0,1\n0,0,0\n", "line 1: cell 1: '' is not.*without labels")
        self.assert_refused("| . | # |\n|---|---|\n", "line 2: cell 1: '---' is not")
        self.assert_reads("1,0,3\n0,0,0\n", [[1, 0, 1], [0, 0, 0]], "--free", "0")
        for text in labelled:
            self.assert_refused(text, "first (row|column) counts as labels do", 1, "--free", "0")
        for text, line in ("0,1,2\n0,.5,0\n", "row"), ("3,0\n2,.5\n1,0\n", "column"):
            self.assert_refused(text, f"first {line} counts as labels do", 1, "--threshold", 0.5)
        self.assert_reads("0,1,2\n1,2,3\n", [[0, 0, 1], [0, 1, 1]], "--threshold", 2)

    def test_threshold(self):
        odds = np.random.default_rng(1).integers(0, 11, (11, 13)) / 10
        table = "".join(",".join(map(str, row)) + "\n" for row in odds)
        kinds = "<f2", ">f2", "<f4", ">f4", "<f8", ">f8", np.longdouble
        for content in table, *(as_npy(odds.astype(kind)) for kind in kinds):
            self.assert_reads(content, odds >= 0.7, "--threshold", 0.7)
            self.assert_refused(content, "is a fraction; add --threshold")
        for kind in "i1", "<i2", ">i2", ">i4", "<i8", "<f2":
            self.assert_reads(as_npy(self.shades(-3, -2).astype(kind)), None, "--threshold=-2")
        self.assert_reads(as_npy(self.shades(127, 128).astype("u1")), None, "--threshold", 128)
        for kind in kinds:
            for options in [], ["--threshold", 1]:
                content = as_npy(self.shades(0, np.nan).astype(kind))
                self.assert_refused(content, "NaN could be", 1, *options)
        self.assert_refused("0,#\n", "'#' is not a number, as --threshold", 1, "--threshold", 1)

    def test_greys(self):
        def images(greys):
            greys = np.array([greys])
            colours = np.dstack([greys] * 3)
            yield f"P2 {greys.size} 1 65535 " + " ".join(map(str, greys[0] * 257))
            yield b"P5 %d 1 255 " % greys.size + bytes(greys.flat)
            yield as_png(colours * 257, 16, 2)
            yield as_png(np.dstack([0 * colours, 255 - greys]), 8, 6, True)

        for image in images([206, 205, 205, 204, 89, 89, 0, 255, 255, 255]):
            self.assert_reads(image, [[0, 1, 1, 1, 1, 1, 1, 0, 0, 0]])
        for image in images([204, 90, 205] + [255] * 16):
            self.assert_refused(image, "a tenth of the image is mid-grey.*--threshold")
            self.assert_reads(image, [[1, 1] + [0] * 17], "--threshold", 0.2)
        for image in images([0, 1]):
            self.assert_refused(image, "no pixel is light")
            self.assert_reads(image, [[1, 0]], "--threshold", 1)

    def test_bad_text(self):
        header = "type octile\nheight 2\nwidth 3\nmap\n"
        for text, message in [
            ("", "the input is empty"),
            (" \n\n", "only blank lines"),
            ("...\n..\n", "board: line 2: this row has 2 squares, but the first has 3"),
            ("...\n\n...\n", "line 3: a blank line splits the rows"),
            ("0,0\n0,1\n\n0,0\n", "line 4: a blank line splits the rows"),
            ("...\n.\x1b.\n", r"line 2: cell 2: '\\x1B' is not"),
            (header + "....\n" * 2, "gives 2 by 3, but the grid is 2 high and 4 wide"),
            (header + "...\n", "line 5: the header gives 2 by 3, but the grid is 1 high"),
            (header + "...\n" * 3, "line 7: the header gives 2 by 3, but the grid is 3 high"),
            (header.replace("2", "-2"), "H and W are whole numbers from 1"),
            (header.replace("width 3\n", ""), "line 3: a MovingAI header has"),
            (header.replace("map", "..."), "line 4: a MovingAI header has"),
            (b"\xff\xd8\xff\xe0", "JPEG image; save it as PNG"),
            (b"\xfd7zXZ\0\0\0", "xz -dc board \\| qcrunch map"),
        ]:
            self.assert_refused(text, message)

    def test_a_header_may_not_claim_too_much(self):
        for side, message in (40000, "at most 1073741824 squares"), (2**31 - 1, "a side must be"):
            shape = f"{{'descr': '|u1', 'fortran_order': False, 'shape': ({side}, {side})}}"
            for content in [
                f"type octile\nheight {side}\nwidth {side}\nmap\n",
                f"P5 {side} {side} 255\n",
                b"\x93NUMPY\1\0" + struct.pack("<H", len(shape)) + shape.encode(),
                as_png(np.zeros((1, 1), int), 8, 0, size=(side, side)),
            ]:
                self.assert_refused(content, f"{side} wide and {side} high, but .*{message}")

    def test_netpbm(self):
        self.assert_reads("P1\n# a comment\n13 11\n" + as_text(self.grid, "0", "1"))
        self.assert_halved("P2 13 11 2\n" + as_text(self.grid, "1", "0", " "))
        self.assert_halved("P3 13 11 9\n" + as_text(self.grid, "0 9 0", "9 0 9", " "))
        self.assert_halved(b"P4 13 11\n" + np.packbits(self.grid, axis=1).tobytes())
        self.assert_halved(b"P5 13 11 255\n" + self.shades(128, 127).astype("u1").tobytes())
        self.assert_halved(b"P5 13 11 20# ten is a newline\n" + bytes(self.shades(10, 9).flat))
        self.assert_halved(b"P5 13 11 65535\n" + self.shades(32768, 32767).astype(">u2").tobytes())
        self.assert_halved(b"P6 13 11 255\n" + bytes(self.shades([0, 200, 0], [255, 0, 0]).flat))
        for content, message in [
            (b"P5 2 2 255\n\0\0\0", "row 2 of 2 from the top: the image is cut short"),
            (b"P5 2 1 255\n\0\0\0", "2 wide and 1 high, but more data follows"),
            (b"P5 1 1 9\n\x10", "a pixel is 16, but the greatest value is 9"),
            ("P1 2 1 0 2", "a pixel is 2"),
            ("P2 2 1 9 0 x", "row 1 of 1 from the top: a pixel is not a whole number"),
            ("P2 2 1 0 0 0", "greatest value is 0"),
            ("P2 2", "cut short before its height"),
        ]:
            self.assert_refused(content, message)

    def test_png(self):
        for interlaced in False, True:
            for depth in 1, 2, 4, 8, 16:
                half = 2 ** (depth - 1)
                self.assert_halved(as_png(self.shades(half, half - 1), depth, 0, interlaced))
            for depth in 8, 16:
                full, half = 2**depth - 1, 2 ** (depth - 1)
                for colour_type, free, blocked in [
                    (2, [0, full, 0], [full, 0, full]),
                    (4, [0, half - 1], [0, half]),
                    (6, [0, 0, 0, 0], [0, 0, full, full]),
                ]:
                    self.assert_halved(
                        as_png(self.shades(free, blocked), depth, colour_type, interlaced)
                    )
            palette = chunk(b"PLTE", bytes([0, 0, 0, 0, 0, 90, 255, 255, 0])) + chunk(
                b"tRNS", b"\0"
            )
            self.assert_halved(as_png(self.shades(0, 1), 2, 3, interlaced, palette))
            self.assert_halved(as_png(self.shades(2, 1), 8, 3, interlaced, palette))
        for height, width in (1, 1), (1, 9), (9, 1), (3, 4):
            grid = random_grid(height, width)
            self.assert_reads(as_png(1 - grid.astype(int), 1, 0, True), grid)
        Image.fromarray(~self.grid).convert("RGB").save(self.dir / "saved.png")
        self.assert_reads(self.read("saved.png"))

    def test_damaged_png(self):
        image = as_png(self.shades(255, 0), 8, 0)
        for size in 6, 20, 60, len(image) - 1:
            self.assert_refused(image[:size], f"the PNG image is cut short after {size} bytes")
        self.assert_refused(image[:50] + b"\xff\xff" + image[52:], "the PNG image is damaged")
        short = as_png(self.shades(255, 0), 8, 0, size=(12, 13))
        self.assert_refused(short, "row 12 of 12 from the top: the PNG image is damaged")

    def test_npy(self):
        self.assert_reads(as_npy(self.grid, (2, 0)))
        for kind in "u1", "i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8":
            top_bit = self.shades(0, 1).astype("u8") << np.uint64(8 * int(kind[-1]) - 1)
            self.assert_reads(as_npy(top_bit.astype(kind)))
        for kind in "<f2", ">f2", "<f4", ">f4", "<f8", ">f8", np.longdouble:
            self.assert_reads(as_npy(self.shades(-0.0, -2.0).astype(kind)))
        self.assert_reads(as_npy(self.shades(0, np.inf).astype("f2")))
        wide = random_grid(70, 150)
        self.assert_reads(as_npy(np.asfortranarray(wide.astype("i8"))), wide)
        for content, message in [
            (as_npy(np.zeros((2, 2, 3))), r"shape is \(2, 2, 3\), but a grid has 2 dimensions"),
            (as_npy(np.zeros(4)), r"shape is \(4,\)"),
            (as_npy(np.zeros((0, 4))), "4 wide and 0 high"),
            (as_npy(np.zeros((2, 2), "c8")), "type is '<c8'"),
            (as_npy(np.zeros((2, 2), "i4,i4")), "a grid has integers, floats or booleans"),
            (as_npy(np.zeros((2, 2)))[:-1], "cut short: it has 3 of its 4 values"),
            (as_npy(np.zeros((2, 2)))[:30], "cut short in its header"),
            (as_npy(np.zeros((2, 2))) + b"\0", "more data follows"),
        ]:
            self.assert_refused(content, message)

    def test_options_that_do_not_fit_the_file(self):
        self.assert_refused("P1 1 1 0", "--free is for a grid of characters", 2, "--free", ".")
        self.assert_refused("P1 1 1 0", "--case is for a file of cases", 2, "--case", "0")
        self.assert_refused("P1 1 1 0", "above 0 for white, and up to 1", 2, "--threshold", 128)
        self.assert_refused("0 1", "without --free", 2, "--threshold", 1, "--free", "0")
        for number in "", "nan", "0,5":
            self.assert_refused("0 1", "--threshold takes a number", 2, "--threshold", number)
