"""Picks the measurements that each figure is made of. A missing one gives None."""
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from .schema import KernelRun, ProcessRun, Samples

Run = TypeVar("Run", bound=Samples)


@dataclass
class Ratio:
    value: float
    spread: float  # as a share of the value


def ratio(over: Samples | None, under: Samples | None) -> Ratio | None:
    """How many times as fast `over` is."""
    if not over or not under:
        return None
    return Ratio(over.median / under.median, math.hypot(over.spread, under.spread))


def fastest(runs: Iterable[Run]) -> Run | None:
    ranked = sorted(runs, key=lambda run: run.median)
    return ranked[-1] if ranked else None


def is_scalar(run: KernelRun) -> bool:
    return run.kernel.startswith("scalar-")


@dataclass
class View:
    """The runs of one workload that were made under the same conditions."""

    all_runs: list[KernelRun]
    residence: str = "ram"
    threads: int = 1
    rays: bool = False

    @property
    def runs(self) -> list[KernelRun]:
        return [
            run
            for run in self.all_runs
            if (run.residence, run.threads, run.rays) == (self.residence, self.threads, self.rays)
        ]

    @property
    def baseline(self) -> KernelRun | None:
        return fastest(filter(is_scalar, self.runs))

    def of(self, kernel: str, encoding: str = "packed") -> KernelRun | None:
        return fastest(run for run in self.runs if (run.kernel, run.encoding) == (kernel, encoding))

    def speed_up(self, kernel: str, encoding: str = "packed") -> Ratio | None:
        return ratio(self.of(kernel, encoding), self.baseline)

    def share_of_read(self, kernel: str, encoding: str = "packed") -> Ratio | None:
        return ratio(self.of(kernel, encoding), self.of("read", encoding))


def thread_counts(runs: list[KernelRun]) -> list[int]:
    return sorted({run.threads for run in runs})


def thread_gain(runs: list[KernelRun], kernel: str, threads: int) -> Ratio | None:
    """`kernel` may also be "baseline"."""
    many, one = View(runs, threads=threads), View(runs)
    if kernel == "baseline":
        return ratio(many.baseline, one.baseline)
    return ratio(many.of(kernel), one.of(kernel))


def process(runs: list[ProcessRun], role: str) -> ProcessRun | None:
    return fastest(run for run in runs if run.role == role)
