"""Takes a record: what is measured, and how often."""
import datetime
import json
import os
import re
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from . import figures, tools
from .machine import describe_build, describe_machine
from .schema import BenchError, KernelRun, ProcessRun, Record, SweepPoint, Workload

TEXT_CASES = 214000  # of `small`: 60 MB


@dataclass
class Effort:
    shrink: int  # divides each workload's cases
    repetitions: int
    ram_seconds: float  # the least that one sample takes
    cache_seconds: float
    rounds: int  # of hyperfine


FULL = Effort(shrink=1, repetitions=5, ram_seconds=0.03, cache_seconds=0.002, rounds=7)
QUICK = Effort(shrink=8, repetitions=3, ram_seconds=0.001, cache_seconds=0.0005, rounds=3)


class Recorder:
    def __init__(self, build: Path, scratch: Path, quick: bool) -> None:
        self.qcrunch, self.bench = build / "qcrunch", build / "qcrunch-bench"
        self.scratch, self.quick = scratch, quick
        self.effort = QUICK if quick else FULL
        self.started = time.monotonic()
        rows = [line.split() for line in tools.run(self.qcrunch, "kernels").splitlines()]
        self.best = next(row[0] for row in rows if row[1] == "default")
        names = tools.run(self.bench, "--benchmark_list_tests", "--benchmark_filter=/ram/").split()
        self.workloads = list(dict.fromkeys(name.split("/")[0] for name in names))
        self.threads = max(int(name.split("/")[4].removeprefix("omp:")) for name in names)

    def say(self, step: int, steps: int, what: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        print(f"[{step}/{steps}] {minutes}:{seconds:02} {what}", file=sys.stderr, flush=True)

    def measure(self, patterns: list[str], seconds: float, *options: str) -> tools.Measured:
        return tools.bench(self.bench, patterns, self.effort.repetitions, seconds, *options)

    def in_ram(self, name: str, in_cache: list[KernelRun]) -> tools.Measured:
        """Every scalar kernel runs at every thread count on plain data. On packed data, which must
        be unpacked for them, only the one that did best in cache does."""
        scalars = sorted(filter(figures.is_scalar, in_cache), key=lambda run: -run.median)
        on_packed = next(run.kernel for run in scalars if run.encoding == "packed")
        scaled = ["scalar-[a-z]+/plain", f"({on_packed}|{self.best}|read)/packed"]
        patterns = [f"{name}/{pair}/ram/omp:[0-9]+" for pair in scaled]
        on_plain = f"({self.best}|read)" if self.quick else "[^/]+"
        patterns.append(f"{name}/{on_plain}/plain/ram/omp:1")
        return self.measure(patterns, self.effort.ram_seconds, f"--shrink={self.effort.shrink}")

    def with_rays(self, name: str) -> list[KernelRun]:
        patterns = [f"{name}/scalar-[a-z]+/plain/ram/omp:1", f"{name}/{self.best}/packed/ram/omp:1"]
        return self.measure(
            patterns, self.effort.ram_seconds, "--rays", f"--shrink={4 * self.effort.shrink}"
        ).runs[name]

    def crunch(
        self, role: str, kernel: str, encoding: str, path: Path, *options: object
    ) -> tuple[ProcessRun, list[object]]:
        return (
            ProcessRun([], role, kernel, encoding, self.threads),
            [self.qcrunch, "run", path, "--kernel", kernel, "--threads", self.threads, *options],
        )

    def whole_processes(self, name: str, workload: Workload) -> list[ProcessRun]:
        files = {encoding: self.scratch / f"{encoding}.qcd" for encoding in ("plain", "packed")}
        counts = self.scratch / "counts.txt"
        commands = [self.crunch("best", self.best, "packed", files["packed"], "--summary")]
        for encoding, path in files.items():
            tools.run(
                self.qcrunch,
                "gen",
                name,
                "--cases",
                workload.cases,
                "--encoding",
                encoding,
                "-o",
                path,
            )
            scalar = max(
                (
                    run
                    for run in workload.kernels
                    if figures.is_scalar(run)
                    and run.encoding == encoding
                    and run.threads == 1
                    and not run.rays
                ),
                key=lambda run: (run.residence == "ram", run.median),
            )
            commands.append(self.crunch("baseline", scalar.kernel, encoding, path, "--summary"))
        for process, words in commands:
            if json.loads(tools.run(*words))["digest"] != workload.digest:
                raise BenchError(f"{process.kernel} gives wrong answers on {name}")
        commands += [
            self.crunch("write", self.best, "packed", files["packed"], "-o", counts),
            (ProcessRun([], "cat", "", "packed", 1), ["cat", files["packed"]]),
        ]
        commands += [commands[0], commands[-1]] * 2  # these two are short, and so the noisiest
        return tools.time_processes(
            commands, workload.cases, self.effort.rounds, 1, self.scratch, counts
        )

    def text_file(self) -> list[ProcessRun]:
        path, cases = self.scratch / "cases.txt", TEXT_CASES // self.effort.shrink
        tools.run(self.qcrunch, "gen", "small", "--cases", cases, "-o", path)
        return tools.time_processes(
            [
                self.crunch("best", self.best, "txt", path),
                (ProcessRun([], "wc", "", "txt", 1), ["wc", "-w", path]),
            ],
            cases,
            self.effort.rounds,
            2,
            self.scratch,
        )

    def one_case(self) -> list[ProcessRun]:
        path, source, empty = (self.scratch / name for name in ("one.txt", "empty.c", "empty"))
        path.write_text("5 3\n4 3\n5 5\n4 2\n2 3\n")
        source.write_text("int main(void) { return 0; }\n")
        tools.run(shutil.which(os.environ.get("CC", "cc")) or "cc", "-O2", source, "-o", empty)
        return tools.time_processes(
            [
                (
                    ProcessRun([], "best", self.best, "txt", self.threads),
                    [self.qcrunch, "run", path],
                ),
                (ProcessRun([], "empty", "", "", 1), [empty]),
            ],
            1,
            self.effort.rounds,
            10,
            self.scratch,
        )

    def sweep(self) -> list[SweepPoint]:
        sizes = "n=128" if self.quick else "n=[0-9]+"
        measured = self.measure(
            [f"{sizes},k=[0-9]+/(scalar-[a-z]+|{self.best})/[a-z]+/cache/omp:1"],
            self.effort.cache_seconds,
            "--sweep",
        )
        return [
            SweepPoint(n, k, runs)
            for name, runs in measured.runs.items()
            for n, k in [map(int, re.findall("[0-9]+", name))]
        ]

    def take(self, root: Path, only: list[str]) -> Record:
        if unknown := set(only) - set(self.workloads):
            raise BenchError(
                f"unknown workload {min(unknown)!r}; they are {', '.join(self.workloads)}"
            )
        names = only or self.workloads
        steps = len(names) + 3
        self.say(1, steps, "every kernel in cache")
        cached = self.measure(
            [f"{name}/[^/]+/[a-z]+/cache/omp:1" for name in names], self.effort.cache_seconds
        )
        workloads = {}
        for step, name in enumerate(names, 2):
            self.say(step, steps, f"{name}: in RAM, then as a whole process")
            measured = self.in_ram(name, cached.runs[name])
            label = measured.labels[name]
            workload = Workload(
                int(label["cases"]),
                int(label["obstacles"]),
                label["data"],
                label["digest"],
                cached.runs[name] + measured.runs[name],
                [],
            )
            if name == "small" and not self.quick:
                workload.kernels += self.with_rays(name)
            workload.processes = self.whole_processes(name, workload)
            workloads[name] = workload
        self.say(steps - 1, steps, "the sweep of k")
        sweep = self.sweep()
        self.say(steps, steps, "text input and start-up")
        return Record(
            datetime.date.today().isoformat(),
            self.quick,
            self.best,
            describe_machine(cached.context),
            describe_build(cached.context, root),
            workloads,
            sweep,
            self.text_file(),
            self.one_case(),
        )
