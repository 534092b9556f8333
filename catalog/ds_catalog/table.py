"""One kind of fact of one project, searchable by meaning and by words."""

from collections.abc import Callable, Sequence
from functools import cached_property

import msgspec
import numpy as np

from ds_indexer.bm25 import Bm25
from ds_indexer.embedding import Vectors
from ds_indexer.manifest import DamagedIndex, Shard
from ds_indexer.store import ShardReader, Store


class Table[T]:
    def __init__(self, store: Store, shard: Shard | None, kind: type[T], terms_of: Callable[[T], list[str]]) -> None:
        self._store = store
        self._shard = shard
        self._kind = kind
        self._terms_of = terms_of

    def __len__(self) -> int:
        return self._shard.count if self._shard else 0

    @cached_property
    def rows(self) -> Sequence[T]:
        try:
            return [*map(msgspec.json.Decoder(self._kind).decode, self._reader.records())] if self._shard else []
        except msgspec.DecodeError as error:
            raise DamagedIndex(error) from None

    @cached_property
    def words(self) -> Bm25:
        return Bm25.of([self._terms_of(row) for row in self.rows])

    def vectors(self) -> Vectors:
        return self._reader.vectors()

    def similarity(self, vector: Vectors, limit: int) -> Vectors:
        """Each row's cosine similarity. Rows beyond the nearest `limit` get a little less than the last of those."""
        if not self._shard:
            return np.zeros(0, dtype=np.float32)
        nearest = self._reader.nearest(vector, limit)
        scores = np.full(len(self), min(nearest.values()) - 0.03, dtype=np.float32)
        scores[list(nearest)] = list(nearest.values())
        return scores

    @cached_property
    def _reader(self) -> ShardReader:
        assert self._shard
        return self._store.open(self._shard)
