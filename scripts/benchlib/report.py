"""Puts the tables and the charts together as Markdown."""
from pathlib import Path
from urllib.parse import quote

from . import tables
from .charts import Charts
from .compare import compare, split_workloads
from .schema import BenchError, Record, write_whole
from .text import Table, escaped, markdown


def section(title: str, explanation: str, table: Table) -> list[str]:
    return [title, explanation, markdown(table)] if len(table) > 1 else []


def details(record: Record, level: str) -> list[str]:
    return [
        *section(
            f"{level} Headline",
            "The first four figures are kernel time on one thread, with packed data in RAM. The "
            "last two are `qcrunch run --summary` as a whole process on all threads, with "
            "checksums and a warm page cache.",
            tables.headline(record),
        ),
        *section(
            f"{level} Where the gain comes from",
            "SIMD is the best kernel on plain data over the baseline. The packed layout and then "
            "all threads each multiply that.",
            tables.gains(record),
        ),
        *section(
            f"{level} Whole processes", "On all threads, except `cat`.", tables.processes(record)
        ),
        markdown(tables.other_inputs(record)),
        *section(
            f"{level} Every kernel, in RAM",
            "Cases a second on one thread.",
            tables.every_kernel(record, "ram"),
        ),
        *section(
            f"{level} Every kernel, in cache",
            "Cases a second on one thread, for the first few blocks of each workload. `pack` is "
            "the cost of packing, paid once when a file is written.",
            tables.every_kernel(record, "cache"),
        ),
        *section(
            f"{level} With the eight reaches",
            "Cases a second on one thread, in RAM.",
            tables.every_kernel(record, "ram", rays=True),
        ),
        *section(
            f"{level} Sweep", "The best kernel over the baseline, in cache.", tables.sweep(record)
        ),
        *section(
            f"{level} Workloads",
            "Records compare only where these are equal.",
            tables.identities(record),
        ),
    ]


def write_report(records: list[Record], path: Path, limit: float | None = None) -> list[str]:
    """Returns the reasons to fail: workloads that were refused, and what is slower than `limit`."""
    cpus = [record.machine.get("cpu", "unknown CPU") for record in records]
    titles = cpus if len(records) == 1 else [f"({i}) {cpu}" for i, cpu in enumerate(cpus, 1)]
    names, refused = split_workloads(records)
    problems = [f"refused to compare {name}: its data or its answers differ" for name in refused]
    if not names:
        raise BenchError("; ".join(problems or ["the records have no workload in common"]))

    path.parent.mkdir(parents=True, exist_ok=True)
    pictures = [
        f"![{name}]({quote(picture.name)})"
        for name, picture in Charts(records, titles, names).save(path.with_suffix("")).items()
    ]
    parts = [
        f"# qcrunch on {escaped(' and '.join(titles))}",
        "Figures are medians, ± half the interquartile range. `docs/benchmarking.md` gives the "
        "method." + " A quick record is a rough guide only." * any(r.quick for r in records),
    ]
    if len(records) == 1:
        parts += [*pictures[:1], *details(records[0], "##")]
        pictures = pictures[1:]
    else:
        table, slower = compare(records, titles, names, limit)
        problems += slower
        parts += section("## Side by side", "Each change is from the first record.", table)
        parts += [f"**{escaped(problem)}**" for problem in problems]
    parts += [
        "## Charts",
        *pictures,
        "## Machine and build",
        markdown(tables.settings(records, titles)),
    ]
    for title, record in zip(titles, records if len(records) > 1 else []):
        parts += [f"## {escaped(title)}", *details(record, "###")]
    write_whole(path, "\n\n".join(parts) + "\n")
    return problems
