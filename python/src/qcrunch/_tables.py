"""Whatever a caller gives as a table, in a form that the extension takes."""
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from . import _columns, _core
from ._columns import Column, Shape
from ._errors import CaseError, FormatError
from ._options import WANT_MEN

# The usual name and the shape of each qc_role.
ROLES = {
    1: ("n", Shape.NUMBER),
    2: ("row", Shape.NUMBER),
    3: ("col", Shape.NUMBER),
    4: ("obstacles", Shape.PAIRS),
    5: ("queen", Shape.PAIR),
    6: ("fen", Shape.TEXT),
}


class Table:
    """A source for the extension, which may stop short of the caller's data.

    It stops at a bad cell, or where the caller's own code raises. The rows before that are counted
    all the same, so that the exception is always that of the first bad row.
    """

    def __init__(self, source: object = None, failure: BaseException | None = None) -> None:
        self.source = source
        self.failure = failure

    def check_whole(self) -> None:
        if self.failure is not None:
            raise self.failure


def is_instance(value: object, module: str, name: str) -> bool:
    """Does not import the module: nobody has one of its objects until somebody does."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def used_columns(names: Iterable[object], wanted: int) -> dict[int, tuple[str, Shape]]:
    """The usual name and the shape of each column that counting needs, by its place."""
    roles = _core.roles(tuple(str(name).encode(errors="replace") for name in names), wanted)
    return {place: ROLES[role] for place, role in enumerate(roles) if role}


def is_held_by_arrow(values: object) -> bool:
    dtype = getattr(values, "dtype", None)
    is_arrow = is_instance(values, "pyarrow", "Array") or is_instance(
        values, "pyarrow", "ChunkedArray"
    )
    return is_arrow or str(getattr(dtype, "storage", "")).startswith("pyarrow")


def column_of(values: Any, name: str, shape: Shape) -> Column:
    if not hasattr(values, "dtype"):  # numpy would turn a list with one string into all strings
        return _columns.objects(values, name, shape)
    if shape == Shape.NUMBER:
        return _columns.numbers(values, name)
    cells = np.asanyarray(values)
    return _columns.objects(cells.tolist() if cells.ndim == 1 else cells, name, shape)


def from_columns(columns: list[tuple[Any, str, Shape]]) -> Table:
    plain = [column_of(*column) for column in columns if not is_held_by_arrow(column[0])]
    joined = _columns.struct(plain) if plain else None
    if joined and len(plain) == len(columns):
        return Table(*joined)

    import pyarrow as pa

    arrays = {column.node[1]: _columns.to_pyarrow(column.node) for column in plain}
    for values, name, _ in columns:
        if name not in arrays:
            arrays[name] = pa.array(values) if hasattr(values, "dtype") else values
    rows = joined.node[2] if joined else None
    table = pa.table({name: array[:rows] for name, array in arrays.items()})
    return Table(table.__arrow_c_stream__(), joined.failure if joined else None)


def from_mapping(data: Mapping[Any, Any], wanted: int) -> Table:
    values = list(data.values())
    columns = [(values[place], *role) for place, role in used_columns(data, wanted).items()]
    for column, name, _ in columns:
        if isinstance(column, str | bytes) or not hasattr(column, "__len__"):
            raise TypeError(f"{name} must be a column, with a value for each row")
    if len({len(column) for column, _, _ in columns}) > 1:
        lengths = ", ".join(f"{name} has {len(column)}" for column, name, _ in columns)
        raise ValueError(f"the columns differ in length: {lengths}")
    return from_columns(columns)


def from_pandas(frame: Any, wanted: int) -> Table:
    """Takes only the columns that are needed. A named level of the index is one too."""
    names = list(frame.columns)
    levels = [name for name in frame.index.names if name is not None and name not in names]

    def column(place: int) -> Any:
        if place < len(names):
            return frame.iloc[:, place]
        return frame.index.get_level_values(levels[place - len(names)]).to_series()

    try:
        used = used_columns(names + levels, wanted)
    except FormatError:
        if not levels:
            raise
        used = used_columns(names, wanted)  # a column may be the index again, by another name
    return from_columns([(column(place), *role) for place, role in used.items()])


def from_reader(reader: Any) -> Table:
    """Arrow's C interface would reduce an exception in the caller's generator to its text."""
    table = Table()

    def batches() -> Iterator[Any]:
        while True:
            try:
                batch = reader.read_next_batch()
            except StopIteration:
                return
            except BaseException as failure:
                table.failure = failure
                return
            if not batch.schema.equals(reader.schema):
                table.failure = FormatError("a batch does not have the schema of its stream")
                return
            yield batch

    guarded = sys.modules["pyarrow"].RecordBatchReader.from_batches(reader.schema, batches())
    table.source = guarded.__arrow_c_stream__()
    return table


def table_of(data: Any, wanted: int = 0) -> Table:
    if is_instance(data, "pandas", "DataFrame"):
        return from_pandas(data, wanted)
    if is_instance(data, "pandas", "Series"):
        if not wanted & WANT_MEN:
            raise TypeError("expected a frame, not a Series: use frame.iloc[[i]] for a single row")
        return from_columns([(data, "fen", Shape.TEXT)])
    if is_instance(data, "pyarrow", "RecordBatchReader"):
        return from_reader(data)
    if hasattr(type(data), "__arrow_c_array__"):
        return Table(data.__arrow_c_array__())
    if hasattr(data, "__arrow_c_stream__"):
        return Table(data.__arrow_c_stream__())
    if isinstance(data, Mapping):
        return from_mapping(data, wanted)
    if wanted & WANT_MEN and isinstance(data, Iterable):
        return from_columns([(data, "fen", Shape.TEXT)])
    if isinstance(data, list) and all(isinstance(row, Mapping) for row in data):
        names = data[0] if data else ("n", "row", "col", "obstacles")
        return from_mapping({name: [row.get(name) for row in data] for name in names}, wanted)
    raise TypeError(
        "expected a path, a pandas frame, a dict of columns or an object with __arrow_c_stream__,"
        f" not {type(data).__name__}"
    )


def from_arrays(
    n: Any, queen_row: Any, queen_col: Any, rows: Any, cols: Any, offsets: Any
) -> Table:
    per_case = [
        _columns.numbers(n, "n"),
        _columns.numbers(queen_row, "queen_row"),
        _columns.numbers(queen_col, "queen_col"),
    ]
    pairs = _columns.struct([_columns.numbers(rows, "row"), _columns.numbers(cols, "col")])
    starts = _columns.array_of(offsets, "offsets")
    if starts.dtype.kind not in "iu":
        raise TypeError(f"offsets must be integers, not {starts.dtype}")
    if not len(n) == len(queen_row) == len(queen_col) == len(starts) - 1:
        raise ValueError(
            "n, queen_row and queen_col need one length, and offsets one more, but they have"
            f" {len(n)}, {len(queen_row)}, {len(queen_col)} and {len(starts)}"
        )
    if len(rows) != len(cols):
        raise ValueError(f"rows and cols need one length, but have {len(rows)} and {len(cols)}")
    cases, failure = len(n), None
    if pairs.failure and starts[-1] > pairs.node[2]:
        cases = int(np.argmax(starts[1:] > pairs.node[2]))
        failure = CaseError(f"case {cases}: {str(pairs.failure).partition(': ')[2]}", cases)
    lists = ("+L", "obstacles", cases, (np.ascontiguousarray(starts, np.int64),), (pairs.node,))
    return Table(*_columns.struct([*per_case, Column(lists, failure)]))
