"""This process's part in the bridge. It leads if the port is free, and otherwise follows until it is."""

import logging
import random
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import anyio

from ds_figma.bridge import wire
from ds_figma.bridge.edits import check_allowed
from ds_figma.bridge.leader import lead
from ds_figma.bridge.plugins import HEARTBEAT_SECONDS, Plugins
from ds_figma.bridge.port import claim
from ds_indexer.errors import DsError
from ds_indexer.tables.bridge import BridgeConfig

POLL_SECONDS = 4.0
_JITTER = 0.25
"""Followers look every three to five seconds, each at its own time."""

logger = logging.getLogger(__name__)


class Bridge:
    def __init__(
        self,
        port: int,
        settings: Callable[[], BridgeConfig],
        *,
        heartbeat_seconds: float = HEARTBEAT_SECONDS,
        poll_seconds: float = POLL_SECONDS,
    ) -> None:
        self.port = port
        self._settings = settings
        self._plugins = Plugins(heartbeat_seconds)
        self._poll_seconds = poll_seconds
        self._listeners: list[socket.socket] = []

    @property
    def is_leader(self) -> bool:
        return bool(self._listeners)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with anyio.create_task_group() as self._tasks:
                try:
                    self._stand()
                except DsError as error:
                    logger.warning("%s", error)
                self._tasks.start_soon(self._keep_standing)
                yield
                self._tasks.cancel_scope.cancel()
        finally:
            while self._listeners:
                self._listeners.pop().close()

    async def files(self) -> Sequence[wire.File]:
        if self._stand():
            return self._plugins.files()
        from ds_figma.bridge.follower import bridge_state, held_by_stranger

        state = await bridge_state(self.port)
        if state.holder == "leader":
            return state.files
        if self._stand():  # The leader stopped while it was asked.
            return self._plugins.files()
        raise DsError(held_by_stranger(self.port))

    async def ask[T](self, call: wire.Call, shape: type[T]) -> T:
        """The call names its file, from `files`: without one, the original's leader would pick the oldest."""
        settings = self._settings()
        check_allowed(call.tool, settings)
        if self.is_leader:
            return wire.decode(await self._plugins.ask(call, settings.timeout_seconds), shape)
        from ds_figma.bridge.follower import forward

        return wire.decode(await forward(self.port, call, settings.timeout_seconds), shape)

    def _stand(self) -> bool:
        """Takes the port if it is free, and tells whether this process leads."""
        if not self.is_leader and (listeners := claim(self.port)):
            self._listeners = listeners
            self._tasks.start_soon(lead, listeners, self._plugins, self._settings)
        return self.is_leader

    async def _keep_standing(self) -> None:
        while not self.is_leader:
            await anyio.sleep(self._poll_seconds * random.uniform(1 - _JITTER, 1 + _JITTER))
            with suppress(DsError):  # It was logged at the start, and each call reports it.
                self._stand()
