"""Copies a Parquet file with the counts added, a row group at a time."""
import contextlib
import json
import os
import secrets
import stat
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

from . import _parquet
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


def make_way(table: Any, added: list[str]) -> Any:
    """Renames the columns whose names are taken, in pandas' description of them too."""
    taken = {name.lower() for name in (*table.column_names, *added)}
    renamed = {}
    for name in table.column_names:
        if name.lower() in added:
            renamed[name] = name
            while renamed[name].lower() in taken:
                renamed[name] = f"input_{renamed[name]}"
            taken.add(renamed[name].lower())
    if not renamed:
        return table
    metadata = dict(table.schema.metadata or {})
    if pandas := table.schema.pandas_metadata:
        for column in pandas["columns"]:
            if (name := column.get("field_name")) in renamed:
                column["name"] = column["field_name"] = renamed[name]
        pandas["index_columns"] = [
            renamed.get(index, index) if isinstance(index, str) else index
            for index in pandas["index_columns"]
        ]
        metadata[b"pandas"] = json.dumps(pandas).encode()
    table = table.rename_columns([renamed.get(name, name) for name in table.column_names])
    return table.replace_schema_metadata(metadata)


def take_rows(table: Any, indices: Any) -> Any:
    """pyarrow cannot take from views of strings, which are what Polars hands over."""
    import pyarrow as pa

    plain = {"string_view": pa.large_string(), "binary_view": pa.large_binary()}
    fields = [field.with_type(plain.get(str(field.type), field.type)) for field in table.schema]
    return table.cast(pa.schema(fields)).take(indices).cast(table.schema)


def with_counts(table: Any, rays: bool, options: Options) -> Any:
    """A table of positions gets a row for each man."""
    import pyarrow as pa

    used = used_columns(table.column_names, 0)
    cases = table.select(list(used))
    piece, origin, threads, kernel, men, ignore_stray, _ = options
    if len(used) == 1:
        added = positions(
            cases, men, rays=rays, piece=piece, threads=threads or None, kernel=kernel
        )
        table = take_rows(table, added.pop("position"))
    else:
        counts = count(
            cases, rays, piece, origin, threads or None, kernel, ignore_stray=ignore_stray
        )
        added = named_columns(counts, piece)
    table = make_way(table, list(added))
    for name, column in added.items():
        table = table.append_column(name, pa.array(column))
    return table


def row_groups(file: Any) -> Generator[Any, None, None]:
    """Reads each group while the one before it is counted and written."""
    with ThreadPoolExecutor(1) as reader:
        coming = None
        for group in range(file.num_row_groups):
            ready = coming.result() if coming else file.read_row_group(group)
            if group + 1 < file.num_row_groups:
                coming = reader.submit(file.read_row_group, group + 1)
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
    file = _parquet.open_file(source)
    import pyarrow.parquet as pq

    schema = with_counts(file.schema_arrow.empty_table(), rays, options).schema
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
                counted = with_counts(table, rays, options)
            except CaseError as bad:
                index = done + (bad.index or 0)
                raise CaseError(f"row {index}: {str(bad).partition(': ')[2]}", index) from None
            writer.write_table(counted, row_group_size=max(len(counted), 1))
            done += len(table)
        report(done, file.metadata.num_rows)
