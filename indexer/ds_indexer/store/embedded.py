"""The store in a folder.

Each shard is a database of its own. An embedded client does not see another process's later writes, and Chroma leaves
a deleted collection's files behind; with nothing ever updated, neither matters.
"""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import TYPE_CHECKING, cast

from ds_indexer.errors import DsError
from ds_indexer.manifest import DamagedIndex, Shard
from ds_indexer.state import Progress, remove_others, replace_file
from ds_indexer.store.base import ShardReader, Store, chroma_settings

if TYPE_CHECKING:
    import chromadb
    from chromadb.api.client import Client

_COLLECTION = "rows"
_CLIENTS = RLock()
"""Chroma's table of open databases is not safe between threads."""


class EmbeddedStore(Store):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, document: str) -> bytes | None:
        try:
            return (self._folder / document).read_bytes()
        except FileNotFoundError:
            return None

    def replace(self, document: str, data: bytes) -> None:
        replace_file(self._folder / document, data)

    def lock(self, name: str, progress: Progress) -> AbstractContextManager[None]:
        return nullcontext()

    def open(self, shard: Shard) -> ShardReader:
        folder = self._folder / "chroma" / shard.name
        # Chroma would create a missing database.
        if not (folder / "chroma.sqlite3").is_file():
            raise DamagedIndex(f"shard {shard.name} is missing")
        # Chroma keeps a database that failed to open half started, and the next try trips over it.
        with _reporting_damage(AttributeError), ExitStack() as opened:
            client = chroma_client(opened.enter_context(_writable(folder)))
            opened.callback(_close, client)
            collection = client.get_collection(_COLLECTION, embedding_function=None)
            return ShardReader(collection, shard.count, _reporting_damage, opened.pop_all().close)

    def keep_only(self, shards: Collection[str]) -> None:
        remove_others(self._folder / "chroma", shards)

    @contextmanager
    def _creating(self, name: str, schema: chromadb.Schema) -> Iterator[chromadb.Collection]:
        from chromadb.errors import ChromaError

        try:
            with chroma_client(self._folder / "chroma" / name) as client:
                yield client.create_collection(_COLLECTION, schema=schema, embedding_function=None)
        except ChromaError as error:
            raise OSError(None, str(error)) from error  # A full disk, most likely.


def chroma_client(folder: Path) -> Client:
    import chromadb

    with _CLIENTS:
        return cast("Client", chromadb.PersistentClient(folder, chroma_settings()))


@contextmanager
def _writable(shard: Path) -> Iterator[Path]:
    """Chroma writes to a database as it opens it, so one in a read-only place is read from a copy."""
    if all(os.access(path, os.W_OK) for path in (shard, shard / "chroma.sqlite3")):
        yield shard
        return
    with TemporaryDirectory(prefix="ds-mcp-", ignore_cleanup_errors=True) as copy:
        try:
            for file in filter(Path.is_file, shard.rglob("*")):  # copytree would keep the folders read-only.
                target = copy / file.relative_to(shard)
                target.parent.mkdir(exist_ok=True)
                shutil.copyfile(file, target)
        except OSError as error:
            raise DsError(f"the index is read-only, and cannot be copied to {copy}: {error.strerror}") from error
        yield Path(copy)


def _close(client: Client) -> None:
    with _CLIENTS:
        client.close()


@contextmanager
def _reporting_damage(*also: type[Exception]) -> Iterator[None]:
    from chromadb.errors import ChromaError

    faults: tuple[type[Exception], ...] = (ChromaError, ValueError, *also)
    try:
        yield
    except faults as error:
        raise DamagedIndex(error) from error
