"""A result record. docs/benchmarking.md describes its fields."""
import dataclasses
import json
import os
import statistics
import typing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = "qcrunch-record"
VERSION = 1


class BenchError(Exception):
    """A failure that is shown to the user as it is."""


@dataclass
class Samples:
    """Repeated measurements of a rate: higher is faster."""

    cases_per_second: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.cases_per_second)

    @property
    def spread(self) -> float:
        """The interquartile range, as a share of the median."""
        if len(self.cases_per_second) < 2:
            return 0
        low, _, high = statistics.quantiles(self.cases_per_second, method="inclusive")
        return (high - low) / self.median


@dataclass
class KernelRun(Samples):
    kernel: str
    encoding: str
    residence: str
    threads: int
    rays: bool
    bytes_per_case: float


@dataclass
class ProcessRun(Samples):
    role: str  # "baseline", "best", "write", or what they are held against: "cat", "wc", "empty"
    kernel: str
    encoding: str
    threads: int


@dataclass
class Workload:
    cases: int
    obstacles: int
    data: str
    digest: str
    kernels: list[KernelRun]
    processes: list[ProcessRun]

    @property
    def identity(self) -> tuple[int, int, str, str]:
        return self.cases, self.obstacles, self.data, self.digest


@dataclass
class SweepPoint:
    n: int
    k: int
    kernels: list[KernelRun]


@dataclass
class Record:
    date: str
    quick: bool
    best_kernel: str
    machine: dict[str, str]
    build: dict[str, str]
    workloads: dict[str, Workload]
    sweep: list[SweepPoint]
    text_file: list[ProcessRun]
    one_case: list[ProcessRun]


def parse(kind: Any, value: Any, place: str) -> Any:
    """Checks JSON against a type. Fields that this release does not know are ignored."""
    container, parts = typing.get_origin(kind), typing.get_args(kind)
    if dataclasses.is_dataclass(kind) and isinstance(value, dict):
        return kind(
            **{
                name: parse(hint, value.get(name), f"{place}.{name}")
                for name, hint in typing.get_type_hints(kind).items()
            }
        )
    if container is dict and isinstance(value, dict):
        return {key: parse(parts[1], item, f"{place}.{key}") for key, item in value.items()}
    if container is list and isinstance(value, list) and (value or parts[0] is not float):
        return [parse(parts[0], item, f"{place}[{i}]") for i, item in enumerate(value)]
    if kind is float and type(value) in (int, float) and 1e-30 < value < 1e30:
        return float(value)
    if (
        kind in (str, bool, int)
        and type(value) is kind
        and (kind is not int or 0 <= value < 2**64)
    ):
        return value
    raise ValueError(f"{place} is missing or has a wrong value")


def load(path: Path) -> Record:
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise ValueError("it is not a qcrunch record; scripts/bench.sh writes one")
        if content.get("version") != VERSION:
            raise ValueError(
                f"its version is {content.get('version')!r}, and this release reads {VERSION}"
            )
        return typing.cast(Record, parse(Record, content, "record"))
    except (OSError, ValueError, RecursionError) as error:
        raise BenchError(f"{path}: {error}") from error


def write_whole(path: Path, text: str) -> None:
    """An old file survives a failure."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        temporary.write_text(text, encoding="utf-8")
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def dump(value: Any, indent: str = "") -> str:
    """JSON with one measurement a line, which keeps diffs readable."""
    if isinstance(value, dict) and value and "cases_per_second" not in value:
        items = [f"{json.dumps(key)}: {dump(item, indent + ' ')}" for key, item in value.items()]
    elif isinstance(value, list) and value:
        items = [dump(item, indent + " ") for item in value]
    else:
        return json.dumps(value)
    opening, closing = ("{", "}") if isinstance(value, dict) else ("[", "]")
    return opening + ",".join(f"\n{indent} {item}" for item in items) + f"\n{indent}{closing}"


def save(record: Record, path: Path) -> None:
    write_whole(
        path, dump({"format": FORMAT, "version": VERSION, **dataclasses.asdict(record)}) + "\n"
    )
