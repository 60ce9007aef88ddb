"""The commands `bench` and `report`, whose options qcrunch has already checked."""
import importlib.util
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from . import files, labels, load, schema, scores, tables, text
from .against import Turns
from .compare import Comparison, flaws
from .intervals import CANNOT_TELL, Gate
from .measure import Recorder
from .processes import check_tools
from .programs import Build
from .schema import BenchError, Record

NO_MATPLOTLIB = "the charts need matplotlib 3.5 or later (Debian: python3-matplotlib)"
FATAL_SIGNALS = signal.SIGHUP, signal.SIGINT, signal.SIGTERM


class Settings:
    """Pairs of words: an option's name and its value. A flag's value is empty."""

    def __init__(self, words: list[str]) -> None:
        self.pairs = list(zip(words[::2], words[1::2]))
        self.last = dict(self.pairs)
        self.limit = float(self.last["fail-if-slower"]) if "fail-if-slower" in self.last else None

    def each(self, wanted: str) -> list[str]:
        return [value for name, value in self.pairs if name == wanted]


def remark(message: str) -> None:
    for line in message.splitlines():
        print(f"qcrunch: {text.printable(line)}", file=sys.stderr, flush=True)


def reference_records(directory: Path) -> list[Record]:
    records = []
    for path in sorted(directory.glob("*.json")):
        try:
            records.append(schema.load(path))
        except BenchError as error:
            remark(f"leaving out a reference record: {error}")
    return records


def bench(settings: Settings) -> int:
    given = settings.last
    output, libexec = Path(given.get("output", ".")), Path(given["libexec"])
    is_named = not output.is_dir()
    suffix = ".md" if "markdown" in given else ".html"
    has_charts = importlib.util.find_spec("matplotlib")
    files.check_writable(output if is_named else files.unused_name(output, "record"), is_named)
    if not has_charts:
        remark(f"there will be a record and scores but no report: {NO_MATPLOTLIB}")
    elif is_named:
        files.check_report(output.with_suffix(suffix), is_named=False)
    check_tools(libexec)
    build, samples = Build(Path(given["bin"], "qcrunch")), int(given.get("samples", 0))
    wait = float(given["wait"]) if "wait" in given else None
    recorder = Recorder(build, "quick" in given, settings.each("workload"), samples, wait)
    references = reference_records(libexec / "results")
    if (others := load.sample()) >= load.BUSY:
        remark(f"warning: this machine is busy: {load.described(others)}")

    # Not /tmp by default, which may be in memory and too small.
    place = os.environ.get("TMPDIR") or (output.parent if is_named else output)
    with tempfile.TemporaryDirectory(prefix=".qcrunch-bench.", dir=place) as scratch:
        record = recorder.take(Path(scratch).resolve(), libexec.resolve(), given.get("label", ""))
    path = output if is_named else files.unused_name(output, labels.file_stem(record))
    files.hand_over(int(given["file_stream"]), {path: schema.to_json(record).encode()})
    if has_charts:
        from .report import render

        page = path.with_suffix(suffix)
        files.check_report(page, is_named=False)  # again, since minutes have passed
        files.hand_over(int(given["file_stream"]), render(Comparison([record]), page))

    print(f"\n{text.aligned(tables.headline(record))}\n\n{tables.HEADLINE_NOTE}\n")
    print(scores.beside_references(record, references), flush=True)
    for flaw in flaws(record):
        remark(f"warning: this record was {flaw}")
    if flaws(record):
        remark("take it again when the machine is quieter, or with a longer --wait")
    return 0


def announce(gate: Gate | None) -> int:
    if gate:
        remark(str(gate))
    return gate.status if gate else 0


def against(settings: Settings) -> int:
    given = settings.last
    other = shutil.which(given["against"])
    if not other:
        raise BenchError(f"{given['against']}: there is no such program; name another qcrunch")
    ours, theirs = Build(Path(given["bin"], "qcrunch")), Build(Path(other))
    turns = Turns(ours, theirs, settings.each("workload"), "quick" in given, settings.limit)
    remark(f"timing {len(turns.figures)} figures in turns with {theirs.qcrunch}")
    turns.run(int(given.get("samples", 0)))
    print(text.aligned(turns.table(), right=5), flush=True)
    if alone := sorted({*ours.kernels} ^ {*theirs.kernels}):
        remark(f"left out, since only one build has them: {', '.join(alone)}")
    if turns.other_data:
        remark(f"left out, since their cases differ: {', '.join(sorted(turns.other_data))}")
    status = announce(turns.gate)
    if status == CANNOT_TELL:
        is_busy = turns.other_load >= load.BUSY
        remark("this machine was busy" if is_busy else "--samples 300 lifts the limit on time")
    return status


def report(settings: Settings) -> int:
    given = settings.last
    if not importlib.util.find_spec("matplotlib"):
        raise BenchError(NO_MATPLOTLIB)
    records = [schema.load(Path(name)) for name in settings.each("operand")]
    page = Path(given.get("output", "report.md"))
    files.check_report(page, is_named="output" in given)
    from .report import render

    comparison = Comparison(records)
    files.hand_over(int(given["file_stream"]), render(comparison, page))
    print(scores.as_text(records, comparison.titles, comparison.names), flush=True)
    for warning in comparison.warnings:
        remark(f"warning: {text.printable(warning)}")
    for problem in comparison.problems:
        remark(text.printable(problem))
    status = announce(None if settings.limit is None else comparison.gate(settings.limit))
    return 1 if comparison.problems else status


def leave(received: int, _frame: object) -> None:
    """By an exception, which removes the datasets. Ctrl-C comes twice, once through qcrunch."""
    for number in FATAL_SIGNALS:
        signal.signal(number, lambda *_: None)
    sys.exit(128 + received)


def main(words: list[str]) -> int:
    for number in FATAL_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, leave)
    settings = Settings(words)
    try:
        return {"bench": bench, "against": against, "report": report}[settings.last["action"]](
            settings
        )
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)
    except (BenchError, OSError) as error:
        remark(str(error))
        return 1
