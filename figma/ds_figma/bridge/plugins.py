"""A leader's plugins: one socket for each open file, and the requests that wait on it."""

import asyncio
import logging
import uuid
from contextlib import suppress

import anyio
import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from ds_figma.bridge import wire
from ds_figma.bridge.routing import choose
from ds_indexer.errors import DsError

HEARTBEAT_SECONDS = 30.0
_MISSED_HEARTBEATS = 2
MAX_FILES = 32
_MAX_NAME_CHARACTERS = 200
"""Keys and names are quoted in replies."""

_NO_KEY = 4000, "fileKey required"
_REPLACED = 4001, "replaced"
_SILENT = 4002, "heartbeat timeout"
_TOO_BIG = 1009
_FULL = 1013, f"at most {MAX_FILES} files may be connected"

logger = logging.getLogger(__name__)


class _Plugin:
    def __init__(self, socket: WebSocket, file: wire.File) -> None:
        self.file = file
        self._socket = socket
        self._waiting: dict[str, asyncio.Future[wire.Answer]] = {}
        self._missed = 0
        self._ending: asyncio.Future[tuple[int, str]] = asyncio.get_running_loop().create_future()

    @property
    def is_open(self) -> bool:
        return not self._ending.done()

    async def ask(self, call: wire.Call) -> wire.Answer:
        request_id = str(uuid.uuid4())
        self._waiting[request_id] = asyncio.get_running_loop().create_future()
        fields = {"requestId": request_id, "type": call.tool, "nodeIds": call.node_ids, "params": call.params}
        try:
            await self._send({name: value for name, value in fields.items() if value is not None})
            return await self._waiting[request_id]
        finally:
            del self._waiting[request_id]

    async def run(self, heartbeat_seconds: float) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._listen)
            tasks.start_soon(self._beat, heartbeat_seconds)
            code, reason = await self._ending
            tasks.cancel_scope.cancel()
        if code:
            with suppress(WebSocketDisconnect):
                await self._socket.close(code, reason)

    def end(self, code: int, reason: str) -> None:
        """A code of 0 means that the socket is closed already."""
        if self.is_open:
            self._ending.set_result((code, reason))
        for request_id in self._waiting:
            error = f"The Figma plugin disconnected before it answered ({reason})"
            self._settle(wire.Answer(ok=False, error=error, request_id=request_id))

    async def _listen(self) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            try:
                answer = wire.decode_answer(event.get("bytes") or b"")
            except wire.TooDeep as error:
                self.end(_TOO_BIG, str(error))
            except wire.Unreadable as error:
                logger.warning("Ignored a frame from the Figma plugin: %s", error)
            else:
                if answer.type == "pong":
                    self._missed = 0
                self._settle(answer)
        too_big = f"its reply was over {wire.MAX_REPLY_BYTES // 2**20} MiB; ask for fewer nodes or a lower scale"
        self.end(0, too_big if event["code"] == _TOO_BIG else "it was closed")

    async def _beat(self, seconds: float) -> None:
        while True:
            await anyio.sleep(seconds)
            if self._missed >= _MISSED_HEARTBEATS:
                return self.end(*_SILENT)
            self._missed += 1
            with anyio.move_on_after(seconds):
                await self._send({"type": "ping"})

    def _settle(self, answer: wire.Answer) -> None:
        waiting = self._waiting.get(answer.request_id) if isinstance(answer.request_id, str) else None
        if waiting and not waiting.done():
            waiting.set_result(answer)

    async def _send(self, message: object) -> None:
        try:
            await self._socket.send_bytes(wire.encode(message))
        except WebSocketDisconnect, RuntimeError:  # The second is how a send after a close fails.
            self.end(0, "it was closed")


class Plugins:
    def __init__(self, heartbeat_seconds: float) -> None:
        self._heartbeat_seconds = heartbeat_seconds
        self._by_key: dict[str, _Plugin] = {}

    def files(self) -> list[wire.File]:
        return [plugin.file for plugin in self._by_key.values() if plugin.is_open]

    async def ask(self, call: wire.Call, seconds: float) -> msgspec.Raw:
        plugin = self._by_key[choose(self.files(), call.file_key).key]
        with anyio.move_on_after(seconds):
            return (await plugin.ask(call)).result()
        raise timed_out(seconds)

    async def serve(self, socket: WebSocket) -> None:
        key, name = (socket.query_params.get(field, "") for field in ("fileKey", "fileName"))
        await socket.accept()
        if not 0 < len(key) <= _MAX_NAME_CHARACTERS:
            return await socket.close(*_NO_KEY)
        if earlier := self._by_key.get(key):
            earlier.end(*_REPLACED)
        elif len(self._by_key) >= MAX_FILES:
            return await socket.close(*_FULL)
        plugin = self._by_key[key] = _Plugin(socket, wire.File(key, name[:_MAX_NAME_CHARACTERS]))
        try:
            await plugin.run(self._heartbeat_seconds)
        finally:
            if self._by_key.get(key) is plugin:
                del self._by_key[key]


def timed_out(seconds: float) -> DsError:
    return DsError(
        f"Request timed out after {seconds:g} s. Check that the plugin's window is open in Figma, or ask for a "
        "smaller node."
    )
