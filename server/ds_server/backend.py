"""Gets the index ready behind the handshake, and makes tool calls wait for it."""

import logging
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import anyio

from ds_catalog.catalog import Catalog, Snapshot, open_catalog
from ds_catalog.search.results import search
from ds_indexer.config import Config
from ds_indexer.errors import DsError

T = TypeVar("T")
ReportProgress = Callable[[float, float | None, str | None], Awaitable[None]]

PATIENCE_SECONDS = 50.0
"""How long a call waits for a first index. Many clients give up on a call after 60."""
_REPORT_SECONDS = 0.25

logger = logging.getLogger(__name__)


class Backend:
    def __init__(self, config: Config, patience: float = PATIENCE_SECONDS) -> None:
        self._config = config
        self._patience = patience
        self._catalog: Catalog | None = None
        self._failure = ""
        self._stage = "Starting"
        self._done = threading.Event()
        self._done.set()

    def start(self) -> None:
        """Also tries again after a failure, whose cause the user may have fixed since."""
        if self._catalog is None and self._done.is_set():
            self._done.clear()
            threading.Thread(target=self._prepare, daemon=True).start()

    async def read(self, question: Callable[[Snapshot], T], report: ReportProgress) -> T:
        self.start()
        waited = 0.0
        while not self._done.is_set() and not await anyio.to_thread.run_sync(self._done.wait, _REPORT_SECONDS):
            waited += _REPORT_SECONDS
            if waited >= self._patience:
                raise DsError(f"the index is still being built ({self._stage}); call again in a moment")
            await report(waited, None, self._stage)
        if self._catalog is None:
            raise DsError(self._failure)
        return await anyio.to_thread.run_sync(self._catalog.read, question)

    def _prepare(self) -> None:
        try:
            catalog = open_catalog(self._config, self._on_progress)
            # Loads the model and the index now, while the agent is still reading its task.
            with suppress(DsError):  # The call that meets the same fault reports it.
                catalog.read(lambda index: search(index, index.projects, "button", None, 1))
            self._catalog = catalog
        except DsError as error:
            logger.error("%s", error)
            self._failure = str(error)
        except Exception:
            logger.exception("Indexing failed")
            self._failure = "indexing failed unexpectedly; the server's log has the details"
        finally:
            self._done.set()

    def _on_progress(self, stage: str, done: int, total: int) -> None:
        if not self._stage.startswith(stage):
            logger.info("%s", stage)
        self._stage = f"{stage}: {done} of {total}" if total else stage
