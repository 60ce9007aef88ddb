"""Reads Parquet files, with pyarrow."""
import os
from collections.abc import Iterator
from typing import Any

from ._tables import used_columns


def open_file(path: str | bytes) -> Any:
    try:
        import pyarrow.parquet as pq
    except ImportError as missing:
        raise ImportError("Parquet files need pyarrow: pip install pyarrow") from missing
    return pq.ParquetFile(os.fsdecode(path))


def read_cases(path: bytes, wanted: int = 0) -> Any:
    """A stream of only the columns that counting needs, read a row group at a time."""
    file = open_file(path)
    import pyarrow as pa

    whole = file.schema_arrow
    schema = pa.schema([whole.field(place) for place in used_columns(whole.names, wanted)])

    def batches() -> Iterator[Any]:
        with file:
            for group in range(file.num_row_groups):
                yield from file.read_row_group(group, schema.names).select(
                    schema.names
                ).to_batches()

    return pa.RecordBatchReader.from_batches(schema, batches())
