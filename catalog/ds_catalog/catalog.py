"""The way in: every question is answered from one whole generation of the index."""

from collections.abc import Callable, Collection

from ds_catalog.snapshot import Generation, Snapshot
from ds_indexer.config import Config
from ds_indexer.currency import MANIFEST, unindexed
from ds_indexer.errors import DsError, StoreUnavailable
from ds_indexer.manifest import decode_manifest
from ds_indexer.state import Progress
from ds_indexer.store import open_store

__all__ = ["Catalog", "Snapshot", "open_catalog"]


class Catalog:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = open_store(config)
        self._current: tuple[bytes, Generation] | None = None

    def read[T](self, question: Callable[[Snapshot], T], scope: Collection[str] | None = None) -> T:
        """`scope` holds the ids or keys of the only projects that the caller may know of.

        A writer removes a generation only after publishing the next, so an answer stands if the manifest does.
        """
        data = self.store.read(MANIFEST)
        while data is not None:
            try:
                answer = question(Snapshot(self._generation(data), scope))
            except StoreUnavailable:
                raise
            except DsError:
                if data == (data := self.store.read(MANIFEST)):
                    raise
            else:
                if data == (data := self.store.read(MANIFEST)):
                    return answer
        raise DsError("there is no index; run `ds-mcp index`")

    def _generation(self, data: bytes) -> Generation:
        current = self._current
        if current is None or current[0] != data:
            self._current = current = (data, Generation(self.config, self.store, decode_manifest(data)))
        return current[1]


def open_catalog(config: Config, progress: Progress) -> Catalog:
    """First indexes the projects that an embedded index lacks, which never calls an LLM.

    An index on a server is everyone's, so only `ds-mcp index` and the webhook write it.
    """
    catalog = Catalog(config)
    if not config.settings.store.url and unindexed(config, catalog.store):
        from ds_indexer.pipeline import build_index  # most launches find an index

        reports = build_index(config, progress, only=lambda: unindexed(config, catalog.store))
        if unindexed(config, catalog.store):
            raise DsError("\n".join(f"{report.project}: {report.failure}" for report in reports if report.failure))
    return catalog
