"""Shards in embedded ChromaDB.

Each shard is a database of its own, written once. An embedded client does not see another process's later writes, and
Chroma leaves a deleted collection's files behind; with nothing ever updated, neither matters.
"""

import hashlib
import uuid
import weakref
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ds_indexer.embedding import Vectors
from ds_indexer.manifest import DamagedIndex, Shard
from ds_indexer.state import remove_others

# Chroma takes over half a second to import, so it is imported when a shard is first touched.
if TYPE_CHECKING:
    from chromadb import Schema
    from chromadb.api.client import Client

_COLLECTION = "rows"
BATCH_ROWS = 5000
"""Under Chroma's limit of 5,461 rows in a batch."""
_CLIENTS = RLock()
"""Chroma's table of open databases is not safe between threads."""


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

    def __init__(self, folder: Path, count: int) -> None:
        # Chroma would create a missing database.
        if not (folder / "chroma.sqlite3").is_file():
            raise DamagedIndex(f"{folder} is missing")
        self._count = count
        # Chroma keeps a database that failed to open half started, and the next try trips over it.
        with _reporting_damage(AttributeError):
            client = chroma_client(folder)
            # A server drops a reader when its last call on the old generation ends.
            self.close = weakref.finalize(self, _close, client)
            self._collection = client.get_collection(_COLLECTION, embedding_function=None)

    def records(self) -> list[str]:
        return [metadata["record"] for metadata in self._column("metadatas")]

    def texts(self) -> list[str]:
        return self._column("documents")

    def vectors(self) -> Vectors:
        return np.array(self._column("embeddings"), dtype=np.float32)

    def nearest(self, vector: Vectors, limit: int) -> dict[int, float]:
        """Row numbers with their cosine similarity, nearest first."""
        with _reporting_damage():
            found = self._collection.query(vector, n_results=min(limit, self._count), include=["distances"])
        if not found["distances"] or not found["ids"][0]:
            raise DamagedIndex("a shard has lost its vectors")
        return {int(row): 1 - distance for row, distance in zip(found["ids"][0], found["distances"][0], strict=True)}

    def _column(self, name: Any) -> list[Any]:
        cells: dict[int, Any] = {}
        with _reporting_damage():
            for offset in range(0, self._count, BATCH_ROWS):
                page = cast(dict[str, Any], self._collection.get(include=[name], limit=BATCH_ROWS, offset=offset))
                cells.update(zip(map(int, page["ids"]), page[name], strict=False))
        if len(cells) != self._count:
            raise DamagedIndex(f"a shard has {len(cells)} of its {self._count} rows")
        return [cells[row] for row in range(self._count)]


class Store:
    def __init__(self, state: Path) -> None:
        self._folder = state / "chroma"

    def write(self, rows: Sequence[Row], vectors: Vectors) -> Shard:
        shard = Shard(uuid.uuid4().hex, digest_of(rows), len(rows))
        with chroma_client(self._folder / shard.name) as client:
            collection = client.create_collection(_COLLECTION, schema=_schema(), embedding_function=None)
            for start in range(0, len(rows), BATCH_ROWS):
                page = rows[start : start + BATCH_ROWS]
                collection.add(
                    ids=[str(start + offset) for offset in range(len(page))],
                    embeddings=vectors[start : start + BATCH_ROWS],
                    documents=[row.text for row in page],
                    metadatas=[{**row.labels, "record": row.record} for row in page],
                )
        return shard

    def open(self, shard: Shard) -> ShardReader:
        return ShardReader(self._folder / shard.name, shard.count)

    def keep_only(self, names: Collection[str]) -> None:
        remove_others(self._folder, names)


def chroma_client(folder: Path) -> "Client":
    import chromadb
    from chromadb.config import Settings

    # Chroma reads its settings from the environment and from ./.env, which belong to the user's own application.
    settings = Settings.model_construct(anonymized_telemetry=False)
    with _CLIENTS:
        return cast("Client", chromadb.PersistentClient(folder, settings))


def _close(client: "Client") -> None:
    with _CLIENTS:
        client.close()


def _schema() -> "Schema":
    import chromadb

    # With sync_threshold at its least the writer saves the graph, so no reader has to rebuild it.
    graph = chromadb.HnswIndexConfig(sync_threshold=2, ef_construction=64, ef_search=200)
    return chromadb.Schema().create_index(chromadb.VectorIndexConfig(space="ip", hnsw=graph, embedding_function=None))


@contextmanager
def _reporting_damage(*also: type[Exception]) -> Iterator[None]:
    from chromadb.errors import ChromaError

    faults: tuple[type[Exception], ...] = (ChromaError, ValueError, *also)
    try:
        yield
    except faults as error:
        raise DamagedIndex(error) from error
