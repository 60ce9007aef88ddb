"""Times `qcrunch run` as a whole process. No command is timed before its answers are checked."""
import json
import os
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from .disturbance import MOST_RETAKES, Monitor
from .figures import ENCODINGS, View, fastest, is_checked_scalar
from .programs import NO_BENCH, Benchmark, Build, rounded, run
from .schema import BenchError, ProcessRun, Workload

HEAD_SHARE = 64  # the first 1/64 of a workload is in quick and full records alike
# Each with its Debian package.
TOOLS = {"hyperfine": "hyperfine", "lscpu": "util-linux", "cat": "coreutils", "rm": "coreutils"}


def check_tools(libexec: Path) -> None:
    missing = [f"{t} is missing (Debian: {TOOLS[t]})" for t in TOOLS if not shutil.which(t)]
    if not (libexec / "read-file").exists():
        missing.append(f"{libexec / 'read-file'} {NO_BENCH}")
    if missing:
        raise BenchError("\n".join(missing))


@dataclass
class Command:
    result: ProcessRun  # which receives the samples
    words: list[object]
    runs_a_round: int = 1


@dataclass
class ProcessTimer:
    build: Build
    libexec: Path
    monitor: Monitor
    scratch: Path
    shrink: int
    rounds: int

    def __post_init__(self) -> None:
        self.threads = self.build.threads()
        # Before 1.13, hyperfine always starts a shell, and subtracts the time of that.
        self.has_shell = "-N" not in run("hyperfine", "--help").split()

    def round(self, order: list[Command], warm_up: bool) -> tuple[Benchmark, list[list[float]]]:
        """The worse probe beside it, and each command's times. `output` is removed before each."""
        export, before = self.scratch / "hyperfine.json", self.monitor.probe()
        run(
            "hyperfine",
            *(["--runs=2"] if self.has_shell else ["--runs=1", "--shell=none"]),
            "--style=none",
            f"--warmup={int(warm_up)}",
            f"--export-json={export}",
            "--prepare=" + shlex.join(["rm", "-f", str(self.scratch / "output")]),
            *(shlex.join(map(str, command.words)) for command in order),
            # qcrunch sets this wait policy for itself, and read-file must start as fast.
            environment={"OMP_WAIT_POLICY": "passive", **os.environ, "LC_ALL": "C"},
        )
        results = json.loads(export.read_text())["results"]
        after = self.monitor.probe("--wait=0")
        worse = min(before, after, key=lambda probe: float(probe.rows[0]["probe"]))
        return worse, [result["times"] for result in results]

    def time(self, commands: list[Command], cases: int) -> list[ProcessRun]:
        """hyperfine finishes one command before the next, so rounds of it interleave them."""
        most = max(command.runs_a_round for command in commands)
        order = [each for turn in range(most) for each in commands if turn < each.runs_a_round]
        probes = Benchmark([], self.threads, [])
        for turn in range(self.rounds):
            probe, times = self.round(order, warm_up=turn == 0)
            for _ in range(MOST_RETAKES):
                if self.monitor.calm_rows(probe) or not self.monitor.has_time:
                    break
                with self.monitor.retaking():
                    probe, times = self.round(order, warm_up=False)
            probes.rows += probe.rows
            for command, seconds in zip(order, times):
                command.result.cases_per_second += [rounded(cases / s) for s in seconds if s > 0]
        self.monitor.figures += [probes] * len(commands)
        return [command.result for command in commands if command.result.cases_per_second]

    def generate(self, workload: str, cases: int, name: str, *options: str) -> Path:
        path = self.scratch / name
        run(self.build.qcrunch, "gen", workload, "--cases", cases, "-o", path, *options)
        return path

    def crunch(
        self, role: str, path: Path, *options: object, kernel: str = "", threads: int = 0
    ) -> Command:
        """The file's stem names its encoding or format."""
        kernel, threads = kernel or self.build.default, threads or self.threads
        words = [self.build.qcrunch, "run", path, "--kernel", kernel, "--threads", threads]
        return Command(ProcessRun([], role, kernel, path.stem, threads), [*words, *options])

    def checked(self, command: Command, digest: str) -> Command:
        if json.loads(run(*command.words))["digest"] != digest:
            raise BenchError(f"wrong answers from {shlex.join(map(str, command.words))}")
        return command

    def summary(
        self, role: str, path: Path, digest: str, kernel: str = "", threads: int = 0
    ) -> Command:
        command = self.crunch(role, path, "--summary", kernel=kernel, threads=threads)
        return self.checked(command, digest)

    def read_file(self, path: Path, is_mapped: bool = False) -> Command:
        result = ProcessRun(
            [], "map-file" if is_mapped else "read-file", "", path.stem, self.threads
        )
        words = [self.libexec / "read-file", path, self.threads, *["mapped"] * is_mapped]
        return Command(result, words)

    def baseline(self, workload: Workload, path: Path) -> Command:
        """`qcrunch run` has only the scalar kernels that check."""
        in_ram, in_cache = (
            fastest(filter(is_checked_scalar, View(workload.kernels, residence).on(path.stem)))
            for residence in ("ram", "cache")
        )
        scalar = in_ram or in_cache
        assert scalar
        return self.summary("baseline", path, workload.digest, kernel=scalar.kernel)

    def add_datasets(self, name: str, workload: Workload) -> None:
        head = self.generate(name, workload.cases * self.shrink // HEAD_SHARE, "head.qcd")
        workload.head_digest = self.build.summary(head)["digest"]
        plain, packed, compact = paths = [
            self.generate(name, workload.cases, f"{encoding}.qcd", "--encoding", encoding)
            for encoding in ENCODINGS
        ]
        workload.file_bytes = {path.stem: path.stat().st_size for path in paths}
        short = [
            self.summary("best", packed, workload.digest),
            self.summary("compact", compact, workload.digest),
            self.read_file(packed),
            self.read_file(packed, is_mapped=True),
        ]
        for command in short:  # which makes them the noisiest
            command.runs_a_round = 2
        long = [
            Command(ProcessRun([], "cat", "", "packed", 1), ["cat", packed]),
            self.baseline(workload, plain),
            self.baseline(workload, packed),
            self.crunch("write", packed, "-o", self.scratch / "output"),
        ]
        workload.processes = self.time(short + long, workload.cases)
        for path in head, *paths:
            path.unlink()

    def one_case(self) -> list[ProcessRun]:
        path = self.scratch / "one.txt"
        path.write_text("5 3\n4 3\n5 5\n4 2\n2 3\n")
        ours = ProcessRun([], "best", self.build.default, "txt", self.threads)
        commands = [
            Command(ours, [self.build.qcrunch, "run", path], runs_a_round=10),
            Command(ProcessRun([], "empty", "", "", 1), [self.libexec / "empty"], runs_a_round=10),
        ]
        return self.time(commands, 1)
