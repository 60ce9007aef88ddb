"""`verify` passes right kernels, and says what is wrong with wrong ones."""
from support import GOLDEN, Case, from_text, plugin, reaches


class Verify(Case):
    def verdict(self, name, *arguments):
        """The report, and the cases that it ends with."""
        report = self.fails(
            1, "verification failed", "verify", "--plugin", plugin(name), *arguments
        )
        text = report.stdout.decode()
        return text, from_text(text.rsplit(":\n", 1)[1])

    def test_our_kernels_on_a_file(self):
        lines = self.ok("verify", GOLDEN / "blocks.qcd").splitlines()
        self.assertEqual(
            [line.split(maxsplit=1) for line in lines],
            [[kernel, "ok on 205 cases"] for kernel in self.kernels()],
        )

    def test_right_plugins_of_both_kinds(self):
        for name in "example", "NONE":
            self.assertRegex(
                self.ok("verify", "--plugin", plugin(name)), r"^plugin +ok on \d{6} cases\n$"
            )

    def test_a_mirrored_diagonal(self):
        text, [case] = self.verdict("MIRRORED")
        self.assertRegex(
            text, f"wrong answer: .* the count is {sum(reaches(case))}\n.*mirrored diagonal"
        )
        self.assertEqual((case[0], len(case[2])), (2, 1))

    def test_a_16_bit_wrap(self):
        text, [case] = self.verdict("WRAP16")
        self.assertRegex(text, f"wrong answer: .* the count is {sum(reaches(case))}\n.*16-bit wrap")
        self.assertEqual((case[0], len(case[2])), (32769, 1))

    def test_a_dropped_last_obstacle(self):
        text, [case] = self.verdict("DROPS_LAST")
        self.assertRegex(text, "wrong answer.*\n.*drops the last obstacle")
        self.assertEqual((case[0], len(case[2])), (2, 1))

    def test_a_crash(self):
        text, [case] = self.verdict("CRASHES")
        self.assertRegex(text, "crashed|ended the process")  # ASan turns the signal into an exit
        self.assertEqual((case[0], len(case[2])), (3, 3))

    def test_an_exit_and_a_hang(self):
        text, cases = self.verdict("EXITS")
        self.assertIn("ended the process, with status 7", text)
        self.assertEqual(cases, [(3, (1, 1), [])])
        text, cases = self.verdict("HANGS", "--timeout", 1)
        self.assertIn("timed out", text)
        self.assertEqual(cases, [(2, (1, 1), [])])

    def test_a_fault_that_needs_earlier_cases(self):
        text, cases = self.verdict("REMEMBERS")
        self.assertIn("case 2 of these 3 when they come together", text)
        self.assertEqual(len(cases), 3)

    def test_a_plugin_on_a_file(self):
        self.write("in.txt", "4 0\n4 4\n77777 2\n5 5\n1 1\n9 9\n")
        text, cases = self.verdict("RARE", "in.txt")
        self.assertIn("first fails on case 1 of the file", text)
        self.assertEqual(cases, [(77777, (1, 1), [])])

    def test_files_that_are_no_plugins(self):
        self.fails(1, "cannot load the plug-in", "verify", "--plugin", "missing.so")
        self.fails(
            1, "cannot load the plug-in", "verify", "--plugin", self.write("mine.c", "int x;")
        )
        self.fails(1, "exports neither", "verify", "--plugin", plugin("misnamed"))
