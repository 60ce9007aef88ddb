"""qcrunch-bench names, checks and counts as it says. Nothing here judges a time."""
import json

from support import BUILD, GOLDEN, WORKLOADS, Case, plugin

BENCH = {"program": [BUILD / "qcrunch-bench"]}


class Bench(Case):
    def setUp(self):
        super().setUp()
        if not BENCH["program"][0].exists():
            self.skipTest("qcrunch-bench was not built")

    def measure(self, pattern, *arguments, status=0):
        done = self.call(
            f"--benchmark_filter={pattern}",
            "--benchmark_min_time=0.001",
            "--benchmark_format=json",
            *arguments,
            **BENCH,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.remarks = done.stderr.decode()
        return {
            run["name"].removesuffix("/real_time"): run
            for run in json.loads(done.stdout)["benchmarks"]
        }

    def test_every_name_is_there(self):
        names = set(self.ok("--benchmark_list_tests", **BENCH).split())
        self.assertLessEqual(
            {
                f"{workload}/{kernel}/{encoding}/{place}/omp:1/real_time"
                for workload in WORKLOADS
                for kernel in [*self.kernels(), "read"]
                for encoding in ("plain", "packed")
                for place in ("ram", "cache")
            },
            names,
        )

    def test_counters_and_labels_describe_the_cases(self):
        runs = self.measure("^chess/.*/cache/omp:1/")
        self.assertGreaterEqual(len(runs), 2 * len(self.kernels()) + 3)
        [label] = {run["label"] for run in runs.values()}
        facts = dict(word.split("=") for word in label.split())
        summary = self.summary(stdin=self.raw("gen", "chess", "--cases", facts["cases"]))
        self.assertEqual(facts["digest"], summary["digest"])
        run = runs["chess/autovec/plain/cache/omp:1"]
        self.assertAlmostEqual(
            run["cases_per_second"] * run["real_time"] / 1000, summary["cases"], 3
        )
        self.assertAlmostEqual(
            run["obstacles_per_second"] / run["cases_per_second"],
            summary["obstacles"] / summary["cases"],
        )
        self.assertAlmostEqual(
            run["bytes_per_second"] / run["cases_per_second"], 20 + 8 * 15.5, delta=3
        )

    def test_a_dataset_has_one_identity_in_any_format(self):
        labels = {
            run["label"]
            for name in ("cases.txt", "blocks.qcd")
            for run in self.measure("autovec/.*/omp:1/", "--dataset", GOLDEN / name).values()
        }
        self.assertEqual(len(labels), 1)
        self.assertRegex(
            labels.pop(), "^cases=205 .*digest=" + self.summary(GOLDEN / "cases.txt")["digest"]
        )

    def test_plugins_are_ranked(self):
        for name in "example", "NONE":
            runs = self.measure(
                "^tiny/(plugin|scalar-sign)/plain/cache/omp:1/", "--plugin", plugin(name)
            )
            self.assertGreater(runs["tiny/plugin/plain/cache/omp:1"]["cases_per_second"], 0)
            self.assertRegex(self.remarks, r"Ranking on tiny.*\n(.*\n)? +[12]\. plugin")

    def test_a_wrong_plugin_gets_no_score(self):
        self.write("in.txt", "77777 0\n5 5\n")  # RARE passes the hard cases, and fails this one
        for name in "WRAP16", "CRASHES", "RARE":
            [run] = self.measure(
                "plugin/plain/cache", "--plugin", plugin(name), "--dataset", "in.txt", status=1
            ).values()
            self.assertTrue(run["error_occurred"])
            self.assertNotIn("cases_per_second", run)
            self.assertNotIn("Ranking", self.remarks)

    def test_wrong_calls_and_bad_data(self):
        self.fails(2, "unknown option '--fast'", "--fast", **BENCH)
        self.fails(2, "no benchmark matches", "--benchmark_filter=nothing", **BENCH)
        self.fails(
            1,
            "line 2: case 0: .*off the board",
            "--dataset",
            self.write("in.txt", "5 0\n9 9\n"),
            **BENCH,
        )
