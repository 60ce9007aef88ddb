"""Names and writes the files of a record and a report."""
import itertools
import os
import shutil
import tempfile
from pathlib import Path

from .schema import BenchError

CHARTS = ("scores", "speed", "steps", "speed-up", "memory", "threads", "sweep")


def chart_path(report: Path, chart: str) -> Path:
    return report.with_name(f"{report.stem}-{chart}.png")


def unused_name(directory: Path, stem: str) -> Path:
    """A name for a record, such that neither it nor its report replaces a file."""
    for number in itertools.count(1):
        path = directory / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
        family = [path.with_suffix(suffix) for suffix in (".json", ".md", ".html")]
        family += [chart_path(path, chart) for chart in CHARTS]
        if not any(map(os.path.lexists, family)):
            break
    return path


def check_writable(path: Path) -> None:
    """Fails before minutes of work, not after them."""
    if path.exists() and not path.is_file():
        raise BenchError(f"{path}: cannot write: it is not a regular file")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise BenchError(f"{path.parent}: cannot write there: {error.strerror}") from error


def write_whole(path: Path, content: bytes) -> None:
    """An old file survives a failure, and a symbolic link stays one."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".qcrunch-{os.getpid()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content)
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise BenchError(f"{path}: cannot write: {error.strerror}") from error
    finally:
        temporary.unlink(missing_ok=True)
