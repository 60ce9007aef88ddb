"""The commands `bench` and `report`: arguments in, files and a summary out."""
import argparse
import importlib.util
import math
import os
import signal
import sys
import tempfile
from pathlib import Path

from . import files, labels, load, schema, scores, tables, text
from .measure import Recorder
from .programs import Programs
from .schema import BenchError, Record, WrongCall

NO_MATPLOTLIB = "the charts need matplotlib 3.5 or later (Debian: python3-matplotlib)"


class Command:
    """`name` is what the user typed to get here."""

    def __init__(self, name: str) -> None:
        self.name = name

    def remark(self, message: str) -> None:
        for line in message.splitlines():
            print(f"{self.name}: {text.printable(line)}", file=sys.stderr, flush=True)

    def parse_bench(self, words: list[str]) -> argparse.Namespace:
        parser = argparse.ArgumentParser(
            self.name,
            description="Scores this machine in 7 to 13 minutes, and writes a record with a "
            "report beside it.",
        )
        add = parser.add_argument
        add("--quick", action="store_true", help="a rough record, in about a minute")
        add("--label", default="", metavar="TEXT", help="what reports call this record")
        add("--workload", action="append", metavar="NAME", help="only this one; may be repeated")
        add("--samples", type=int, choices=range(1, 100), metavar="N", help="time each N times")
        add("-o", "--output", type=Path, metavar="FILE.json", help="default: named after the CPU")
        add("--build", type=Path, required=True, help=argparse.SUPPRESS)  # where qcrunch is
        add("--libexec", type=Path, help=argparse.SUPPRESS)
        add("--directory", type=Path, help=argparse.SUPPRESS)  # for the default output
        add("--report", default=".html", help=argparse.SUPPRESS)
        return parser.parse_args(words)

    def references(self, directory: Path) -> list[Record]:
        records = []
        for path in sorted(directory.glob("*.json")):
            try:
                records.append(schema.load(path))
            except BenchError as error:
                self.remark(f"leaving out a reference record: {error}")
        return records

    def bench(self, words: list[str]) -> int:
        given = self.parse_bench(words)
        if given.output and given.output.suffix != ".json":
            raise WrongCall("the output's name must end in .json")
        libexec = given.libexec or given.build / "libexec/qcrunch"
        programs = Programs(given.build, libexec)
        recorder = Recorder(programs, given.quick, given.workload or [], given.samples)
        directory = given.output.parent if given.output else given.directory or Path()
        files.check_writable(given.output or directory / "record.json")
        has_charts = importlib.util.find_spec("matplotlib")
        if not has_charts:
            self.remark(f"there will be a record and scores but no report: {NO_MATPLOTLIB}")
        references = self.references(libexec / "results")
        if (others := load.sample()) >= load.BUSY:
            self.remark(f"warning: this machine is busy: {load.described(others)}")

        # Not /tmp by default, which may be in memory and too small.
        place = os.environ.get("TMPDIR") or (given.build if given.directory else directory)
        with tempfile.TemporaryDirectory(prefix=".qcrunch-bench.", dir=place) as scratch:
            record = recorder.take(Path(scratch).resolve(), given.label)
        path = given.output or files.unused_name(directory, labels.file_stem(record))
        files.write_whole(path, schema.to_json(record).encode())

        print(f"\n{text.aligned(tables.headline(record))}\n\n{tables.HEADLINE_NOTE}\n")
        print(f"Wrote {text.printable(str(path))}")
        if has_charts:
            from .report import write_report

            write_report([record], path.with_suffix(given.report))
            print(f"Wrote {text.printable(str(path.with_suffix(given.report)))}")
        print(f"\n{scores.beside_references(record, references)}", flush=True)
        if record.other_load >= load.BUSY:
            self.remark(f"warning: this machine was busy: {load.described(record.other_load)}")
        return 0

    def parse_report(self, words: list[str]) -> argparse.Namespace:
        parser = argparse.ArgumentParser(
            self.name,
            description="Writes a report with charts. Several records are set side by side, "
            "against the first.",
        )
        add = parser.add_argument
        add("records", nargs="+", type=Path, metavar="RECORD")
        add(
            "-o",
            "--output",
            type=Path,
            default=Path("report.md"),
            metavar="FILE.md|FILE.html",
            help="default: report.md; Markdown's charts go beside it",
        )
        add(
            "--fail-if-slower",
            metavar="PERCENT",
            help="exit 1 if a later record is slower by more than this, beyond noise",
        )
        return parser.parse_args(words)

    def report(self, words: list[str]) -> int:
        given = self.parse_report(words)
        limit = None if given.fail_if_slower is None else percentage(given.fail_if_slower)
        if limit is not None and len(given.records) < 2:
            raise WrongCall("--fail-if-slower takes two or more records")
        if os.path.realpath(given.output) in map(os.path.realpath, given.records):
            raise WrongCall("the output is also an input")
        if given.output.suffix == ".json" or str(given.output) == "-":
            raise WrongCall("a report is a file whose name ends in .md or .html")
        if not importlib.util.find_spec("matplotlib"):
            raise BenchError(NO_MATPLOTLIB)
        records = [schema.load(path) for path in given.records]
        files.check_writable(given.output)
        from .report import write_report

        comparison = write_report(records, given.output, limit)
        print(f"Wrote {text.printable(str(given.output))}\n")
        print(scores.as_text(records, comparison.titles, comparison.names), flush=True)
        for warning in comparison.warnings:
            self.remark(f"warning: {text.printable(warning)}")
        for problem in comparison.problems:
            self.remark(text.printable(problem))
        return 1 if comparison.problems else 0


def percentage(word: str) -> float:
    try:
        if 0 <= float(word) < math.inf:
            return float(word)
    except ValueError:
        pass
    raise WrongCall(f"--fail-if-slower takes a percentage from 0 up, not {word!r}")


def main(name: str, action: str, words: list[str]) -> int:
    for number in signal.SIGTERM, signal.SIGHUP:  # leave by an exception, which removes the scratch
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    command = Command(name)
    try:
        return command.bench(words) if action == "bench" else command.report(words)
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)
    except (BenchError, OSError) as error:
        command.remark(str(error))
        return 2 if isinstance(error, WrongCall) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
