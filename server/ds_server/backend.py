"""Gets the index ready behind the handshake, and makes tool calls wait for it."""

import logging
import threading
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace

import anyio

from ds_catalog.catalog import Catalog, Snapshot, open_catalog
from ds_catalog.search.results import search
from ds_indexer.config import Config
from ds_indexer.currency import unindexed
from ds_indexer.errors import DsError
from ds_indexer.store import open_store
from ds_server.live_config import LiveConfig
from ds_server.reindexing import Reindexer, failure_of
from ds_server.usage.recorder import Recorder

ReportProgress = Callable[[float, float | None, str | None], Awaitable[None]]

PATIENCE_SECONDS = 50.0
"""How long a call waits for a first index. Many clients give up on a call after 60."""
_REPORT_SECONDS = 0.25

logger = logging.getLogger(__name__)


class Backend:
    def __init__(self, config: Config, *, watch: bool = False, patience: float = PATIENCE_SECONDS) -> None:
        self.config = LiveConfig(config)
        self.reindexer = Reindexer(self.config)
        self.recorder = Recorder(self.config)
        self._watch = watch
        self._patience = patience
        self._catalog: Catalog | None = None
        self._prepared_for: Config | None = None
        self._failure = ""
        self._stage = "Starting"
        self._stopped = threading.Event()
        self._done = threading.Event()
        self._done.set()

    def start(self) -> None:
        self.catalog()
        self.recorder.start()
        if self._watch:
            threading.Thread(target=self._keep_fresh, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self.recorder.stop()

    def catalog(self) -> Catalog | None:
        """None while it is being prepared. That also starts anew after a failure, whose cause may be gone."""
        config, catalog = self.config(), self._catalog
        # A stand-in gives way once another run has made the index that the config asks for.
        is_prepared = self._prepared_for is config and self._done.is_set()
        if catalog and is_prepared and (catalog.config is config or self._lacks_index(config)):
            return catalog
        if self._done.is_set():
            self._done.clear()
            threading.Thread(target=self._prepare, args=(config,), daemon=True).start()
        return None

    async def read[T](
        self,
        question: Callable[[Snapshot], T],
        report: ReportProgress,
        scope: Collection[str] | None,
        *,
        is_quick: bool = False,
    ) -> T:
        """Stages and failures of indexing name projects, so a caller with a scope is not told them."""
        waited = 0.0
        while (catalog := self.catalog()) is None:
            while not await anyio.to_thread.run_sync(self._done.wait, _REPORT_SECONDS):
                waited += _REPORT_SECONDS
                stage = self._stage if scope is None else "Indexing"
                if waited >= self._patience:
                    raise DsError(f"the index is still being built ({stage}); call again in a moment")
                await report(waited, None, stage)
            if self._catalog is None:
                raise DsError(self._failure if scope is None else "there is no index; the server's log says why")
        if is_quick and not catalog.config.settings.store.url:
            return catalog.read(question, scope)  # Handing it to a thread would add a tenth to its time.
        return await anyio.to_thread.run_sync(catalog.read, question, scope, abandon_on_cancel=True)

    def _prepare(self, config: Config) -> None:
        try:
            catalog = open_catalog(config, self._on_progress)
            # Loads the model and the index now, while the agent is still reading its task.
            with suppress(DsError):  # The call that meets the same fault reports it.
                catalog.read(lambda index: search(index, index.projects, "button", None, 1))
            self._catalog = catalog
        except Exception as error:  # noqa: BLE001
            self._failure = failure_of(error)
            logger.error("%s", self._failure)
        finally:
            if self._catalog and self._catalog.config is not config:
                self._catalog = _stand_in(config, self._catalog)
            self._prepared_for = config
            self._done.set()

    def _lacks_index(self, config: Config) -> bool:
        try:
            return bool(unindexed(config, open_store(config)))
        except DsError:
            return True

    def _keep_fresh(self) -> None:
        self._done.wait()
        self.reindexer.watch(self._stopped)

    def _on_progress(self, stage: str, done: int, total: int) -> None:
        if not self._stage.startswith(stage):
            logger.info("%s", stage)
        self._stage = f"{stage}: {done} of {total}" if total else stage


def _stand_in(config: Config, last_good: Catalog) -> Catalog:
    """When an edited config cannot be indexed: the index that there is, for the projects that are still listed."""
    was = last_good.config.settings
    settings = config.settings.model_copy(update={"embedding": was.embedding, "store": was.store})
    return Catalog(replace(config, settings=settings))
