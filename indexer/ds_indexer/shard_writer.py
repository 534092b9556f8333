"""Brings one shard up to date, embedding only the texts that its predecessor does not have."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

import numpy as np

from ds_indexer.embedding import Encoder, Vectors
from ds_indexer.manifest import DamagedIndex, Shard
from ds_indexer.state import Progress
from ds_indexer.store import Row, Store, digest_of

_CHUNK = 256


@dataclass(frozen=True, slots=True)
class Written:
    shard: Shard
    embedded: int = 0
    replaced: Sequence[str] | None = None
    """The predecessor's records, or None if the predecessor itself was kept."""


@dataclass(frozen=True, slots=True)
class ShardWriter:
    store: Store
    encoder: Encoder
    progress: Progress

    def update(self, label: str, rows: Sequence[Row], previous: Shard | None) -> Written:
        if previous and self.is_current(previous, rows):
            return Written(previous)
        known, replaced = self._contents(previous)
        new = [text for text in dict.fromkeys(row.text for row in rows) if text not in known]
        for start in range(0, len(new), _CHUNK):
            self.progress(f"Embedding {label}", start, len(new))
            chunk = new[start : start + _CHUNK]
            known.update(zip(chunk, self.encoder.documents(chunk), strict=True))
        return Written(self.store.write(rows, np.array([known[row.text] for row in rows])), len(new), replaced)

    def is_current(self, shard: Shard, rows: Sequence[Row]) -> bool:
        """Whether it was written from these rows and can still be read."""
        if shard.digest != digest_of(rows):
            return False
        try:
            self.store.verify(shard, self.encoder.query(""))
        except DamagedIndex:
            return False
        return True

    def _contents(self, shard: Shard | None) -> tuple[dict[str, Vectors], list[str]]:
        if shard:
            with suppress(DamagedIndex), closing(self.store.open(shard)) as reader:
                return dict(zip(reader.texts(), reader.vectors(), strict=True)), reader.records()
        return {}, []
