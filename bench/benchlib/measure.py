"""Takes a record: which kernels are timed, on what, and how often."""
import datetime
import re
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import figures, load
from .disturbance import Monitor
from .figures import STEP_WORKLOADS, View
from .inputs import serial_shares, time_inputs, time_text_formats
from .machine import describe_build, describe_machine
from .processes import ProcessTimer
from .programs import Benchmark, Build, rounded
from .schema import BenchError, KernelRun, MapRun, Record, SweepPoint, Workload

DISK_BYTES = 3 << 30  # `small` in every encoding

# A kernel that is this close to the fastest in cache may be the fastest in RAM.
CONTENDER_SHARE = 0.7


@dataclass
class Effort:
    shrink: int  # divides each workload's cases
    samples: int
    ram_seconds: float  # the least that one sample takes
    cache_seconds: float
    spare_seconds: float  # for waiting and retakes, of which a quarter is kept for the end


FULL = Effort(shrink=1, samples=7, ram_seconds=0.012, cache_seconds=0.001, spare_seconds=300)
QUICK = Effort(shrink=8, samples=3, ram_seconds=0.004, cache_seconds=0.0005, spare_seconds=16)


def contenders(runs: list[KernelRun], kind: Callable[[KernelRun], bool], most: int) -> list[str]:
    """By their best samples: these are short, and an interruption must not drop the winner."""
    peaks = {run.kernel: max(run.cases_per_second) for run in runs if kind(run)}
    ranked = sorted(peaks, key=lambda kernel: -peaks[kernel])[:most]
    return [kernel for kernel in ranked if peaks[kernel] >= CONTENDER_SHARE * peaks[ranked[0]]]


def kernel_runs(benchmarks: list[Benchmark], workload: str, rays: bool = False) -> list[KernelRun]:
    return [
        KernelRun(
            each.samples("cases_per_second"),
            *(each.name[1], each.name[2], each.name[3]),
            each.threads,
            rays,
            rounded(each.rows[0]["bytes_per_second"] / each.rows[0]["cases_per_second"]),
        )
        for each in benchmarks
        if each.name[0] == workload
    ]


def sweep_points(swept: list[Benchmark]) -> list[SweepPoint]:
    return [
        SweepPoint(n, k, kernel_runs(swept, name))
        for name in dict.fromkeys(each.name[0] for each in swept)
        for n, k in [map(int, re.findall("[0-9]+", name))]
    ]


