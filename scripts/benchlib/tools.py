"""Runs qcrunch, qcrunch-bench and hyperfine, and reads what they print."""
import json
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .schema import BenchError, KernelRun, ProcessRun


def run(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode != 0:
        raise BenchError(f"{shlex.join(words)} failed:\n{done.stderr.strip()}")
    return done.stdout


def rounded(value: float) -> float:
    return float(f"{value:.5g}")


@dataclass
class Measured:
    """One run of qcrunch-bench, by workload."""

    context: dict[str, Any]
    runs: dict[str, list[KernelRun]] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=dict)


def bench(
    program: Path, patterns: list[str], repetitions: int, seconds: float, *options: str
) -> Measured:
    """Fails if any kernel is wrong, so no record holds a score for one."""
    wants_unit = "<float>s" in run(program, "--help")  # from Google Benchmark 1.8
    report = json.loads(
        run(
            program,
            "--benchmark_format=json",
            "--benchmark_enable_random_interleaving=true",
            f"--benchmark_filter=^({'|'.join(patterns)})/",
            f"--benchmark_repetitions={repetitions}",
            f"--benchmark_min_time={seconds}{'s' * wants_unit}",
            *options,
        )
    )
    measured = Measured(report["context"])
    by_name: dict[str, KernelRun] = {}
    for row in sorted(report["benchmarks"], key=lambda row: int(row["family_index"])):
        if row["run_type"] != "iteration":
            continue
        workload, kernel, encoding, residence, threads = row["name"].split("/")[:5]
        if row["name"] not in by_name:
            by_name[row["name"]] = KernelRun(
                [],
                kernel,
                encoding,
                residence,
                int(threads.removeprefix("omp:")),
                "--rays" in options,
                rounded(row["bytes_per_second"] / row["cases_per_second"]),
            )
            measured.runs.setdefault(workload, []).append(by_name[row["name"]])
        by_name[row["name"]].cases_per_second.append(rounded(row["cases_per_second"]))
        measured.labels[workload] = dict(word.split("=") for word in row["label"].split())
    return measured


def time_processes(
    commands: list[tuple[ProcessRun, list[object]]],
    cases: int,
    rounds: int,
    runs: int,
    scratch: Path,
    remove: Path | None = None,
) -> list[ProcessRun]:
    """hyperfine finishes one command before the next, so it is run in rounds to interleave them."""
    export = scratch / "hyperfine.json"
    prepare = ["--prepare", shlex.join(["rm", "-f", str(remove)])] if remove else []
    for turn in range(rounds):
        run(
            "env",
            "LC_ALL=C",
            "hyperfine",
            "--shell=none",
            "--style=none",
            "--runs",
            runs,
            "--warmup",
            int(turn == 0),
            "--export-json",
            export,
            *prepare,
            *(shlex.join(map(str, words)) for _, words in commands),
        )
        for (process, _), result in zip(commands, json.loads(export.read_text())["results"]):
            process.cases_per_second += [rounded(cases / time) for time in result["times"]]
    return list({id(process): process for process, _ in commands}.values())
