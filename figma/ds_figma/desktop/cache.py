"""Keeps Figma's answers for a short while, as it allows only about 200 calls a day."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from ds_figma.desktop.session import Outcome

LIFE_SECONDS = 120
"""Enough to read a reply's pages and follow it up. Figma does not say when a design or the active tab changes."""
MAX_ANSWERS = 32


@dataclass(frozen=True, slots=True)
class Key:
    node_id: str
    """Never the selection, which changes unseen."""
    tool: str
    stack: str
    """Code Connect's snippets depend on it."""


@dataclass(frozen=True, slots=True)
class Hit:
    outcome: Outcome
    age: float
    """In seconds."""


class Cache:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._kept: dict[Key, tuple[float, Outcome]] = {}
        self._url = ""
        self._file_key: str | None = None

    def turn_to(self, url: str, file_key: str | None) -> None:
        """Ids repeat from file to file, so a link to another file than the last one empties the cache."""
        if url != self._url or (file_key and self._file_key not in (None, file_key)):
            self._kept.clear()
        self._url, self._file_key = url, file_key or self._file_key

    def clear(self) -> None:
        self._kept.clear()

    def get(self, key: Key) -> Hit | None:
        if key not in self._kept:
            return None
        stored, outcome = self._kept[key]
        age = self._clock() - stored
        return Hit(outcome, age) if age < LIFE_SECONDS else None

    def put(self, key: Key, outcome: Outcome) -> None:
        self._kept.pop(key, None)
        self._kept[key] = self._clock(), outcome
        if len(self._kept) > MAX_ANSWERS:
            del self._kept[next(iter(self._kept))]
