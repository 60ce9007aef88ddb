"""Writes the README's figures and its chart from a record.

Usage: python3 bench/write_readme.py results/NAME.json [--force]
"""
import hashlib
import re
import sys
import textwrap
from pathlib import Path

from benchlib import compare, labels, schema
from benchlib.figures import Figure, View, all_threads, obstacle_rate, process, ratio
from benchlib.schema import KernelRun, Record
from benchlib.tables import layout_gain
from benchlib.text import MISSING, counted, digits, rate

ROOT = Path(__file__).resolve().parent.parent
README, CHART = ROOT / "README.md", ROOT / "docs/speed.png"
BLOCK = re.compile(r"<!-- bench/write_readme.py (\S+) -->\n.*?<!-- end -->\n", re.S)
WORKLOADS = ("tiny", "chess", "small", "large", "rays")
FORMATS = {"csv": "CSV", "jsonl": "JSON Lines", "txt": "HackerRank's text", "fen": "FEN"}


def times(figure: Figure | None) -> str:
    return f"{figure.value:.{0 if figure.value >= 10 else 1}f}×" if figure else MISSING


def table(heading: list[str], rows: list[list[str]]) -> str:
    rule = "|---" + "|--:" * (len(heading) - 1) + "|"
    lines = [f"| {' | '.join(row)} |" for row in [heading, *rows]]
    return "\n".join([lines[0], rule, *lines[1:]])


def views_of(record: Record) -> list[View]:
    return [View(record.workloads[name].kernels) for name in WORKLOADS]


def names_of(runs: list[KernelRun | None]) -> str:
    return " or ".join(dict.fromkeys(f"`{run.kernel}`" for run in runs if run))


def gains(record: Record) -> str:
    views = views_of(record)
    rows = {
        "SIMD, over the textbook loop": [times(ratio(v.simd("plain"), v.textbook)) for v in views],
        "**SIMD, over the best scalar code**": [times(view.speed_up("plain")) for view in views],
        "The same with `avx2`": [times(ratio(v.of("avx2", "plain"), v.baseline)) for v in views],
        "SIMD's further gain from packing": [times(layout_gain(view)) for view in views],
    }
    heading = ["", *(f"`{name}`" for name in WORKLOADS)]
    return table(heading, [[name, *row] for name, row in rows.items()])


def whole_processes(record: Record) -> str:
    small = record.workloads["small"]
    files = {"`.qcd`": schema.TextFile(small.cases, small.file_bytes["packed"], small.processes)}
    files |= {title: record.formats[name] for name, title in FORMATS.items()}
    speeds, sizes = ["Cases a second"], ["GB a second"]
    for file in files.values():
        run = process(file.processes, "best", all_threads(record))
        assert run
        speeds.append(rate(run, spread=False))
        sizes.append(digits(run.median * file.file_bytes / file.cases / 1e9))
    return table(["", *files], [speeds, sizes])


def block(record: Record, path: str) -> str:
    def prose(words: str) -> str:
        return textwrap.fill(words, 105, break_long_words=False, break_on_hyphens=False)

    is_virtual = record.machine.get("hypervisor", "none") != "none"
    cores = counted(all_threads(record), "virtual core" if is_virtual else "core")
    scalar = names_of([view.baseline for view in views_of(record)])
    simd = names_of([view.simd("plain") for view in views_of(record)])
    parts = [
        "![Obstacles a second, from the textbook loop to SIMD on packed data](docs/speed.png)",
        prose(
            f"Medians of {labels.version(record)} on {cores} of {labels.cpu(record)}, with "
            f"{labels.compiler(record)}. Kernels run on one thread, with the data in RAM. The "
            f"textbook loop is a chain of `if`s. The best scalar code, {scalar}, is the fastest "
            f"that we know, and may skip range checks. SIMD, here {simd}, keeps them, and gets "
            "the same plain arrays."
        ),
        gains(record),
        prose(
            "A whole process of `qcrunch run --summary` on all threads"
            ", with the file in the page cache, for cases of 50 obstacles or for chess positions:"
        ),
        whole_processes(record),
        f"The [full report]({path.removesuffix('.json')}.md) has all the "
        "[workloads](docs/benchmarking.md#workloads), and each figure's noise.",
    ]
    if flaws := compare.flaws(record):
        parts.append(prose(f"The record was {'; and '.join(flaws)}."))
    return f"<!-- bench/write_readme.py {path} -->\n\n" + "\n\n".join(parts) + "\n\n<!-- end -->\n"


def bars(record: Record) -> dict[str, list[Figure | None]]:
    found: dict[str, list[Figure | None]] = {}
    for workload in record.workloads.values():
        view = View(workload.kernels)
        steps: dict[str, KernelRun | None] = {
            "textbook loop": view.textbook,
            "best scalar code": view.baseline,
            "SIMD, same arrays": view.simd("plain"),
            "SIMD, packed layout": view.simd("packed"),
        }
        for name, run in steps.items():
            billions = round(obstacle_rate(workload, run) / 1e9, 4)
            figure = Figure(billions, round(run.spread, 4)) if run else None
            found.setdefault(name, []).append(figure)
    return found


def fingerprint(record: Record) -> str:
    """The chart carries it, since its own bytes change with matplotlib's version."""
    return hashlib.sha256(repr(bars(record)).encode()).hexdigest()


def chart(record: Record) -> bytes:
    from benchlib.plotting import Canvas, Series, draw_bars, swatch

    colours = dict(zip(bars(record), ["#BBBBBB", "#666666", "#56B4E9", "#0072B2"]))
    title = f"Billions of obstacles a second: one core of {labels.cpu(record)}, data in RAM"
    canvas = Canvas(title, (1, 1), 2.9, [swatch(*pair) for pair in colours.items()])
    series = [Series(colours[name], figures) for name, figures in bars(record).items()]
    draw_bars(canvas.panels[0], list(record.workloads), series, "{:.1f}".format)
    return canvas.to_bytes("png", Comment=fingerprint(record))


def main(arguments: list[str]) -> str | None:
    if not arguments or arguments[0].startswith("-") or arguments[1:] not in ([], ["--force"]):
        return __doc__
    path = Path(arguments[0]).resolve()
    if path.parent != ROOT / "results" or not path.with_suffix(".md").exists():
        return f"{path} must be in results/, with its report in Markdown"
    record = schema.load(path)
    if (flaws := compare.flaws(record) + ["quick"] * record.quick) and not arguments[1:]:
        return f"Take it again, or add --force. The record was {'; and '.join(flaws)}"
    figures, picture = block(record, f"results/{path.name}"), chart(record)
    README.write_text(BLOCK.sub(lambda _: figures, README.read_text()))
    CHART.write_bytes(picture)
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
