#!/usr/bin/env python3
"""Writes a Markdown report with charts. Several records are set side by side, against the first."""
import argparse
import importlib.util
import math
import os
import sys
from pathlib import Path

SYSTEM_PYTHON = "/usr/bin/python3"


def find_matplotlib() -> None:
    """A distribution's packages serve its own Python, which may not be the one running."""
    if importlib.util.find_spec("matplotlib"):
        return
    if sys.executable != SYSTEM_PYTHON and os.path.exists(SYSTEM_PYTHON):
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
    sys.exit("report.py: the charts need matplotlib (Debian: python3-matplotlib)")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", nargs="+", type=Path, metavar="RECORD")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("report.md"),
        metavar="FILE.md",
        help="default: report.md; the charts go beside it",
    )
    parser.add_argument(
        "--fail-if-slower",
        type=float,
        metavar="PERCENT",
        help="exit 1 if a later record is slower by more than this, beyond noise",
    )
    given = parser.parse_args()
    limit = given.fail_if_slower
    if limit is not None and (len(given.records) < 2 or not 0 <= limit < math.inf):
        parser.error("--fail-if-slower takes a percentage from 0 up, and two or more records")
    if given.output.resolve() in [path.resolve() for path in given.records]:
        parser.error("the output is also an input")

    find_matplotlib()
    from benchlib import report, schema, text

    try:
        problems = report.write_report(list(map(schema.load, given.records)), given.output, limit)
        print(f"Wrote {given.output}")
    except (schema.BenchError, OSError) as error:
        problems = [str(error)]
    for problem in problems:
        print(f"report.py: {text.printable(problem)}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
