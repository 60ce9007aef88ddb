"""Choosing cases, and counting the counts."""
import json
from collections import Counter

from support import EXAMPLE, Case, random_cases, reaches, to_text

CASES = random_cases(6000)  # several chunks of text
COUNTS = [sum(reaches(case)) for case in CASES]
ALL = range(len(CASES))


class Select(Case):
    def test_choices(self):
        self.write("a.txt", to_text(CASES[:4000]))
        self.ok("convert", "-o", "b.qcd", "--encoding", "plain", stdin=to_text(CASES[4000:]))
        for options, chosen in [
            ([], ALL),
            (["--count", "10:40"], [i for i in ALL if 10 <= COUNTS[i] <= 40]),
            (["--count", 9999], []),
            (["--cases", "3990:4010"], range(3990, 4011)),
            (["--cases", "5900:9999"], range(5900, 6000)),
            (["--cases", "7000:9999"], []),
            (["--top", 100], sorted(ALL, key=lambda i: -COUNTS[i])[:100]),
            (["--bottom", 1500], sorted(ALL, key=lambda i: COUNTS[i])[:1500]),
            (["--top", 10**12], sorted(ALL, key=lambda i: -COUNTS[i])),
            (
                ["--top", 5, "--count", "0:20", "--cases", "100:4500"],
                sorted((i for i in range(100, 4501) if COUNTS[i] <= 20), key=lambda i: -COUNTS[i])[
                    :5
                ],
            ),
        ]:
            with self.subTest(options):
                expected = to_text(CASES[i] for i in chosen) or "0\n"
                select = ["select", "a.txt", "b.qcd", *options, "--threads", 3]
                self.assertTrue(self.ok(*select) == expected)
                self.assertTrue(
                    self.raw(*select, "--to", "qcd")
                    == self.raw("convert", "--to", "qcd", stdin=expected)
                )

    def test_it_stops_after_the_last_case_wanted(self):
        self.assertEqual(self.ok("select", "--cases", 1, stdin=EXAMPLE * 2 + "oops\n"), EXAMPLE)
        self.fails(1, "case 2", "select", "--cases", "1:2", stdin=EXAMPLE * 2 + "oops\n")

    def test_chosen_rows_keep_their_columns(self):
        text = "row,id,size,r_q,c_q,obstacles\n7,a,4,4,4,\n8,=b,5,4,3,5 5;4 2;2 3\n9,c,1,1,1,\n"
        done = self.fails(
            0, "before 1 cell", "select", "--top", 2, "--columns", "all,count", stdin=text
        )
        self.assertEqual(
            done.stdout.decode(),
            "input_row,id,count,n,row,col,obstacles\n"
            '8,\'=b,10,5,4,3,"[[5, 5], [4, 2], [2, 3]]"\n7,a,9,4,4,4,"[]"\n',
        )
        self.assertEqual(self.ok("run", stdin=done.stdout), "10\n9\n")
        line = self.ok("select", "--bottom", 1, "--columns", "id,case", "--to", "jsonl", stdin=text)
        self.assertEqual(
            json.loads(line), {"id": "c", "case": 2, "n": 1, "queen": [1, 1], "obstacles": []}
        )

    def test_wrong_calls(self):
        self.fails(2, "not both", "select", "--top", 1, "--bottom", 1, stdin=EXAMPLE)
        self.fails(2, "--top", "select", "--top", 0, stdin=EXAMPLE)
        self.fails(2, "not 'qcd'", "select", "--columns", "n", "-o", "x.qcd", stdin=EXAMPLE)


class Histogram(Case):
    def test_narrow_and_wide(self):
        wide = [(n, (1, 1), []) for n in range(1, 10**8, 9973)]
        for cases, counts in (CASES, COUNTS), (wide * 2, [3 * (n - 1) for n, _, _ in wide] * 2):
            rows = "".join(f"{count},{times}\n" for count, times in sorted(Counter(counts).items()))
            found = self.ok("run", "--histogram", "--threads", 3, stdin=to_text(cases))
            self.assertTrue(found == "count,cases\n" + rows)

    def test_bad_cases_and_none(self):
        text = EXAMPLE + "4 0\n9 9\n" + EXAMPLE
        options = ["--histogram", "--keep-going", "--summary", "-o", "h.csv"]
        summary = json.loads(self.fails(1, "1 of 3", "run", *options, stdin=text).stdout)
        self.assertEqual(self.read("h.csv"), b"count,cases\n10,2\n")
        self.assertEqual((summary["min"], summary["max"]), (10, 10))
        self.assertEqual(self.ok("run", "--histogram", stdin="0\n"), "count,cases\n")
        self.assertIsNone(self.summary(stdin="0\n")["min"])
        self.fails(2, "no place for --rays", "run", "--histogram", "--rays", stdin=EXAMPLE)
