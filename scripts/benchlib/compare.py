"""Sets later records against the first."""
from dataclasses import dataclass

from .figures import View, process, thread_counts
from .schema import Record, Samples, Workload
from .text import MISSING, Table, rate

# Samples of one run share its luck, so a small spread does not make a small change real.
LEAST_NOISE = 0.03


@dataclass
class Change:
    before: Samples
    after: Samples

    @property
    def share(self) -> float:
        return self.after.median / self.before.median - 1

    @property
    def is_noise(self) -> bool:
        noise = sum(run.spread * run.median for run in (self.before, self.after))
        return abs(self.share) <= max(noise / self.before.median, LEAST_NOISE)

    def __str__(self) -> str:
        verdict = "within noise" if self.is_noise else "faster" if self.share > 0 else "slower"
        return f"{100 * self.share:+.0f}%, {verdict}"


def split_workloads(records: list[Record]) -> tuple[list[str], list[str]]:
    """Those that every record measured on the same data, and those whose data or answers differ."""
    names = [name for name in records[0].workloads if all(name in r.workloads for r in records)]
    same = [name for name in names if len({r.workloads[name].identity for r in records}) == 1]
    return same, [name for name in names if name not in same]


def measures(workload: Workload, best: str) -> dict[str, Samples]:
    """What is compared, by names that hold across CPUs with different best kernels."""
    view = View(workload.kernels)
    found: dict[str, Samples | None] = {
        "baseline": view.baseline,
        "best kernel, plain": view.of(best, "plain"),
    }
    for threads in thread_counts(workload.kernels):
        found[f"best kernel, packed, omp:{threads}"] = View(workload.kernels, threads=threads).of(
            best
        )
    found["whole process"] = process(workload.processes, "best")
    return {name: run for name, run in found.items() if run}


def compare(
    records: list[Record], titles: list[str], names: list[str], limit: float | None
) -> tuple[Table, list[str]]:
    """The table, and what is slower by more than `limit` percent and more than the noise."""
    table = [
        [
            "workload",
            "cases/s",
            titles[0],
            *(cell for title in titles[1:] for cell in (title, "change")),
        ]
    ]
    slower = []
    for name in names:
        first, *later = [measures(record.workloads[name], record.best_kernel) for record in records]
        for measure, before in first.items():
            table.append([name, measure, rate(before)])
            for title, other in zip(titles[1:], later):
                change = Change(before, other[measure]) if measure in other else None
                table[-1] += [rate(other.get(measure)), str(change or MISSING)]
                if (
                    change
                    and limit is not None
                    and not change.is_noise
                    and -100 * change.share > limit
                ):
                    slower.append(f"{title}: {name}, {measure}: {change}")
    return table, slower
