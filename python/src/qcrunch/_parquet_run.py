"""Copies a Parquet file with the counts added, a row group at a time."""
import contextlib
import os
import secrets
import stat
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

from . import _carrying, _parquet
from ._counting import count, named_columns, positions
from ._errors import CaseError
from ._options import Options
from ._tables import used_columns


@contextlib.contextmanager
def whole_or_absent(path: str) -> Iterator[BinaryIO]:
    """A file that replaces `path` only if the block ends well. A pipe is written in place."""
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as file:
            yield file
        return
    if old and not os.access(path, os.W_OK):
        raise PermissionError(f"{path}: cannot write: the file is read-only")
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".qcrunch-{secrets.token_hex(8)}")
    try:
        with open(temporary, "xb") as file:
            if old:
                with contextlib.suppress(PermissionError):  # only root may give a file away
                    os.fchown(file.fileno(), -1, old.st_gid)
                    os.fchown(file.fileno(), old.st_uid, -1)
                os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
            yield file
        os.replace(temporary, target)
    except OSError as failure:
        if failure.filename == temporary:
            failure.filename = path
        raise
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)


def with_counts(table: Any, first_row: int, rays: bool, options: Options) -> Any:
    """A table of positions gets a row for each man, whose `position` is the row it came from."""
    import pyarrow as pa

    used = used_columns(table.column_names, 0)
    cases = table.select(list(used))
    piece, origin, threads, kernel, men, ignore_stray, _ = options
    if len(used) == 1:
        added = positions(
            cases, men, rays=rays, piece=piece, threads=threads or None, kernel=kernel
        )
        table = _carrying.with_stored_index(table, first_row)
        table = _carrying.take_rows(table, added["position"])
        added["position"] = added["position"] + first_row
    else:
        counts = count(
            cases, rays, piece, origin, threads or None, kernel, ignore_stray=ignore_stray
        )
        added = named_columns(counts, piece)
    table = _carrying.make_way(table, list(added))
    for name, column in added.items():
        table = table.append_column(name, pa.array(column))
    return table


def row_groups(file: Any) -> Generator[Any, None, None]:
    """Reads each group while the one before it is counted and written."""
    with ThreadPoolExecutor(1) as reader:
        coming = None
        for group in range(file.num_row_groups):
            ready = coming.result() if coming else _parquet.read_group(file, group)
            if group + 1 < file.num_row_groups:
                coming = reader.submit(_parquet.read_group, file, group + 1)
            yield ready


def compression_of(file: Any) -> str:
    if file.num_row_groups == 0:
        return "snappy"
    name = str(file.metadata.row_group(0).column(0).compression)
    return "none" if name == "UNCOMPRESSED" else name


def run(
    source: str, target: str, rays: bool, options: Options, report: Callable[[int, int], None]
) -> None:
    """`report` is given the rows done and the rows in all."""
    file = _carrying.open_losslessly(source)
    import pyarrow.parquet as pq

    empty = _carrying.with_file_metadata(file.schema_arrow.empty_table(), file)
    schema = with_counts(empty, 0, rays, options).schema
    done = 0
    with (
        file,
        whole_or_absent(target) as output,
        pq.ParquetWriter(output, schema, compression=compression_of(file)) as writer,
        contextlib.closing(row_groups(file)) as tables,
    ):
        for table in tables:
            report(done, file.metadata.num_rows)
            try:
                counted = with_counts(table, done, rays, options)
            except CaseError as bad:
                index = done + (bad.index or 0)
                raise CaseError(f"row {index}: {str(bad).partition(': ')[2]}", index) from None
            writer.write_table(counted, row_group_size=max(len(counted), 1))
            done += len(table)
        report(done, file.metadata.num_rows)
