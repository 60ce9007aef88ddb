"""The tables of one record."""
from .figures import View, process, ratio, thread_counts, thread_gain
from .schema import ProcessRun, Record
from .text import MISSING, Table, digits, percent, rate, times


def headline(record: Record) -> Table:
    best = record.best_kernel
    table = [
        [
            "workload",
            "baseline cases/s",
            f"{best} cases/s",
            "speed-up",
            "of read",
            "process speed-up",
            "process time / cat",
        ]
    ]
    for name, workload in record.workloads.items():
        view, run = View(workload.kernels), process(workload.processes, "best")
        table.append(
            [
                name,
                rate(view.baseline, False),
                rate(view.of(best), False),
                times(view.speed_up(best)),
                percent(view.share_of_read(best)),
                times(ratio(run, process(workload.processes, "baseline")), False),
                times(ratio(process(workload.processes, "cat"), run)),
            ]
        )
    return table


def gains(record: Record) -> Table:
    best = record.best_kernel
    table = [
        [
            "workload",
            "baseline",
            "SIMD",
            "packed layout",
            "threads",
            "plain, of read",
            "threads, for read",
            "threads, for the baseline",
        ]
    ]
    for name, workload in record.workloads.items():
        view, most = View(workload.kernels), max(thread_counts(workload.kernels), default=1)
        table.append(
            [
                name,
                f"{view.baseline.kernel}, {view.baseline.encoding}" if view.baseline else MISSING,
                times(view.speed_up(best, "plain")),
                times(ratio(view.of(best), view.of(best, "plain"))),
                times(thread_gain(workload.kernels, best, most)),
                percent(view.share_of_read(best, "plain")),
                *(
                    times(thread_gain(workload.kernels, other, most))
                    for other in ("read", "baseline")
                ),
            ]
        )
    return table


def every_kernel(record: Record, residence: str, rays: bool = False) -> Table:
    views = {
        name: view
        for name, workload in record.workloads.items()
        if (view := View(workload.kernels, residence, rays=rays)).runs
    }
    pairs = dict.fromkeys(
        (run.kernel, run.encoding) for view in views.values() for run in view.runs
    )
    return [
        ["kernel", "encoding", *views],
        *([*pair, *(rate(view.of(*pair)) for view in views.values())] for pair in pairs),
    ]


def milliseconds(run: ProcessRun | None, cases: int) -> str:
    return digits(1000 * cases / run.median) if run else MISSING


def processes(record: Record) -> Table:
    table = [
        [
            "workload",
            "baseline",
            "baseline ms",
            "--summary ms",
            "-o counts.txt ms",
            "cat ms",
            "--summary / cat",
            "-o / cat",
        ]
    ]
    for name, workload in record.workloads.items():
        baseline, best, write, cat = runs = [
            process(workload.processes, role) for role in ("baseline", "best", "write", "cat")
        ]
        table.append(
            [
                name,
                f"{baseline.kernel}, {baseline.encoding}" if baseline else MISSING,
                *(milliseconds(run, workload.cases) for run in runs),
                times(ratio(cat, best)),
                times(ratio(cat, write)),
            ]
        )
    return table


def other_inputs(record: Record) -> Table:
    text, one = record.text_file, record.one_case
    return [
        ["input", "figure", "value"],
        [
            "a text file of small",
            "times as fast as wc -w",
            times(ratio(process(text, "best"), process(text, "wc"))),
        ],
        [
            "one case",
            "time over an empty C program's",
            times(ratio(process(one, "empty"), process(one, "best"))),
        ],
    ]


def sweep(record: Record) -> Table:
    views = {(point.n, point.k): View(point.kernels, "cache") for point in record.sweep}
    columns = [
        (n, encoding) for n in sorted({n for n, _ in views}) for encoding in ("plain", "packed")
    ]
    return [
        ["k", *(f"n = {n}, {encoding}" for n, encoding in columns)],
        *(
            [
                str(k),
                *(
                    times(views.get((n, k), View([])).speed_up(record.best_kernel, encoding), False)
                    for n, encoding in columns
                ),
            ]
            for k in sorted({k for _, k in views})
        ),
    ]


def identities(record: Record) -> Table:
    return [
        ["workload", "cases", "obstacles", "data", "digest"],
        *([name, *map(str, workload.identity)] for name, workload in record.workloads.items()),
    ]


def settings(records: list[Record], titles: list[str]) -> Table:
    facts = [
        {
            **record.machine,
            **record.build,
            "date": record.date,
            "effort": "quick" if record.quick else "full",
        }
        for record in records
    ]
    keys = dict.fromkeys(key for each in facts for key in each)
    return [["", *titles], *([key, *(each.get(key, MISSING) for each in facts)] for key in keys)]
