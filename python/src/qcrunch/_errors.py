"""The library's failures as exceptions, with advice in Python's terms."""
import errno
import os
import re
from enum import IntEnum


class CaseError(ValueError):
    """A case breaks the rules or the limits.

    `index` is its row in the table, or its number in the file, counted from 0.
    """

    __module__ = "qcrunch"

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class FormatError(ValueError):
    """A file is damaged or of an unknown kind, or a table lacks the right columns."""

    __module__ = "qcrunch"


class Status(IntEnum):
    """qc_status"""

    CASE = 2
    FORMAT = 3
    IO = 5
    MEMORY = 6


class Hint(IntEnum):
    """qc_hint"""

    ORIGIN_ZERO = 1
    JOINED_DATASETS = 3
    TERMINAL_DATASET = 5
    COMPRESSED = 7
    ZIP = 8
    SPREADSHEET = 9
    PARQUET = 10
    PGN = 11
    BOARD = 12
    NPY = 13


ADVICE: dict[int, str] = {
    Hint.ORIGIN_ZERO: "if your rows and columns count from 0, pass origin=0",
    Hint.JOINED_DATASETS: "read each dataset by itself",
    Hint.TERMINAL_DATASET: "give the path of a file",
    Hint.ZIP: "unpack an archive first, or save a spreadsheet as CSV",
    Hint.SPREADSHEET: "save it as CSV",
    Hint.PGN: "turn its games into FEN, and pass those to qcrunch.positions",
    Hint.BOARD: "load it as a two-dimensional array, and pass that to qcrunch.map",
    Hint.NPY: "load it with numpy.load, for qcrunch.map or qcrunch.count_arrays",
}
TEXT_CELL_ADVICE = "count a CSV file by its path, or parse the cells with ast.literal_eval"


class IsParquet(FormatError):
    """The library does not read this file, but pyarrow does."""


def os_error(message: str) -> OSError:
    """Such a message ends with the system's own words, which tell the subclass."""
    for code in errno.errorcode:
        if message.endswith(f": {os.strerror(code)}"):
            return OSError(code, message)
    return OSError(message)


def exception_for(status: int, hint: int, raw_message: bytes, index: int) -> BaseException:
    """What the extension raises for a failure."""
    message = raw_message.decode(errors="backslashreplace")
    if hint == Hint.COMPRESSED:  # the message ends with a command for a shell's pipe
        message = message.replace("; pipe it in: ", "; decode it first, with ")
    if hint in ADVICE:
        message += f"; {ADVICE[hint]}"
    if message.endswith("expected lists of pairs but found text"):
        message += f"; {TEXT_CELL_ADVICE}"
    # Ctrl-C in a producer's Python code can only cross Arrow's C interface as text.
    if re.match(r"the Arrow stream failed: .*\bKeyboardInterrupt\b", message, re.DOTALL):
        return KeyboardInterrupt()
    match status:
        case Status.CASE:
            return CaseError(message, index if index >= 0 else None)
        case Status.FORMAT:
            return IsParquet(message) if hint == Hint.PARQUET else FormatError(message)
        case Status.IO:
            return os_error(message)
        case Status.MEMORY:
            return MemoryError(message)
    return ValueError(message)
