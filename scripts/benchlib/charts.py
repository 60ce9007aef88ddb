"""The report's charts. Error bars span the interquartile range."""
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from .figures import Ratio, View, thread_counts, thread_gain
from .schema import Record
from .text import digits, printable

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#56B4E9", "#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#999999", "#000000"]
Series = dict[str, list[Ratio | None]]

matplotlib.rcParams.update(
    {
        "text.parse_math": False,  # a dollar sign in a record is a dollar sign
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.prop_cycle": matplotlib.cycler(color=COLOURS),
        "font.size": 9,
        "legend.frameon": False,
    }
)


def label(text: str) -> str:
    return printable(text).lstrip("_")[:70]  # a legend hides labels that start with an underscore


def bars(
    title: str,
    unit: str,
    names: list[str],
    series: Series,
    limit: float,
    shown: Callable[[float], str],
    scale: float = 1,
) -> Figure:
    figure = Figure(figsize=(9, 4), layout="constrained")
    axes = figure.subplots()
    width = 0.8 / max(len(series), 1)
    for i, (name, ratios) in enumerate(series.items()):
        found = [(x, ratio) for x, ratio in enumerate(ratios) if ratio]
        heights = [scale * ratio.value for _, ratio in found]
        drawn = axes.bar(
            [x - 0.4 + (i + 0.5) * width for x, _ in found],
            heights,
            width,
            yerr=[scale * ratio.value * ratio.spread / 2 for _, ratio in found],
            label=label(name),
            error_kw={"linewidth": 0.8},
        )
        if found and len(series) <= 4:
            axes.bar_label(drawn, list(map(shown, heights)), fontsize=10 - len(series), padding=1)
    axes.axhline(limit, color="black", linewidth=0.8, linestyle="--")
    axes.set_xticks(range(len(names)), map(label, names))
    axes.set(title=title, ylabel=unit)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=min(len(series), 3) or 1)
    return figure


class Charts:
    def __init__(self, records: list[Record], titles: list[str], names: list[str]) -> None:
        self.names = names
        self.records = [
            (f"{title}: " * (len(records) > 1), record) for title, record in zip(titles, records)
        ]

    def by_encoding(self, figure_of: Callable[[View, str, str], Ratio | None]) -> Series:
        return {
            f"{prefix}{record.best_kernel} on {encoding} data": [
                figure_of(View(record.workloads[name].kernels), record.best_kernel, encoding)
                for name in self.names
            ]
            for prefix, record in self.records
            for encoding in ("plain", "packed")
        }

    def speed_up(self) -> Figure:
        return bars(
            "Speed-up over the fastest scalar kernel (one thread, data in RAM)",
            "times the baseline",
            self.names,
            self.by_encoding(View.speed_up),
            1,
            lambda value: f"{value:.1f}×",
        )

    def memory_limit(self) -> Figure:
        return bars(
            "Share of the speed of only reading the same bytes (one thread, data in RAM)",
            "% of read",
            self.names,
            self.by_encoding(View.share_of_read),
            100,
            lambda value: f"{value:.0f}%",
            scale=100,
        )

    def threads(self) -> Figure:
        series: Series = {}
        for prefix, record in self.records:
            runs = [record.workloads[name].kernels for name in self.names]
            kernels = [record.best_kernel] if prefix else ["baseline", record.best_kernel, "read"]
            for threads in thread_counts(sum(runs, []))[1:] or [1]:
                for kernel in kernels:
                    series[f"{prefix}{kernel}, omp:{threads}"] = [
                        thread_gain(each, kernel, threads) for each in runs
                    ]
        return bars(
            "Gain from threads (data in RAM)", "times one thread", self.names, series, 1, digits
        )

    def draw_sweep(self, axes: Any, n: int) -> None:
        for prefix, record in self.records:
            views = {
                point.k: View(point.kernels, "cache") for point in record.sweep if point.n == n
            }
            best = record.best_kernel
            for name, runs in [
                (f"{best} on plain data", {k: view.of(best, "plain") for k, view in views.items()}),
                (f"{best} on packed data", {k: view.of(best) for k, view in views.items()}),
                ("baseline", {k: view.baseline for k, view in views.items()}),
            ]:
                rates = {k: (k + 1) * run.median / 1e9 for k, run in sorted(runs.items()) if run}
                axes.plot(list(rates), list(rates.values()), marker=".", label=label(prefix + name))
        axes.set_xscale("symlog", linthresh=1, linscale=0.4)
        axes.set(title=f"n = {n}", xlabel="obstacles in a case, k", yscale="log", xlim=(0, None))
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axis.set_minor_formatter(FuncFormatter(lambda value, _: ""))
        axes.grid(alpha=0.3)

    def sweep(self) -> Figure:
        sizes = sorted({point.n for _, record in self.records for point in record.sweep})[:6]
        rows, columns = max((len(sizes) + 1) // 2, 1), 2 if len(sizes) > 1 else 1
        figure = Figure(figsize=(9, 1 + 2.6 * rows), layout="constrained")
        panels = list(figure.subplots(rows, columns, sharey=True, squeeze=False).flat)
        for axes, n in zip(panels, sizes):
            self.draw_sweep(axes, n)
        figure.suptitle("Throughput as k grows (one thread, data in cache)")
        figure.supylabel("billion pieces a second (k + 1 a case)", fontsize=9)
        if sizes:
            panels[0].legend(fontsize=7)
        return figure

    def save(self, stem: Path) -> dict[str, Path]:
        paths = {}
        for name, draw in [
            ("speed-up", self.speed_up),
            ("memory", self.memory_limit),
            ("threads", self.threads),
            ("sweep", self.sweep),
        ]:
            paths[name] = stem.with_name(f"{stem.name}-{name}.png")
            draw().savefig(paths[name], dpi=110, metadata={"Software": None})
        return paths
