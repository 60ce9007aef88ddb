"""Datasets: the golden files, the specification, the generator, and damage."""
import collections
import hashlib
import json
import sys

import qcd_spec
from support import (
    BUILD,
    GOLDEN,
    ROOT,
    SANITIZED,
    WORKLOADS,
    Case,
    from_text,
    lines_with_rays,
    to_text,
)

# Enough of each workload for several blocks.
FEW = dict(zip(WORKLOADS, [100000, 40000, 15000, 800, 10, 6, 6, 30000]))


class Golden(Case):
    def test_both_readers_read_every_golden_file(self):
        text = (GOLDEN / "cases.txt").read_text()
        cases = from_text(text)
        expected = (GOLDEN / "reaches.txt").read_text()
        self.assertEqual(lines_with_rays(cases), expected)
        for name in "plain.qcd", "packed.qcd", "blocks.qcd":
            data = (GOLDEN / name).read_bytes()
            self.assertEqual(qcd_spec.read(data), cases)
            self.assertEqual(
                [qcd_spec.find_case(data, i) for i in (0, 199, 204)],
                [cases[i] for i in (0, 199, 204)],
            )
            self.assertEqual(self.ok("convert", GOLDEN / name), text)
            for kernel in self.kernels():
                self.assertEqual(
                    self.ok("run", "--rays", "--kernel", kernel, GOLDEN / name), expected
                )
        self.assertEqual(qcd_spec.read((GOLDEN / "empty.qcd").read_bytes()), [])
        self.assertEqual(self.summary(GOLDEN / "empty.qcd")["cases"], 0)

    def test_both_readers_read_the_compact_file(self):
        path, text = GOLDEN / "compact.qcd", (GOLDEN / "compact-cases.txt").read_text()
        expected = (GOLDEN / "compact-reaches.txt").read_text()
        self.assertEqual(lines_with_rays(from_text(text)), expected)
        self.assertEqual(qcd_spec.read(path.read_bytes()), from_text(text))
        self.assertEqual(self.ok("convert", path), text)
        for kernel in self.kernels():
            self.assertEqual(self.ok("run", "--rays", "--kernel", kernel, path), expected)
        about, about_text = (
            json.loads(self.ok("info", "--json", name))
            for name in (path, GOLDEN / "compact-cases.txt")
        )
        self.assertEqual(about["encoding"], "compact")
        for key in "cases", "obstacles", "n", "k":
            self.assertEqual(about[key], about_text[key])

    def test_info(self):
        cases = from_text((GOLDEN / "cases.txt").read_text())
        sizes, ks = [case[0] for case in cases], [len(case[2]) for case in cases]
        shared = {
            "cases": len(cases),
            "obstacles": sum(ks),
            "n": {"min": 1, "max": max(sizes), "mean": round(sum(sizes) / len(cases), 2)},
            "k": {"min": 0, "max": max(ks), "mean": round(sum(ks) / len(cases), 2)},
        }
        for name, own in {
            "cases.txt": {"format": "txt"},
            "blocks.qcd": {
                "format": "qcd",
                "version": 1,
                "encoding": "mixed",
                "blocks": 4,
                "tiled_cases": 192,
            },
        }.items():
            about = json.loads(self.ok("info", "--json", GOLDEN / name))
            del about["as_compact"]  # an estimate, which has a test of its own
            self.assertEqual(about, {**shared, **own, "bytes": (GOLDEN / name).stat().st_size})
        self.assertRegex(
            self.ok("info", GOLDEN / "packed.qcd"), r"cases +205\n(.*\n)*encoding +packed"
        )

    def test_the_numpy_example(self):
        self.raw(ROOT / "examples/write_plain.py", "out.qcd", program=[sys.executable])
        self.assertEqual(self.ok("run", "out.qcd"), "10\n9\n")

    def test_the_ctypes_example(self):
        if SANITIZED:
            self.skipTest("Python cannot load a library that needs ASan")
        printed = self.ok(
            ROOT / "examples/count.py", BUILD / "src/libqcrunch.so", program=[sys.executable]
        )
        self.assertEqual(printed, "[10  9]\n")


