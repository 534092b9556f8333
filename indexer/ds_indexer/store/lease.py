"""A lock on a Chroma server. Creating a collection succeeds for one caller only, so a collection is the lock."""

import time
import uuid
from contextlib import suppress
from threading import Event, Thread

import chromadb
from chromadb.api import ClientAPI
from chromadb.errors import ChromaError, NotFoundError

from ds_indexer.state import WAITING, Progress

LEASE_SECONDS = 20.0
"""A lock that shows no sign of life for this long is a killed run's."""
_BEATS_PER_LEASE = 10


class Lease:
    def __init__(self, client: ClientAPI, name: str, progress: Progress) -> None:
        self._client = client
        self._name = name
        self._released = Event()
        self._collection = self._acquire(progress)
        Thread(target=self._beat, daemon=True).start()

    def is_held(self) -> bool:
        holder = self._holder()
        return holder is not None and holder.id == self._collection.id

    def release(self) -> None:
        self._released.set()
        self._remove(self._collection)

    def _acquire(self, progress: Progress) -> chromadb.Collection:
        # Signs of life are compared and not dated, so the machines' clocks need not agree.
        sign, since = None, 0.0
        while True:
            holder = self._holder()
            if holder is None:
                try:
                    return self._client.create_collection(self._name, embedding_function=None)
                except ChromaError as error:
                    if "already exists" not in str(error):
                        raise
            elif (holder.id, holder.metadata) != sign:
                sign, since = (holder.id, holder.metadata), time.monotonic()
            elif time.monotonic() - since > LEASE_SECONDS:
                self._remove(holder)
            progress(WAITING, 0, 0)
            time.sleep(LEASE_SECONDS / 100)

    def _holder(self) -> chromadb.Collection | None:
        try:
            return self._client.get_collection(self._name, embedding_function=None)
        except NotFoundError:
            return None

    def _remove(self, lock: chromadb.Collection) -> None:
        """Renaming goes by id, where deleting goes by name and could hit a successor's lock."""
        retired = f"{self._name}-{uuid.uuid4().hex[:8]}"
        with suppress(NotFoundError):
            lock.modify(name=retired)
            self._client.delete_collection(retired)

    def _beat(self) -> None:
        while not self._released.wait(LEASE_SECONDS / _BEATS_PER_LEASE):
            with suppress(Exception):  # A missed beat does no harm, and the run itself reports a store that is down.
                self._collection.modify(metadata={"beat": uuid.uuid4().hex})
