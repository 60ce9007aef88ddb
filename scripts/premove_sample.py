#!/usr/bin/env python3
"""Solves a seeded sample of white squares, with Black in e5:h8, and checks each answer."""
import argparse
import itertools
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]


def premove(
    program: str, command: str, start: tuple[str, str], *options: str, queue: str = ""
) -> subprocess.CompletedProcess[str]:
    call = [program, "premove", command, "--king", start[0], "--queen", start[1], *options]
    return subprocess.run(call, input=queue, capture_output=True, text=True, check=False)


def playable_starts(program: str, seed: int) -> Iterator[tuple[str, str]]:
    """Those in which Black's first move, against an empty queue, decides nothing."""
    rng = random.Random(seed)
    # Of Python's generators, only random() is promised to stay the same.
    for start in sorted(itertools.permutations(SQUARES, 2), key=lambda _: rng.random()):
        king, queen = start
        if premove(program, "check", (king, queen)).stdout.startswith("queue-exhausted"):
            yield king, queen


def solve(program: str, start: tuple[str, str], options: list[str]) -> tuple[int, str]:
    """The number of entries, or 0 if no queue was found, and the verdict."""
    solved = premove(program, "solve", start, *options)
    if "not found" in solved.stderr:
        return 0, "not found"
    checked = premove(program, "check", start, queue=solved.stdout)
    if solved.returncode or checked.returncode:
        sys.exit(f"premove_sample.py: {start}: {solved.stderr or checked.stdout}")
    return len(solved.stdout.split()), checked.stdout.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/qcrunch", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--first", type=int, default=1, help="the first start to solve, from 1")
    parser.add_argument("--last", type=int, default=100, help="default: %(default)s")
    parser.add_argument("--effort", help="passed to the solver")
    given = parser.parse_args()
    if not 1 <= given.first <= given.last:
        parser.error("--first must be from 1 to --last")
    options = ["--effort", given.effort] if given.effort else []

    lengths = []
    starts = enumerate(playable_starts(given.program, given.seed), 1)
    for number, start in itertools.islice(starts, given.first - 1, given.last):
        began = time.monotonic()
        entries, verdict = solve(given.program, start, options)
        seconds = time.monotonic() - began
        print(number, *start, entries or "-", verdict, f"{seconds:.1f} s", sep="\t", flush=True)
        lengths.append(entries)
    found = [entries for entries in lengths if entries]
    median = f", median {statistics.median(found):g} entries" if found else ""
    print(f"solved {len(found)} of {len(lengths)}{median}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"premove_sample.py: {error}")
