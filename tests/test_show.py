"""`show` draws what `run` counts."""
from xml.etree import ElementTree

from support import EXAMPLE, GOLDEN, Case, from_text, reaches

PICTURE = """\
5  . * * * x
4  . X Q * *
3  . * * * .
2  * . X . *
1  . . . . .
   1 2 3 4 5
"""


class Show(Case):
    def test_a_small_board(self):
        text = self.ok("show", stdin=EXAMPLE)
        self.assertIn("attacks 10 squares\n\n" + PICTURE, text)
        self.assertIn("S  1  blocked at (2, 3)", text)

    def test_svg_marks_each_attacked_square(self):
        for piece in "queen", "nightrider", "1,3:0,1":
            self.ok("show", "--piece", piece, "-o", "board.svg", stdin="20 2\n9 8\n11 9\n12 8\n")
            kinds = [node.get("class") for node in ElementTree.parse(self.dir / "board.svg").iter()]
            count = int(self.ok("run", "--piece", piece, stdin="20 2\n9 8\n11 9\n12 8\n"))
            self.assertEqual((kinds.count("attacked"), kinds.count("obstacle")), (count, 2))

    def test_a_huge_board_shows_every_blocker_on_one_screen(self):
        text = self.ok("show", stdin="100000000 3\n5000 70000\n9000 74000\n5000 3\n7 8\n")
        board = text.split("\n\n")[1]
        self.assertEqual(board.count("X"), 2)
        self.assertLess(max(map(len, text.splitlines()[1:])), 80)

    def test_any_case_is_found(self):
        cases = from_text((GOLDEN / "cases.txt").read_text())
        for index in 0, 197, 198, 204:
            text = self.ok("show", GOLDEN / "blocks.qcd", "--case", index)
            self.assertIn(f"attacks {sum(reaches(cases[index]))} square", text)
            self.assertEqual(self.ok("show", GOLDEN / "cases.txt", "--case", index), text)
        for name in "blocks.qcd", "cases.txt":
            self.fails(1, "no case 205: it has 205", "show", GOLDEN / name, "--case", 205)
