"""Records are taken, read, compared and reported."""
import getpass
import json
import shutil
import socket
import sys

from support import BUILD, ROOT, SANITIZED, Case

GOLDEN_RECORD = ROOT / "datasets/golden/record-v1.json"
REPORT = {"program": [sys.executable, "-B", ROOT / "scripts/report.py"]}


class Reports(Case):
    def setUp(self):
        if SANITIZED:
            self.skipTest("these test the scripts, not the build")
        super().setUp()
        self.record = json.loads(GOLDEN_RECORD.read_text())

    def save(self, name, factor=1):
        """With tidy samples, the best kernel's at `factor` times their speed."""
        for workload in self.record["workloads"].values():
            for run in workload["kernels"] + workload["processes"]:
                scale = factor if run["kernel"] == self.record["best_kernel"] else 1
                run["cases_per_second"] = [
                    scale * rate for rate in (96e6, 98e6, 100e6, 102e6, 104e6)
                ]
        return self.write(name, json.dumps(self.record))

    def test_the_golden_record_opens(self):
        self.ok(GOLDEN_RECORD, **REPORT)
        self.assertIn(self.record["workloads"]["chess"]["digest"], self.read("report.md").decode())
        self.assertEqual(sum(self.read(name).startswith(b"\x89PNG") for name in self.files()), 4)

    def test_the_gate_tells_a_slowdown_from_noise(self):
        files = self.save("a.json"), self.save("noise.json", 0.95), self.save("slow.json", 0.7)
        done = self.fails(
            1, r"\(3\).*chess, whole process: -30%, slower", *files, "--fail-if-slower", 2, **REPORT
        )
        self.assertNotIn(b"(2)", done.stderr)
        self.assertIn("-5%, within noise", self.read("report.md").decode())
        self.ok(files[0], files[2], "--fail-if-slower", 35, **REPORT)

    def test_other_data_is_refused_and_text_stays_text(self):
        self.save("a.json")
        self.record["workloads"]["chess"]["data"] = "0" * 16
        self.record["machine"]["cpu"] = "<script>|[x](y)\n# $\\oops$"
        self.fails(1, "refused to compare chess", "a.json", self.save("b.json"), **REPORT)
        report = self.read("report.md").decode()
        self.assertIn(r"&lt;script&gt;\|\[x\](y) \# \$\\oops\$", report)
        self.assertNotIn("<script>", report)
        self.assertNotIn("| chess | baseline", report)

    def test_bad_records(self):
        self.fails(1, "not a qcrunch record", self.write("a.json", "[]"), **REPORT)
        self.record["workloads"]["chess"]["cases"] = "many"
        self.fails(1, "chess.cases is missing or has a wrong value", self.save("a.json"), **REPORT)
        self.record["version"] = 2
        self.fails(1, "version is 2", self.save("a.json"), **REPORT)

    def test_taking_a_record(self):
        if not shutil.which("hyperfine") or not (BUILD / "qcrunch-bench").exists():
            self.skipTest("needs hyperfine and qcrunch-bench")
        self.fails(
            0,
            "chess: in RAM",
            "--build",
            BUILD,
            "--quick",
            "--workload",
            "chess",
            "-o",
            "r.json",
            program=[sys.executable, "-B", ROOT / "scripts/record.py"],
        )
        text = self.read("r.json").decode()
        chess = json.loads(text)["workloads"]["chess"]
        self.assertEqual(
            chess["digest"],
            self.summary(stdin=self.raw("gen", "chess", "--cases", chess["cases"]))["digest"],
        )
        for private in socket.gethostname(), getpass.getuser(), str(ROOT):
            self.assertNotIn(f'"{private}"' if len(private) < 8 else private, text)
        self.assertIn("r.md", self.files())
