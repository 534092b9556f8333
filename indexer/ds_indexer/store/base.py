"""What every store does: shards, which are Chroma collections written once, and a few small documents."""

import hashlib
import uuid
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from ds_indexer.manifest import DamagedIndex, Shard
from ds_indexer.state import Progress

if TYPE_CHECKING:
    import chromadb

    from ds_indexer.embedding import Vectors

BATCH_ROWS = 2500
"""Under Chroma's limit of 5,461 rows in a batch."""
_BATCH_CHARACTERS = 6_000_000
"""With the vectors, under a Chroma server's limit of 40 MB in a request."""


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    """What is embedded; Chroma's document."""
    record: str
    """The fact itself, as JSON."""
    labels: Mapping[str, str] = field(default_factory=dict)


def digest_of(rows: Sequence[Row]) -> str:
    digest = hashlib.sha256()
    for row in rows:
        digest.update(f"{row.text}\0{row.record}\0".encode())
    return digest.hexdigest()


class ShardReader:
    """Rows are numbered from 0 in the order they were written."""

    def __init__(
        self,
        collection: chromadb.Collection,
        count: int,
        reporting: Callable[[], AbstractContextManager[None]],
        close: Callable[[], None] = lambda: None,
    ) -> None:
        self._collection = collection
        self._count = count
        self._reporting = reporting
        # A server drops a reader when its last call on the old generation ends.
        self.close = weakref.finalize(self, close)

    def records(self) -> list[str]:
        return [metadata["record"] for metadata in self._column("metadatas")]

    def texts(self) -> list[str]:
        return self._column("documents")

    def vectors(self) -> Vectors:
        import numpy as np  # not needed to take the lock, which comes before the parsers start

        return np.array(self._column("embeddings"), dtype=np.float32)

    def nearest(self, vector: Vectors, limit: int) -> dict[int, float]:
        """Row numbers with their cosine similarity, nearest first."""
        with self._reporting():
            found = self._collection.query(vector, n_results=min(limit, self._count), include=["distances"])
        if not found["distances"] or not found["ids"][0]:
            raise DamagedIndex("a shard has lost its vectors")
        return {int(row): 1 - distance for row, distance in zip(found["ids"][0], found["distances"][0], strict=True)}

    def _column(self, name: Any) -> list[Any]:
        cells: dict[int, Any] = {}
        with self._reporting():
            for offset in range(0, self._count, BATCH_ROWS):
                page = cast(dict[str, Any], self._collection.get(include=[name], limit=BATCH_ROWS, offset=offset))
                cells.update(zip(map(int, page["ids"]), page[name], strict=False))
        if len(cells) != self._count:
            raise DamagedIndex(f"a shard has {len(cells)} of its {self._count} rows")
        return [cells[row] for row in range(self._count)]


class Store(ABC):
    @abstractmethod
    def read(self, document: str) -> bytes | None: ...

    @abstractmethod
    def replace(self, document: str, data: bytes) -> None:
        """A reader finds all of the old content or all of the new."""

    @abstractmethod
    def lock(self, name: str, progress: Progress) -> AbstractContextManager[None]:
        """Keeps out writers on other machines. Those on this one are kept out by `state.writing`."""

    @abstractmethod
    def open(self, shard: Shard) -> ShardReader: ...

    @abstractmethod
    def keep_only(self, shards: Collection[str]) -> None: ...

    @abstractmethod
    def _creating(self, name: str, schema: chromadb.Schema) -> AbstractContextManager[chromadb.Collection]: ...

    def verify(self, shard: Shard, probe: Vectors) -> None:
        """Raises DamagedIndex unless it holds what was written, and can be searched."""
        with closing(self.open(shard)) as reader:
            if digest_of([*map(Row, reader.texts(), reader.records(), strict=True)]) != shard.digest:
                raise DamagedIndex("a shard's rows are not those that were written")
            reader.nearest(probe, 1)

    def write(self, rows: Sequence[Row], vectors: Vectors) -> Shard:
        shard = Shard(uuid.uuid4().hex, digest_of(rows), len(rows))
        with self._creating(shard.name, _schema()) as collection:
            for batch in _batches(rows):
                collection.add(
                    ids=[str(number) for number in batch],
                    embeddings=vectors[batch.start : batch.stop],
                    documents=[rows[number].text for number in batch],
                    metadatas=[{**rows[number].labels, "record": rows[number].record} for number in batch],
                )
        return shard


def chroma_settings() -> chromadb.config.Settings:
    from chromadb.config import Settings

    # Chroma reads its settings from the environment and from ./.env, which belong to the user's own application.
    return Settings.model_construct(anonymized_telemetry=False)


def _batches(rows: Sequence[Row]) -> Iterator[range]:
    start = size = 0
    for number, row in enumerate(rows):
        if number - start == BATCH_ROWS or size > _BATCH_CHARACTERS:
            yield range(start, number)
            start, size = number, 0
        size += len(row.record)
    yield range(start, len(rows))


def _schema() -> chromadb.Schema:
    import chromadb

    # With sync_threshold at its least the writer saves the graph, so no reader has to rebuild it.
    graph = chromadb.HnswIndexConfig(sync_threshold=2, ef_construction=64, ef_search=200)
    return chromadb.Schema().create_index(chromadb.VectorIndexConfig(space="ip", hnsw=graph, embedding_function=None))
