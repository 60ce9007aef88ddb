"""Shards and MPI ranks together give exactly the whole run."""
import json
import os
import shutil

import qcd_spec
from support import BUILD, EXAMPLE, GOLDEN, SANITIZED, Case


class Split(Case):
    FILES = ["a.qcd", GOLDEN / "empty.qcd", "b.qcd"]

    def setUp(self):
        super().setUp()
        self.ok("gen", "small", "--cases", 40000, "-o", "a.qcd")
        self.ok("gen", "medium", "--cases", 400, "--encoding", "plain", "-o", "b.qcd")

    def damage_block(self, number):
        data = bytearray(self.read("a.qcd"))
        data[qcd_spec.frames(data)[number][0] + 100] ^= 1
        self.write("a.qcd", data)


class Shards(Split):
    def test_lines_join_and_digests_add_up(self):
        whole, summary = self.ok("run", *self.FILES, "--to", "csv"), self.summary(*self.FILES)
        for count in 1, 3, 40:
            shards = [[*self.FILES, "--shard", f"{i}/{count}"] for i in range(count)]
            self.assertTrue(
                "".join(self.ok("run", *shard, "--to", "csv") for shard in shards) == whole
            )
            digests = sum(int(self.summary(*shard)["digest"], 16) for shard in shards)
            self.assertEqual(f"{digests % 2**64:016x}", summary["digest"])

    def test_a_shard_reads_only_its_own_even_share(self):
        self.damage_block(-1)
        for i in range(3):
            self.assertAlmostEqual(
                self.summary("a.qcd", "--shard", f"{i}/4")["cases"], 10000, delta=2600
            )
        self.fails(1, r"a.qcd: block \d+ .*wrong checksum", "run", "a.qcd", "--shard", "3/4")

    def test_a_damaged_trailer_or_a_foreign_block_is_refused(self):
        def dataset(n):
            return qcd_spec.join([qcd_spec.plain_block([(n, (1, 1), [])])] * 2)

        data = dataset(5)
        trailer = qcd_spec.frames(data)[-1][1]
        self.fails(
            1,
            "does not describe",
            "run",
            "--shard",
            "0/1",
            self.write("x.qcd", dataset(6)[:trailer] + data[trailer:]),
        )
        for at in range(trailer, len(data), 5):
            for bad in data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]:
                self.fails(1, "trailer", "run", "--shard", "0/2", self.write("x.qcd", bad))

    def test_wrong_calls(self):
        self.fails(2, "0 <= I < N", "run", "a.qcd", "--shard", "4/4")
        self.fails(2, "not text", "run", "--shard", "0/2", self.write("in.txt", EXAMPLE))
        self.fails(
            2, "not a pipe", "run", "--shard", "0/2", stdin=(GOLDEN / "plain.qcd").read_bytes()
        )


class Ranks(Split):
    def setUp(self):
        if SANITIZED or not shutil.which("mpirun") or not (BUILD / "qcrunch-mpi").exists():
            self.skipTest("needs qcrunch-mpi, built without sanitizers")
        super().setUp()

    def mpi(self, ranks):
        root = ["--allow-run-as-root"] * (os.geteuid() == 0)
        local = ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
        return {
            "program": [
                "mpirun",
                *root,
                *local,
                "--oversubscribe",
                "-n",
                ranks,
                BUILD / "qcrunch-mpi",
            ]
        }

    def test_the_same_bytes_as_one_process(self):
        for ranks, files, name, options in [
            (1, self.FILES, "out.npy", []),
            (2, self.FILES, "out.npy", ["--rays"]),
            (5, self.FILES, "out.csv", ["--piece", "nightrider"]),
            (5, [GOLDEN / "packed.qcd"], "out.npy", []),  # more ranks than blocks
        ]:
            done = self.call("run", *files, "-o", name, "--summary", *options, **self.mpi(ranks))
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertTrue(self.read(name) == self.raw("run", *files, "--to", name[4:], *options))
            ours, whole = json.loads(done.stdout), self.summary(*files, *options)
            for field in "cases", "obstacles", "sum", "digest":
                self.assertEqual(ours[field], whole[field])
        self.assertTrue(
            self.call("run", *self.FILES, **self.mpi(2)).stdout == self.raw("run", *self.FILES)
        )

    def test_long_paths_and_colons(self):
        for directory in "d" * 230, "/".join(["e" * 200] * 10), "nfs:runs", "12:30":
            (self.dir / directory).mkdir(parents=True)
            output = self.dir / directory / "out.npy"
            path = output if len(directory) == 230 else f"{directory}/out.npy"
            done = self.call("run", *self.FILES, "-o", path, **self.mpi(2))
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(os.listdir(output.parent), ["out.npy"])
            self.assertTrue(output.read_bytes() == self.raw("run", *self.FILES, "--to", "npy"))

    def test_a_bad_block_on_any_rank_leaves_no_file(self):
        self.damage_block(12)
        done = self.call("run", "a.qcd", "-o", "out.npy", **self.mpi(2))
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual(done.stderr.decode().count("a.qcd: block 12 "), 1)
        self.assertEqual(self.files(), ["a.qcd", "b.qcd"])
