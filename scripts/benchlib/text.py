"""Numbers and tables as text. Whatever comes from a record is escaped here."""
import re

from .figures import Ratio
from .schema import Samples

Table = list[list[str]]  # the first row is the heading
MISSING = "-"


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def escaped(text: str) -> str:
    """Stops Markdown from making markup, links or maths of any of it."""
    text = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(
        r"([\\`*\[\]|~$@#!]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|:(?=//)|(?<=www)\.)", r"\\\1", text
    )


def digits(value: float) -> str:
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def plus_minus(spread: float) -> str:
    return f" ±{50 * spread:.0f}%"


def rate(run: Samples | None, spread: bool = True) -> str:
    if not run:
        return MISSING
    unit, scale = next(
        pair
        for pair in [("G", 1e9), ("M", 1e6), ("k", 1e3), ("", 1)]
        if run.median >= pair[1] or not pair[0]
    )
    return digits(run.median / scale) + unit + plus_minus(run.spread) * spread


def times(figure: Ratio | None, spread: bool = True) -> str:
    return digits(figure.value) + "×" + plus_minus(figure.spread) * spread if figure else MISSING


def percent(figure: Ratio | None) -> str:
    return f"{100 * figure.value:.0f}%" if figure else MISSING


def markdown(table: Table) -> str:
    rows = [[escaped(cell) for cell in row] for row in table]
    rows.insert(1, ["---"] * len(table[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table)]
    return "\n".join(
        "  ".join(map(str.ljust, map(printable, row), widths)).rstrip() for row in table
    )
