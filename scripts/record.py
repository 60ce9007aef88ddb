"""Measures this machine in about five minutes, and writes a record with a report beside it."""
import argparse
import re
import sys
import tempfile
from pathlib import Path

from benchlib import schema, tables, text
from benchlib.measure import Recorder
from benchlib.report import write_report

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench.sh", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a rough record, in under a minute")
    parser.add_argument(
        "--workload",
        action="append",
        default=[],
        metavar="NAME",
        help="measure only this one; may be repeated",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.json", help="default: results/<cpu>.json"
    )
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.output and given.output.suffix != ".json":
        parser.error("the output's name must end in .json")

    # Not under /tmp, which may be in memory and too small.
    with tempfile.TemporaryDirectory(prefix="bench.", dir=given.build) as scratch:
        recorder = Recorder(given.build.resolve(), Path(scratch), given.quick)
        record = recorder.take(ROOT, given.workload)
    cpu = re.sub(r"\((r|tm)\)", "", record.machine["cpu"].lower())
    path = given.output or ROOT / "results" / f"{'-'.join(re.findall('[a-z0-9]+', cpu))}.json"
    schema.save(record, path)
    print(
        f"\n{text.aligned(tables.headline(record))}\n\n"
        "Up to 'of read': kernel time on one thread, data in RAM. Then: whole processes on "
        f"{recorder.threads} thread(s)."
    )
    write_report([record], path.with_suffix(".md"))
    print(f"Wrote {path} and {path.with_suffix('.md')}")


if __name__ == "__main__":
    try:
        main()
    except (schema.BenchError, OSError) as error:
        sys.exit(f"bench.sh: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
