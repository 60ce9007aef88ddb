"""Reads Parquet files, with pyarrow."""
import contextlib
import os
from collections.abc import Iterator
from typing import Any

from ._errors import FormatError
from ._tables import used_columns


@contextlib.contextmanager
def damage_as_format_error() -> Iterator[None]:
    """pyarrow reports damage as one of these two. A failure of the system has an errno."""
    import pyarrow as pa

    try:
        yield
    except (pa.ArrowInvalid, OSError) as failure:
        if getattr(failure, "errno", None):
            raise
        raise FormatError(f"not a Parquet file, or a damaged one: {str(failure).strip()}") from None


def open_file(path: str | bytes, checksums: bool = True, int96_unit: str = "ns") -> Any:
    try:
        import pyarrow.parquet as pq
    except ImportError as missing:
        raise ImportError("Parquet files need pyarrow: pip install pyarrow") from missing
    with damage_as_format_error():
        return pq.ParquetFile(
            os.fsdecode(path),
            page_checksum_verification=checksums,
            coerce_int96_timestamp_unit=int96_unit,
        )


def read_group(file: Any, group: int, columns: list[str] | None = None) -> Any:
    with damage_as_format_error():
        return file.read_row_group(group, columns)


def read_cases(path: bytes, wanted: int = 0, checksums: bool = True) -> Any:
    """A stream of only the columns that counting needs, read a row group at a time."""
    file = open_file(path, checksums)
    import pyarrow as pa

    whole = file.schema_arrow
    schema = pa.schema([whole.field(place) for place in used_columns(whole.names, wanted)])

    def batches() -> Iterator[Any]:
        with file:
            for group in range(file.num_row_groups):
                yield from read_group(file, group, schema.names).select(schema.names).to_batches()

    return pa.RecordBatchReader.from_batches(schema, batches())