class Recorder:
    def __init__(
        self, build: Build, quick: bool, only: list[str], samples: int, wait: float | None
    ) -> None:
        self.build, self.quick, self.is_whole = build, quick, not only
        effort = QUICK if quick else FULL
        self.effort = replace(effort, samples=samples or effort.samples)
        self.workloads = [name for name in build.workloads() if name in only or not only]
        self.default = build.default
        share = len(self.workloads) / 8 * self.effort.samples / effort.samples
        self.spare_seconds = effort.spare_seconds * share if wait is None else wait
        self.monitor = Monitor(build, self.spare_seconds * 3 / 4)
        self.started, self.step = time.monotonic(), 0

    def say(self, what: str) -> None:
        self.step += 1
        steps = 1 + len(self.workloads) + 4 * self.is_whole
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        print(f"[{self.step}/{steps}] {minutes}:{seconds:02} {what}", file=sys.stderr, flush=True)

    def in_cache(self, patterns: list[str], *options: str) -> list[Benchmark]:
        return self.monitor.measure(
            patterns, self.effort.samples, self.effort.cache_seconds, *options
        )

    def in_ram(self, patterns: list[str], *options: str) -> list[Benchmark]:
        return self.monitor.measure(
            patterns, self.effort.samples, self.effort.ram_seconds, *options
        )

    def ram_patterns(self, name: str, cached: View) -> list[str]:
        """To check and time everything in RAM takes too long, so the speeds in cache choose."""

        def pattern(kernels: list[str], encoding: str, threads: str = "1") -> str:
            return f"{name}/({'|'.join(kernels)})/{encoding}/ram/omp:{threads}"

        def best(encoding: str) -> list[str]:
            rivals = contenders(cached.on(encoding), figures.is_library_kernel, 3)
            return [self.default, "avx2", "read[^/]*", *rivals]  # most CPUs run avx2

        def scalars(encoding: str, most: int) -> list[str]:
            return contenders(cached.on(encoding), figures.is_scalar, most)

        on_plain = [run.kernel for run in cached.on("plain")]
        if self.quick and name not in STEP_WORKLOADS:
            on_plain = [figures.TEXTBOOK, *scalars("plain", 3), *best("plain")]
        every_count = f"(1|{self.build.threads()})" if self.quick else "[0-9]+"
        return [
            pattern(on_plain, "plain"),
            pattern(scalars("plain", 1), "plain", "1" if self.quick else every_count),
            pattern(scalars("packed", 1) + best("packed"), "packed", every_count),
            pattern(scalars("packed", 2), "packed"),
            pattern(scalars("compact", 1) + best("compact"), "compact"),
        ]

    def with_rays(self, name: str) -> list[KernelRun]:
        pairs = ["(scalar|unchecked)-[a-z]+/plain", f"{self.default}/packed"]
        patterns = [f"{name}/{pair}/ram/omp:1" for pair in pairs]
        return kernel_runs(self.in_ram(patterns, "--rays", "--shrink=4"), name, rays=True)

    def workload(self, name: str, cached: list[KernelRun]) -> Workload:
        patterns = self.ram_patterns(name, View(cached, "cache"))
        measured = self.in_ram(patterns, f"--shrink={self.effort.shrink}")
        facts, runs = measured[0].facts, cached + kernel_runs(measured, name)
        if name == "small" and not self.quick:
            runs += self.with_rays(name)
        cases, obstacles = int(facts["cases"]), int(facts["obstacles"])
        return Workload(cases, obstacles, facts["data"], facts["digest"], runs, [])

    def sweep(self) -> list[Benchmark]:
        sizes = "n=128" if self.quick else "n=[0-9]+"
        runner_up = self.build.kernels[-2]  # the default is the last
        kernels = f"(scalar|unchecked)-[a-z]+|{runner_up}|{self.default}"
        pattern = f"{sizes},k=[0-9]+/({kernels})/(plain|packed)/cache/omp:1"
        return self.in_cache([pattern], "--sweep")

    def retake_in_cache(self, cached: list[Benchmark], swept: list[Benchmark]) -> None:
        """These are brief, so one neighbour can spoil them all, and they are cheap to retake."""
        self.monitor.spare_seconds = max(self.monitor.spare_seconds, 0) + self.spare_seconds / 4
        self.monitor.retake(cached, self.effort.samples, self.effort.cache_seconds)
        self.monitor.retake(swept, self.effort.samples, self.effort.cache_seconds, "--sweep")

    def map_runs(self) -> list[MapRun]:
        measured = self.in_ram(["map/[^/]+/[^/]+/omp:[0-9]+"])
        return [
            MapRun(each.samples(counter), each.name[1], each.name[2], each.threads)
            for each in measured
            for counter in ("squares_per_second", "queens_per_second")
            if counter in each.rows[0]
        ]

    def take(self, scratch: Path, libexec: Path, label: str) -> Record:
        needed = DISK_BYTES // self.effort.shrink
        if shutil.disk_usage(scratch).free < needed:
            raise BenchError(
                f"{scratch.parent} needs {needed >> 20} MiB free for datasets; TMPDIR can name "
                "another directory"
            )
        meter, build, effort = load.Meter(), self.build, self.effort
        timer = ProcessTimer(build, libexec, self.monitor, scratch, effort.shrink, effort.samples)
        self.say("every kernel in cache")
        cached = self.in_cache([f"{name}/[^/]+/[a-z]+/cache/omp:1" for name in self.workloads])
        self.monitor.look_for_calm_team()
        facts = describe_machine(build.context), describe_build(build.context)
        today = datetime.date.today().isoformat()
        record = Record(today, self.quick, self.default, *facts, {}, [], [], label)
        for name in self.workloads:
            self.say(f"{name}: in RAM, then as a whole process")
            record.workloads[name] = self.workload(name, kernel_runs(cached, name))
            timer.add_datasets(name, record.workloads[name])
        swept = []
        if self.is_whole:
            self.say("the sweep of k")
            swept = self.sweep()
            self.say("text, CSV, JSON Lines, FEN and start-up")
            record.formats = time_text_formats(timer)
            record.serial_permille = serial_shares(timer, list(record.formats))
            record.one_case = timer.one_case()
            self.say("compressed input, and many files")
            record.inputs = time_inputs(timer)
            self.say("one board, many queens")
            record.map = self.map_runs()
        self.retake_in_cache(cached, swept)
        record.sweep = sweep_points(swept)
        for name, workload in record.workloads.items():
            retaken = kernel_runs(cached, name)
            workload.kernels[: len(retaken)] = retaken
        record.other_load, record.disturbed = meter.percent(), self.monitor.disturbed_percent
        record.clock_mhz = self.monitor.clock_mhz
        return record
