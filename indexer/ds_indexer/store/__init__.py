"""Where an index lives: in embedded ChromaDB beside the config, or on a Chroma server."""

from ds_indexer.config import Config
from ds_indexer.store.base import Row, ShardReader, Store, digest_of

__all__ = ["Row", "ShardReader", "Store", "digest_of", "open_store"]


def open_store(config: Config) -> Store:
    """Connects to nothing yet. Chroma takes over half a second to import, so that too waits for the first use."""
    if config.settings.store.url:
        from ds_indexer.store.remote import RemoteStore

        return RemoteStore(config.settings.store)
    from ds_indexer.store.embedded import EmbeddedStore

    return EmbeddedStore(config.state)
