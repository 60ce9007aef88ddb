"""One board, many queens."""
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._columns import Shape
from ._counting import Counts
from ._errors import CaseError, FormatError
from ._objects import RULES, places_of
from ._options import thread_count

OBSTACLE = 2**32 - 1


def squares_of(queens: Any) -> tuple[NDArray[np.int32], CaseError | None]:
    """The queens as pairs, up to the first that is not one."""
    if hasattr(queens, "columns") or isinstance(queens, dict):
        # pyarrow's `columns` are the arrays, not their names.
        names = tuple(getattr(queens, "column_names", getattr(queens, "columns", queens)))
        try:
            places = places_of(names)
        except ValueError:
            raise FormatError(f"queens needs the columns row and col, but has {names}") from None
        queens = np.column_stack([queens[names[place]] for place in places])
    # As one list of pairs, an array of integers is copied in one go.
    _, values, complaint = _core.flatten((queens,), Shape.PAIRS, RULES)
    squares = np.frombuffer(values, np.int32, len(values) // 8 * 2).reshape(-1, 2)
    if complaint is None:
        return squares, None
    return squares, CaseError(f"queen {len(squares)}: queens holds {complaint}", len(squares))


def map(
    grid: ArrayLike,
    rays: bool = False,
    piece: str = "queen",
    queens: ArrayLike | None = None,
    *,
    threads: int | None = None,
) -> Counts:
    """Counts from every square of a grid, or from the listed squares.

    >>> map([[0, 1, 0], [0, 0, 0]], queens=[(1, 1), (1, 2)])
    array([3, 4], dtype=uint32)

    Args:
        grid: A two-dimensional array, top row first, in which anything but 0 is an obstacle.
        queens: Pairs of a row and a column, or a frame with the columns row and col. They count
            from 1 at the bottom left, so grid[y, x] is (height - y, x + 1). Queens do not block
            one another.
        rays, piece, threads: As for `count`.

    Returns:
        An array of uint32 in the grid's shape, with `OBSTACLE` on the obstacles, or else with a
        count for each queen. `rays` adds an axis for the count and its reaches.

    Raises:
        CaseError: For a queen that is off the board or on an obstacle.
    """
    board = np.asarray(grid)
    if board.dtype.kind not in "biuf":
        raise TypeError(f"grid must be an array of numbers or booleans, not of {board.dtype}")
    if board.ndim != 2:
        raise ValueError(f"grid must have two dimensions, not {board.ndim}")
    board = np.ascontiguousarray(board if board.itemsize == 1 else board != 0)
    height, width = board.shape
    job = (board, height, width, piece, rays, thread_count(threads))
    depth = (1 + len(_core.steps(piece)),) if rays else ()
    if queens is None:
        results = np.empty((height, width, *depth), np.uint32)
        _core.map_grid(*job, results)
        return results

    squares, failure = squares_of(queens)
    rows, cols = np.ascontiguousarray(squares.T)
    results = np.empty((len(squares), *depth), np.uint32)
    _core.map_queens(*job, results, rows, cols)
    if failure:
        raise failure
    return results
