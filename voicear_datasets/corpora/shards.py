"""Write one split as Parquet files of a size that the Hub and streaming readers handle well."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

ROW_GROUP_BYTES = 8_000_000
SHARD_BYTES = 500_000_000


class ShardWriter:
    """Gathers small tables into row groups, and row groups into files named `stem-00000.parquet` and so on."""

    def __init__(self, folder: Path, stem: str) -> None:
        self.files: list[str] = []
        self.rows = 0
        self._folder, self._stem = folder, stem
        self._held: list[pa.Table] = []
        self._held_bytes = self._shard_bytes = 0
        self._writer: pq.ParquetWriter | None = None

    def write(self, table: pa.Table) -> None:
        self.rows += len(table)
        self._held.append(table)
        self._held_bytes += table.nbytes
        if self._held_bytes >= ROW_GROUP_BYTES:
            self._flush()
        if self._shard_bytes >= SHARD_BYTES:
            self.close()

    def close(self) -> None:
        """Finish the current file. A later `write` starts the next one."""
        self._flush()
        if self._writer is not None:
            self._writer.close()
        self._writer, self._shard_bytes = None, 0

    def _flush(self) -> None:
        if not self._held:
            return
        if self._writer is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            self.files.append(f"{self._stem}-{len(self.files):05d}.parquet")
            self._writer = pq.ParquetWriter(self._folder / self.files[-1], self._held[0].schema, compression="zstd")
        self._writer.write_table(pa.concat_tables(self._held))
        self._shard_bytes += self._held_bytes
        self._held, self._held_bytes = [], 0
