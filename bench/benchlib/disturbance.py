"""Tells the samples that had a core to themselves, by the probes of judge/core_probe.h."""
import contextlib
import statistics
import time
from collections.abc import Iterator

from .programs import Benchmark, Build, Row

CALM = 0.85  # of the probe's full speed. A core that another thread works on gives about 0.6.
MOST_RETAKES = 3
DISTURBED = 5  # the percentage of its figures that marks a record


class Monitor:
    def __init__(self, build: Build, spare_seconds: float) -> None:
        self.build, self.spare_seconds = build, spare_seconds  # for waiting and retakes
        self.probes: dict[int, list[float]] = {}
        self.clocks: list[float] = []
        self.full_speed: dict[int, float] = {}  # by threads, since they may share cores themselves
        self.figures: list[Benchmark] = []  # judged at the end, when full speed is best known

    def take(
        self, patterns: list[str], samples: int, seconds: float, *options: str
    ) -> dict[str, Benchmark]:
        """A shared core is still ours alone now and then, so the best probes give its speed."""
        waiting = [f"--least-probe={n}:{CALM * full:.3g}" for n, full in self.full_speed.items()]
        waiting.append(f"--wait={max(self.spare_seconds, 0) / 5:.0f}")
        taken = self.build.benchmarks(patterns, samples, seconds, *waiting, *options)
        self.spare_seconds -= max(row["waited"] for each in taken.values() for row in each.rows)
        for each in taken.values():
            self.probes.setdefault(each.threads, []).extend(row["probe"] for row in each.rows)
            self.clocks += [row["clock_hz"] for row in each.rows if each.threads == 1]
        self.full_speed = {n: sorted(p)[len(p) * 99 // 100] for n, p in self.probes.items()}
        return taken

    def calm_rows(self, benchmark: Benchmark) -> list[Row]:
        least = CALM * self.full_speed[benchmark.threads]
        return [
            row
            for row in benchmark.rows
            if row["probe"] >= least
            and (benchmark.threads > 1 or row["cpu_time"] >= CALM * row["real_time"])
        ]

    @property
    def has_time(self) -> bool:
        return self.spare_seconds > 0

    @contextlib.contextmanager
    def retaking(self) -> Iterator[None]:
        end = time.monotonic() + self.spare_seconds
        yield
        self.spare_seconds = end - time.monotonic()

    def measure(
        self, patterns: list[str], samples: int, seconds: float, *options: str
    ) -> list[Benchmark]:
        """A retake must make its cases again, so a few spare samples are taken at once."""
        found = list(self.take(patterns, samples + samples // 3, seconds, *options).values())
        self.figures += found
        self.retake(found, samples, seconds, *options)
        return found

    def retake(self, figures: list[Benchmark], samples: int, seconds: float, *options: str) -> None:
        """A figure keeps only its calm samples, once they are over half of those wanted."""
        named = {f"{'/'.join(each.name)}/omp:{each.threads}": each for each in figures}
        for _ in range(MOST_RETAKES):
            short = [name for name in named if 2 * len(self.calm_rows(named[name])) <= samples]
            if short and self.has_time:
                with self.retaking():
                    for name, more in self.take(short, samples, seconds, *options).items():
                        named[name].rows += more.rows
        for each in figures:
            calm = self.calm_rows(each)
            rest = [row for row in each.rows if row not in calm and 2 * len(calm) <= samples]
            each.rows = (calm + rest)[:samples]

    def probe(self, *options: str) -> Benchmark:
        """Of all threads, for the samples that other programs take."""
        pattern = f"core/probe/omp:{self.build.threads()}"
        [found] = self.take([pattern], 1, 0.001, *options).values()
        return found

    def look_for_calm_team(self) -> None:
        """Unless they share cores, all threads can be as fast as one alone. If they are seen to be,
        later samples know to wait for that."""
        least = f"--least-probe={self.build.threads()}:{CALM * self.full_speed[1]:.3g}"
        self.probe(least, f"--wait={max(self.spare_seconds, 0) / 20:.0f}")

    @property
    def disturbed_percent(self) -> int:
        """A median is sound while most of its samples are."""
        marks = [2 * len(self.calm_rows(each)) <= len(each.rows) for each in self.figures]
        return round(100 * statistics.fmean(marks))

    @property
    def clock_mhz(self) -> int:
        return round(statistics.median(self.clocks) / 1e6)