class Generated(Case):
    def test_same_bytes_by_every_route(self):
        for workload in WORKLOADS:
            with self.subTest(workload):
                gen = ["gen", workload, "--cases", FEW[workload]]
                text, packed = self.raw(*gen, "--to", "txt"), self.raw(*gen, "--threads", 1)
                plain = self.raw(*gen, "--encoding", "plain")
                self.assertTrue(self.raw(*gen, "--threads", 7) == packed)
                self.assertTrue(self.raw("convert", "--to", "qcd", stdin=text) == packed)
                self.assertTrue(self.raw("convert", "--to", "qcd", stdin=plain) == packed)
                self.assertTrue(self.raw("convert", "--encoding", "plain", stdin=packed) == plain)
                self.assertTrue(self.raw("convert", stdin=packed) == text)
                self.assertFalse(self.raw(*gen, "--seed", 2) == packed)

    def test_compact_is_lossless_and_small(self):
        # Enough cases for the share of small boards to be near its mean.
        for workload, cases in {**FEW, "dense": 60}.items():
            with self.subTest(workload):
                gen = ["gen", workload, "--cases", cases]
                packed, compact = self.raw(*gen), self.raw(*gen, "--encoding", "compact")
                self.assertTrue(self.raw("convert", "--to", "qcd", stdin=compact) == packed)
                self.assertTrue(
                    self.raw("convert", "--encoding", "compact", stdin=packed) == compact
                )
                self.assertTrue(
                    self.raw("run", "--rays", stdin=compact)
                    == self.raw("run", "--rays", stdin=packed)
                )
                share = 0.66 if workload in ("medium", "dense", "large", "rays") else 1.01
                self.assertLess(len(compact), share * len(packed))
                for data, error in (packed, 0.01), (self.raw(*gen, "--encoding", "plain"), 0.1):
                    estimate = json.loads(self.ok("info", "--json", stdin=data))["as_compact"]
                    self.assertAlmostEqual(estimate / len(compact), 1, delta=error)

    def test_compact_shards_add_up(self):
        self.ok("gen", "medium", "--cases", 1500, "--encoding", "compact", "-o", "c.qcd")
        shards = [self.ok("run", "c.qcd", "--shard", f"{i}/3") for i in range(3)]
        self.assertTrue(all(shards))
        self.assertEqual("".join(shards), self.ok("run", "c.qcd"))

    def test_the_second_reader_knows_every_number_of_planes(self):
        text = "".join(
            self.ok("gen", "tiny", "--cases", 2, "--n", n, "--k", "128:200", "--to", "txt")
            for n in [*(2**bits + 1 for bits in range(7, 27)), 10**8]
        )
        data = self.raw("convert", "--encoding", "compact", stdin=text.encode())
        self.assertEqual(qcd_spec.read(data), from_text(text))

    def test_a_seed_means_the_same_cases_in_every_release(self):
        text = b"".join(
            self.raw("gen", workload, "--cases", FEW[workload] // 5, "--to", "txt")
            for workload in WORKLOADS
        )
        self.assertEqual(hashlib.sha256(text).hexdigest()[:16], "539062b12530b3bc")

    def test_the_second_reader_agrees_on_fresh_files(self):
        data = self.raw("gen", "mixed", "--cases", 9000)
        self.assertGreater(len(qcd_spec.frames(data)), 2)
        self.assertTrue(to_text(qcd_spec.read(data)) == self.ok("convert", stdin=data))

    def test_packed_workloads_are_small(self):
        for workload in WORKLOADS:
            packed = self.raw("gen", workload, "--cases", FEW[workload])
            rows = self.ok("run", "--columns", "n,k", stdin=packed).split()[1:]
            budget = sum(
                4 + (3 + 2 * k) * (1 if n <= 128 else 2 if n <= 32768 else 4)
                for _, n, k, _ in (map(int, row.split(",")) for row in rows)
            )
            self.assertLess(len(packed), 1.10 * budget, workload)

    def test_draws_are_uniform(self):
        cases = from_text(
            self.ok("gen", "tiny", "--cases", 40000, "--n", "3:4", "--k", "1:2", "--to", "txt")
        )
        on_four = [case for case in cases if case[0] == 4]
        for tally, kinds in [
            (collections.Counter((n, len(obstacles)) for n, _, obstacles in cases), 4),
            (collections.Counter(queen for _, queen, _ in on_four), 16),
            (collections.Counter(square for case in on_four for square in case[2]), 16),
        ]:
            self.assertEqual(len(tally), kinds)
            self.assertLess(max(tally.values()), 1.25 * min(tally.values()))

    def test_on_ray(self):
        for options, share in (["rays"], 1), (["large"], 0), (["large", "--on-ray", 0.3], 0.3):
            cases = from_text(self.ok("gen", *options, "--cases", 20, "--k", 500, "--to", "txt"))
            hits = sum(
                row == queen[0] or col == queen[1] or abs(row - queen[0]) == abs(col - queen[1])
                for _, queen, obstacles in cases
                for row, col in obstacles
            )
            self.assertAlmostEqual(hits / 10000, share, delta=0.02 if 0 < share < 1 else 0.001)


class Damaged(Case):
    GOOD = (5, (4, 3), [(5, 5), (4, 2), (2, 3)])

    def refuses(self, data, message):
        self.write("bad.qcd", data)
        for command in "run", "convert", "info":
            self.fails(1, "bad.qcd: " + message, command, "bad.qcd")
        self.fails(1, "standard input: " + message, "run", stdin=data)

    def test_lost_repeated_swapped_and_foreign_blocks(self):
        def pieces(n):
            data = qcd_spec.join([qcd_spec.plain_block([(n + i, (1, 1), [])]) for i in range(3)])
            ends = qcd_spec.frames(data)
            return data[:64], *(data[start:end] for start, end in ends), data[ends[-1][1] :]

        header, a, b, c, trailer = pieces(5)
        self.assertEqual(self.ok("run", stdin=header + a + b + c + trailer), "12\n15\n18\n")
        for blocks, message in [
            (a + c, "block 1 .*lost, repeated or out of order"),
            (a + a + b + c, "block 1 .*lost, repeated or out of order"),
            (b + a + c, "block 0 .*lost, repeated or out of order"),
            (a + b, "trailer: .*a block is lost"),
            (a + pieces(50)[2] + c, "trailer: it does not describe the blocks"),
        ]:
            self.refuses(header + blocks + trailer, message)
        self.refuses(header + a + b + c, "block 3 .*cut short")
        self.refuses((header + a + b + c + trailer) * 2, "trailer: more bytes follow")

    def test_good_checksums_do_not_make_a_file_trusted(self):
        good = qcd_spec.plain_block([self.GOOD])
        for case, message in [
            ((5, (4, 3), [(6, 1)]), r"obstacle at \(6, 1\) is off the board"),
            ((5, (4, 3), [(4, 3)]), "is on the queen"),
            ((5, (0, 3), []), r"queen at \(0, 3\) is off the board"),
            ((10**8 + 1, (1, 1), []), "outside the limits"),
        ]:
            self.refuses(
                qcd_spec.join([good, qcd_spec.plain_block([self.GOOD, case])]),
                "block 1: case 2: .*" + message,
            )
        for field, value, message in [
            ("obstacles", 10**18, "no block holds"),
            ("obstacles", 4, "offsets do not rise"),
            ("cases", 1000, "more than its length"),
            ("cases", 0, "no block holds"),
            ("encoding", 4, "encoding 4 needs a newer qcrunch"),
            ("payload", good.payload + bytes(64), "less than its length"),
        ]:
            block = qcd_spec.plain_block([self.GOOD])
            setattr(block, field, value)
            self.refuses(qcd_spec.join([block]), "block 0 .*" + message)

    def test_good_checksums_do_not_make_a_compact_file_trusted(self):
        data = (GOLDEN / "compact.qcd").read_bytes()
        (as_packed,), (stray_bit,) = qcd_spec.split(data), qcd_spec.split(data)
        as_packed.encoding = qcd_spec.PACKED
        last_word = (len(stray_bit.payload.rstrip(b"\0")) - 1) // 8 * 8
        stray_bit.payload[last_word + 7] |= 0x80
        for block, message in (as_packed, "reserved bytes"), (stray_bit, "padding of a plane"):
            self.refuses(qcd_spec.join([block]), "block 0 .*" + message)
            self.assertRaises(ValueError, qcd_spec.read, qcd_spec.join([block]))

    def test_the_first_error_is_reported_at_any_thread_count(self):
        bad = (5, (4, 3), [(9, 9)])
        data = qcd_spec.join(
            [qcd_spec.plain_block([self.GOOD, bad if i >= 30 else self.GOOD]) for i in range(60)]
        )
        self.write("bad.qcd", data[:-300])
        for threads in 1, 2, 7:
            done = self.fails(1, "block 30: case 61: ", "run", "bad.qcd", "--threads", threads)
            self.assertTrue((b"10\n" * 61).startswith(done.stdout))

    def test_checksums_can_be_skipped(self):
        data = bytearray(qcd_spec.join([qcd_spec.plain_block([(5, (1, 1), [])])]))
        data[64 * 3] = 6  # n
        self.fails(1, "block 0 .*wrong checksum", "run", stdin=bytes(data))
        self.assertEqual(self.ok("run", "--no-checksums", stdin=bytes(data)), "15\n")
