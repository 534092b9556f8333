"""Indexing runs behind a server: one at a time, with the requests that pile up meanwhile joined into the next."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime

from ds_indexer.config import Config
from ds_indexer.errors import DsError
from ds_indexer.freshness import changed_projects

_POLL_SECONDS = 1.0
_POLL_SHARE = 0.01
"""Looking for changes takes at most this share of one core, however large the library."""
_RETRY_SECONDS = 30.0

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class LastRun:
    finished_at: str
    failure: str


def failure_of(error: Exception) -> str:
    """What callers are told of a run that failed in the background."""
    if isinstance(error, DsError):
        return str(error)
    logger.error("Indexing failed", exc_info=error)
    return "indexing failed unexpectedly; the server's log has the details"


class Reindexer:
    def __init__(self, config: Callable[[], Config]) -> None:
        self._config = config
        self._lock = threading.Lock()
        self._working = False
        self.queued: set[str] = set()
        self.running: set[str] = set()
        self.last: dict[str, LastRun] = {}

    def request(self, keys: Collection[str]) -> None:
        """Returns at once."""
        with self._lock:
            self.queued |= set(keys)
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()

    def watch(self, stop: threading.Event) -> None:
        """Keeps local projects fresh. Polling needs no watches on node_modules, and works on mounted folders."""
        pause = 0.0
        while not stop.wait(max(pause, _POLL_SECONDS)):
            started = time.thread_time()
            config = self._config()
            changed = changed_projects(config)
            pause = (time.thread_time() - started) / _POLL_SHARE
            # Asked again under the lock: of several servers on one index, only the first has work to do.
            if changed and not self._run(config, changed, lambda: changed_projects(self._config())):
                pause = _RETRY_SECONDS

    def _work(self) -> None:
        while True:
            with self._lock:
                self.running, self.queued = self.queued, set()
                if not self.running:
                    self._working = False
                    return
            self._run(self._config(), self.running, lambda: self.running)

    def _run(self, config: Config, keys: Collection[str], only: Callable[[], Collection[str]]) -> bool:
        """False if the run as a whole failed. The last good index goes on serving either way."""
        from ds_indexer.pipeline import build_index

        completed = False
        try:
            failures = {report.project: report.failure for report in build_index(config, only=only)}
            completed = True
        except Exception as error:  # noqa: BLE001
            failures = dict.fromkeys(keys, failure_of(error))
        for key, failure in failures.items():
            self.last[key] = LastRun(datetime.now(UTC).isoformat(timespec="seconds"), failure)
            logger.info("%s: %s", key, failure or "indexed")
        return completed
