"""Tells the extension which Python objects are no numbers, and which pairs have named parts."""
import functools
from typing import Any

import numpy as np

from . import _core

ROLE_ROW, ROLE_COL = 2, 3  # qc_role


@functools.lru_cache
def places_of(names: tuple[object, ...]) -> tuple[int, int]:
    """Of the row and the column among a struct's fields, by the library's rules for Arrow."""
    words = [{"r": "row", "c": "col"}.get(str(name).lower(), str(name)) for name in names]
    if len(words) == 2 and all(word.endswith(("0", "1", "2")) for word in words):
        return 0, 1  # names such as f0, which producers make up for the parts of a tuple
    others = [name for name in ("n", "obstacles") if name not in map(str.lower, words)]
    roles = _core.roles(tuple(word.encode(errors="replace") for word in words + others), 0)
    return roles.index(ROLE_ROW), roles.index(ROLE_COL)


def row_and_col(record: Any) -> Any:
    """Of a dict, a named tuple or an element of a structured array."""
    if isinstance(record, dict):
        names, record = tuple(record), tuple(record.values())
    elif isinstance(record, np.void):
        names = record.dtype.names or ()
    elif not (names := getattr(record, "_fields", ())):
        return record
    row, col = places_of(names)
    return record[row], record[col]


RULES = ((bool, np.bool_, np.complexfloating), (dict, tuple, np.void), row_and_col)
