"""`qcrunch bench` takes a record. Nothing here judges a time."""
import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from unittest import mock

from support import BUILD, QCRUNCH, ROOT, SANITIZED, Case

sys.path.insert(0, str(ROOT / "bench"))
from benchlib import disturbance, inputs, labels, load, machine, schema  # noqa: E402
from benchlib.processes import ProcessTimer  # noqa: E402
from benchlib.programs import Benchmark, Build  # noqa: E402


class Records(Case):
    def test_taking_a_record(self):
        if SANITIZED or not shutil.which("hyperfine") or not (BUILD / "qcrunch-bench").exists():
            self.skipTest("needs hyperfine, and qcrunch-bench without sanitizers")
        environment = {"PATH": os.environ["PATH"], "OMP_PROC_BIND": "true", "OMP_NUM_THREADS": "2"}
        options = "--quick", "--workload=rays", "--label=-x", "--samples=1"
        done = self.fails(0, "rays: in RAM", "bench", *options, env=environment)
        page, name = self.files()
        record = schema.load(self.dir / name)
        self.assertEqual(
            [page, name], [labels.file_stem(record) + end for end in (".html", ".json")]
        )
        self.assertRegex(
            done.stdout.decode(), r"(?s)Scores.* only rays .*this run: -x: .*Intel Xeon.*v0\.2\.0"
        )
        self.assertEqual({len(r.cases_per_second) for r in record.workloads["rays"].kernels}, {1})
        self.assertEqual(record.machine["usable_cores"], str(len(os.sched_getaffinity(0))))
        self.assertEqual(record.build["openmp_settings"], "OMP_NUM_THREADS=2 OMP_PROC_BIND=true")

        rays = record.workloads["rays"]
        dataset = self.raw("gen", "rays", "--cases", rays.cases, "--encoding", "compact")
        self.assertEqual(rays.digest, self.summary(stdin=dataset)["digest"])
        self.assertEqual(rays.file_bytes["compact"], len(dataset))
        self.assertEqual(
            {run.role for run in rays.processes},
            {"best", "compact", "write", "baseline", "read-file", "map-file", "cat"},
        )
        self.assertEqual((record.formats, record.inputs, record.map), ({}, {}, []))
        self.assertTrue(200 < record.clock_mhz < 10000)
        text = json.dumps(json.loads(self.read(name)))
        for private in socket.gethostname(), getpass.getuser(), str(ROOT):
            self.assertNotIn(f'"{private}"' if len(private) < 8 else private, text)

    def test_other_inputs_are_checked_and_timed(self):
        if SANITIZED or not shutil.which("hyperfine") or not (BUILD / "qcrunch-bench").exists():
            self.skipTest("needs hyperfine, and qcrunch-bench without sanitizers")
        build = Build(BUILD / "qcrunch")
        monitor = disturbance.Monitor(build, 0)
        timer = ProcessTimer(build, BUILD / "libexec/qcrunch", monitor, self.dir, 80, 1)
        with mock.patch.multiple(inputs, DISTINCT_POSITIONS=50, DISTINCT_PUZZLES=50):
            formats = inputs.time_text_formats(timer)
            others = inputs.time_inputs(timer)
        self.assertEqual(list(formats), ["txt", "csv", "jsonl", "fen"])
        self.assertEqual(others["cases, gzip"].processes[-1].role, "pipe")
        self.assertEqual(others["directory, gzip"].cases, formats["csv"].cases)
        shares = inputs.serial_shares(timer, list(formats))
        self.assertLessEqual({"read qcd", "read fen", "write npy"}, set(shares))

    def test_disturbed_samples_are_retaken_or_marked(self):
        def figure(*takes, threads=1):
            """Each sample is the probe's speed, and the share of the time that the thread ran."""
            build, same = mock.Mock(), {"real_time": 1, "clock_hz": 1, "waited": 0}
            rows = [[{"probe": p, "cpu_time": ran, **same} for p, ran in take] for take in takes]
            alone = Benchmark(["b"], 1, [{"probe": 5, "cpu_time": 1, **same}] * 3)
            build.benchmarks.side_effect = [
                {f"a/omp:{threads}": Benchmark(["a"], threads, each), **first}
                for each, first in zip(rows, [{"b/omp:1": alone}, {}, {}, {}])
            ]
            monitor = disturbance.Monitor(build, 100)
            found, _ = monitor.measure(["a"], 3, 1)
            return [(r["probe"], r["cpu_time"]) for r in found.rows], monitor.disturbed_percent

        calm, shared, descheduled = (5, 1), (3, 1), (5, 0.5)
        self.assertEqual(figure([calm, shared, calm, calm]), ([calm] * 3, 0))
        self.assertEqual(figure([descheduled, calm, shared], [shared, calm, calm]), ([calm] * 3, 0))
        self.assertEqual(figure([shared, calm], *[[shared]] * 3), ([calm, shared, shared], 50))
        # Two threads on one core never reach the speed of one, but they have a best of their own.
        worse = (2, 1)
        self.assertEqual(figure([shared, worse, shared, shared], threads=2), ([shared] * 3, 0))

    def test_kinds_of_core_are_counted(self):
        for name, text in {
            "arm/system/cpu/cpu0/cpu_capacity": "446\n",
            "arm/system/cpu/cpu1/cpu_capacity": "1024\n",
            "intel/cpu_core/cpus": "0-3,8\n",
            "intel/cpu_atom/cpus": "4-7\n",
        }.items():
            (self.dir / name).parent.mkdir(parents=True)
            self.write(name, text)
        kinds = [machine.core_kinds(self.dir / name, {0, 1}) for name in ("arm", "other")]
        self.assertEqual(kinds, ["1 of capacity 446, 1 of capacity 1024", "all alike"])
        hybrid = machine.core_kinds(self.dir / "intel", {2, 3, 4, 8})
        self.assertEqual(hybrid, "3 performance, 1 efficiency")

    def test_a_signal_leaves_no_datasets(self):
        if not shutil.which("hyperfine") or not (BUILD / "qcrunch-bench").exists():
            self.skipTest("needs hyperfine and qcrunch-bench")
        command, path = [QCRUNCH, "bench", "--quick"], {"PATH": os.environ["PATH"]}
        with subprocess.Popen(command, cwd=self.dir, env=path, stderr=subprocess.PIPE) as bench:
            next(line for line in bench.stderr if line.startswith(b"[1/"))
            self.assertEqual(len(self.files()), 1)
            bench.terminate()
            self.assertEqual((bench.wait(), self.files()), (-signal.SIGTERM, []))

    def test_what_is_missing_is_named(self):
        bare = {"PATH": str(self.dir), "QCRUNCH_PYTHON": sys.executable}
        self.fails(1, r"hyperfine is missing \(Debian: hyperfine\)", "bench", env=bare)
        self.fails(1, "cannot run absent, which", "bench", env={**bare, "QCRUNCH_PYTHON": "absent"})
        self.fails(2, "unknown workload 'huge'", "bench", "--workload=huge", "--workload=tiny")
        self.fails(2, "--samples takes a whole number", "bench", "--samples=0")
        self.fails(2, "must end in .json", "bench", "-o", "record.txt")
        self.assertEqual(self.files(), [])

    def test_a_cpu_without_a_name_gets_one(self):
        with mock.patch.object(machine, "read", return_value="CPU part\t: 0xd4f\n"):
            self.assertEqual(
                machine.cpu_name({"Model name": "-", "Vendor ID": "ARM"}), "ARM part 0xd4f"
            )
            self.assertEqual(machine.cpu_name({"Model name": "Neoverse-V2"}), "Neoverse-V2")

    def test_only_other_programs_on_our_cores_make_a_machine_busy(self):
        def percent(ticks, own_seconds):
            """Over ten seconds, on core 1 of two."""
            lines = [
                "cpu0 0 0 0 0 0 0 0 0\ncpu1 0 0 0 0 0 0 0 0",
                f"cpu0 999 0 0 0 0 0 0 0\n{ticks}",
            ]
            own = [os.times_result((0, 0, seconds, 0, 0)) for seconds in (0, own_seconds)]
            with (
                mock.patch.object(load, "read", side_effect=lines),
                mock.patch("os.times", side_effect=own),
                mock.patch("os.sched_getaffinity", return_value={1}),
                mock.patch("time.monotonic", side_effect=[0, 10]),
            ):
                return load.Meter().percent()

        self.assertEqual(percent("cpu1 800 0 100 50 50 0 0 0", 9), 0)
        self.assertEqual(percent("cpu1 700 0 100 0 0 0 0 200", 3), 70)
