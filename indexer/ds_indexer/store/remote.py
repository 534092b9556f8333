"""The store on a Chroma server, shared by any number of indexers and replicas."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, cast

import chromadb
import httpx
from chromadb.api import ClientAPI
from chromadb.errors import NotFoundError

from ds_indexer.config import StoreConfig
from ds_indexer.errors import DsError, StoreUnavailable
from ds_indexer.manifest import DamagedIndex, Shard
from ds_indexer.secrets import scrubbed, with_variables
from ds_indexer.state import Progress
from ds_indexer.store.base import ShardReader, Store, chroma_settings
from ds_indexer.store.lease import Lease

_TIMEOUT = httpx.Timeout(30, connect=5)


class RemoteStore(Store):
    def __init__(self, settings: StoreConfig) -> None:
        self._settings = settings
        self._url = with_variables(settings.url or "", "store.url").rstrip("/")
        self._headers = {
            name: with_variables(value, f"store.headers.{name}") for name, value in settings.headers.items()
        }
        self._documents: chromadb.Collection | None = None
        self._lease: Lease | None = None

    def read(self, document: str) -> bytes | None:
        with self._reporting():
            # The collection in hand may have been replaced, as when the server comes back with a restored volume.
            for known in (self._documents, None):
                with suppress(NotFoundError):
                    self._documents = known or self._client.get_collection(self._name("documents"), None)
                    rows = self._documents.get(document, include=["metadatas"])["metadatas"]
                    return str(rows[0]["content"]).encode() if rows else None
        return None

    def replace(self, document: str, data: bytes) -> None:
        with self._reporting():
            self._check_lease()
            documents = self._client.get_or_create_collection(self._name("documents"), embedding_function=None)
            documents.upsert(document, embeddings=[0.0], metadatas={"content": data.decode()})

    @contextmanager
    def lock(self, name: str, progress: Progress) -> Iterator[None]:
        with self._reporting():
            self._create_database()
            self._lease = lease = Lease(self._client, self._name(f"lock-{name}"), progress)
        try:
            yield
        finally:
            self._lease = None
            with suppress(DsError), self._reporting():  # A lease that cannot be given back runs out.
                lease.release()

    def open(self, shard: Shard) -> ShardReader:
        with self._reporting():
            collection = self._client.get_collection(self._name(shard.name), embedding_function=None)
        return ShardReader(collection, shard.count, self._reporting)

    def keep_only(self, shards: Collection[str]) -> None:
        ours = re.compile(re.escape(self._name("")) + "([0-9a-f]{32})")
        with self._reporting():
            self._check_lease()
            for collection in self._client.list_collections():
                if (shard := ours.fullmatch(collection.name)) and shard[1] not in shards:
                    self._client.delete_collection(collection.name)

    @contextmanager
    def _creating(self, name: str, schema: chromadb.Schema) -> Iterator[chromadb.Collection]:
        with self._reporting():
            yield self._client.create_collection(self._name(name), schema=schema, embedding_function=None)

    def _name(self, suffix: str) -> str:
        return f"ds-mcp.{self._settings.name}.{suffix}"

    def _check_lease(self) -> None:
        if self._lease is None or not self._lease.is_held():
            raise DsError("another run took over the store's lock while this one was stalled; run it again")

    @cached_property
    def _client(self) -> ClientAPI:
        # Chroma's client waits for ever, even while it is being made, and has no setting for that.
        self._request("GET", "heartbeat").raise_for_status()
        tenant, database = self._settings.tenant, self._settings.database
        client: Any = chromadb.HttpClient(
            self._url, headers=dict(self._headers), settings=chroma_settings(), tenant=tenant, database=database
        )
        client._server._session.timeout = _TIMEOUT
        return cast(ClientAPI, client)

    def _create_database(self) -> None:
        """Where that is not allowed, connecting then says what is missing."""
        tenant, database = self._settings.tenant, self._settings.database
        if self._request("GET", f"tenants/{tenant}/databases/{database}").status_code == httpx.codes.NOT_FOUND:
            self._request("POST", "tenants", {"name": tenant})
            self._request("POST", f"tenants/{tenant}/databases", {"name": database})

    def _request(self, method: str, path: str, body: dict[str, str] | None = None) -> httpx.Response:
        return httpx.request(method, f"{self._url}/api/v2/{path}", json=body, headers=self._headers, timeout=_TIMEOUT)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except DsError:
            raise
        except NotFoundError as error:
            raise DamagedIndex(error) from error
        except Exception as error:  # Chroma's client raises a bare Exception for any reply that it does not know.
            cause = " ".join(str(error).split())[:200] or type(error).__name__
            raise StoreUnavailable(scrubbed(f"the store at {self._url} is unavailable: {cause}", self._url)) from error
