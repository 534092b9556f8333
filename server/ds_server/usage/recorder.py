"""Writes calls down in batches, on a thread of its own, so that no call waits for the disk or fails with it."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from ds_indexer.config import Config
from ds_indexer.errors import DsError
from ds_server.usage.calls import Call
from ds_server.usage.database import append_calls

MAX_WAITING = 5000
"""Past this many unwritten calls, the oldest are dropped."""
_GATHER_SECONDS = 0.1
_RETRY_SECONDS = 5.0

logger = logging.getLogger(__name__)


class Recorder:
    def __init__(self, config: Callable[[], Config]) -> None:
        self._config = config
        self._arrived: deque[Call] = deque(maxlen=MAX_WAITING)
        self._unwritten: deque[Call] = deque(maxlen=MAX_WAITING)
        self._writing = threading.Lock()
        self._due = threading.Event()
        self._stopped = threading.Event()
        self._failure = ""

    def start(self) -> None:
        threading.Thread(target=self._keep_writing, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._due.set()
        self.flush()

    def add(self, call: Call) -> None:
        self._arrived.append(call)
        self._due.set()

    def flush(self) -> None:
        """What cannot be written now waits for the next try."""
        with self._writing:
            self._unwritten.extend(self._arrived.popleft() for _ in range(len(self._arrived)))
            try:
                if self._unwritten:
                    append_calls(self._config(), self._unwritten)
            except DsError as error:
                if str(error) != self._failure:
                    logger.warning("Usage is not being recorded: %s", error)
                self._failure = str(error)
            else:
                self._unwritten.clear()
                self._failure = ""

    def _keep_writing(self) -> None:
        while True:
            if not self._failure:
                self._due.wait()
            if self._stopped.wait(_RETRY_SECONDS if self._failure else _GATHER_SECONDS):
                return
            self._due.clear()
            self.flush()
