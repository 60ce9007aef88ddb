"""Describes the machine and the build, without host or user names."""
import os
import platform
import re
import subprocess
from pathlib import Path
from typing import Any

VECTOR_FLAGS = re.compile(r"sse[24].*|ssse3|avx.*|bmi2|asimd|sve2?")


def read(path: str) -> str:
    try:
        return Path(path).read_text().strip()
    except OSError:
        return ""


def output_of(*command: str) -> str:
    try:
        return subprocess.run(
            command, capture_output=True, text=True, check=True, env={**os.environ, "LC_ALL": "C"}
        ).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def describe_machine(context: dict[str, Any]) -> dict[str, str]:
    """`context` is the head of qcrunch-bench's JSON report."""
    cpu = dict(re.findall(r"^ *([^:\n]+): +(.*)$", output_of("lscpu"), re.M))
    caches = [
        f"L{cache['level']} {cache['size'] // 1024} KiB"
        for cache in context["caches"]
        if cache["type"] != "Instruction"
    ]
    return {
        "cpu": cpu.get("Model name", platform.machine()),
        "cpu_id": ", ".join(
            f"{key.lower()} {cpu[key]}" for key in ("CPU family", "Model", "Stepping") if key in cpu
        ),
        "architecture": platform.machine(),
        "instruction_sets": " ".join(filter(VECTOR_FLAGS.fullmatch, cpu.get("Flags", "").split())),
        "caches": ", ".join(caches),
        "usable_cores": str(len(os.sched_getaffinity(0))),
        "cpu_quota": context["qcrunch_quota"] if int(context["qcrunch_quota"]) else "none",
        "governor": read("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor") or "unknown",
        "hypervisor": cpu.get("Hypervisor vendor", "none"),
    }


def without_paths(flags: str) -> str:
    """An include path can hold a user's name."""
    return re.sub(r"/\S*", "PATH", flags)


def describe_build(context: dict[str, Any], root: Path) -> dict[str, str]:
    git = "git", "-C", str(root)
    commit = output_of(*git, "rev-parse", "--short=12", "HEAD") or "unknown"
    changed = output_of(*git, "status", "--porcelain", "src", "bench", "CMakeLists.txt")
    settings = [
        f"{key}={value}"
        for key, value in sorted(os.environ.items())
        if key.startswith(("OMP_", "GOMP_", "KMP_"))
    ]
    return {
        "version": context["qcrunch_version"],
        "commit": commit + (" with changes" if changed else ""),
        "type": context["qcrunch_build_type"],
        "compiler": context["qcrunch_compiler"],
        "flags": without_paths(context["qcrunch_flags"]),
        "file_flags": context["qcrunch_file_flags"],
        "openmp": context["qcrunch_openmp"],
        "openmp_settings": without_paths(" ".join(settings)) or "none",
        "hyperfine": output_of("hyperfine", "--version").removeprefix("hyperfine "),
    }
