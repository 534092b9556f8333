"""Talks to whoever holds the port: our own leader, the original server's, or some other program."""

from dataclasses import dataclass
from typing import Any, Literal

import anyio
import httpx
import msgspec

from ds_figma.bridge import wire
from ds_figma.bridge.plugins import timed_out
from ds_figma.bridge.port import PORT_VARIABLE, holder
from ds_indexer.errors import DsError

PROBE_SECONDS = 5.0
"""A leader may be busy indexing; a program that takes longer is taken for a stranger."""


@dataclass(frozen=True, slots=True)
class State:
    holder: Literal["nobody", "leader", "stranger"]
    files: tuple[wire.File, ...] = ()


class _Files(msgspec.Struct):
    files: tuple[wire.File, ...]


async def bridge_state(port: int) -> State:
    """Who holds the port. It changes nothing."""
    if (url := holder(port)) is None:
        return State("nobody")
    try:
        with anyio.fail_after(PROBE_SECONDS):
            ping = wire.decode(await _fetch("GET", f"{url}/ping"), dict[str, Any], is_json=True)
            if ping.get("ok") is True and ping.get("role") == "leader":
                return State("leader", wire.decode(await _fetch("GET", f"{url}/files"), _Files, is_json=True).files)
    except httpx.HTTPError, wire.Unreadable, TimeoutError:
        pass
    return State("stranger")


def held_by_stranger(port: int) -> str:
    return (
        f"Port {port}, which the Figma plugin dials, is held by a program that is not a Figma bridge. Stop that "
        f"program, and the bridge takes the port by itself; or set {PORT_VARIABLE} and build the plugin for that port."
    )


async def forward(port: int, call: wire.Call, seconds: float) -> msgspec.Raw:
    gone = "The server that held the plugin's connection stopped before it answered; call again in a few seconds"
    if (url := holder(port)) is None:
        raise DsError(gone)
    try:
        with anyio.fail_after(seconds):
            return wire.decode_answer(await _fetch("POST", f"{url}/rpc", wire.encode(call))).result()
    except TimeoutError:
        raise timed_out(seconds) from None
    except httpx.HTTPStatusError as error:
        raise DsError(f"The bridge on port {port} answered HTTP {error.response.status_code}") from None
    except httpx.HTTPError:
        raise DsError(gone) from None


async def _fetch(method: str, url: str, body: bytes | None = None) -> bytes:
    headers = {"content-type": wire.MSGPACK, "accept-encoding": "identity"}
    # A transport of our own keeps the environment's proxy out of it. Plain HTTP has no use for loading certificates.
    async with (
        httpx.AsyncClient(transport=httpx.AsyncHTTPTransport(verify=False), timeout=None) as client,
        client.stream(method, url, content=body, headers=headers) as response,
    ):
        return await wire.read_body(response.raise_for_status().aiter_raw(), wire.MAX_REPLY_BYTES)
