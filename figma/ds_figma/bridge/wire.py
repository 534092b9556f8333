"""The messages between the plugin, a leader and its followers, and their limits."""

from collections.abc import AsyncIterable
from typing import Any, Literal, TypeVar

import msgspec

from ds_indexer.errors import DsError

T = TypeVar("T")

MSGPACK = "application/msgpack"

MAX_REPLY_BYTES = 64 * 2**20
"""A long page exported at 4x is about a third of this."""
MAX_REQUEST_BYTES = 16 * 2**20
"""Room for an image in base64."""
MAX_NESTING = 256
"""Each level of layers takes two: the node and its list of children."""
_MAX_ERROR_CHARACTERS = 15_000
"""An error is passed on to the agent, whose replies are bounded."""

Read = Literal[
    "get_selection",
    "get_document",
    "get_node",
    "get_metadata",
    "get_design_context",
    "get_styles",
    "get_variable_defs",
    "get_motion_styles",
    "get_node_motion",
]
SCREENSHOT = "get_screenshot"

_NOTHING = msgspec.Raw(msgspec.msgpack.encode(None))


class Unreadable(DsError):
    """A message that is not what the protocol says."""


class TooDeep(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"the message is nested more than {MAX_NESTING} levels deep")


class File(msgspec.Struct, frozen=True, rename={"key": "fileKey", "name": "fileName"}):
    key: str
    name: str


class Call(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """What a follower posts to /rpc."""

    tool: str
    node_ids: list[str] | None = None
    params: dict[str, Any] | None = None
    file_key: str | None = None


class Answer(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """What the plugin or /rpc sends. A field is Any where JavaScript may leave it undefined."""

    ok: Any = None
    data: msgspec.Raw = _NOTHING
    """Left encoded, as a leader only passes it on."""
    error: Any = None
    request_id: Any = None
    type: Any = None

    def result(self) -> msgspec.Raw:
        if self.ok is not True:
            raise DsError(self.error[:_MAX_ERROR_CHARACTERS] if isinstance(self.error, str) else "Unknown bridge error")
        return self.data


def encode(message: object) -> bytes:
    try:
        return msgspec.msgpack.encode(message)
    except (OverflowError, UnicodeEncodeError) as error:
        raise Unreadable(f"the message cannot be encoded: {error}") from None


def decode_answer(message: bytes) -> Answer:
    return _parse(msgspec.msgpack.Decoder(Answer, ext_hook=_undefined), message)


def decode(message: bytes | msgspec.Raw, shape: type[T], *, is_json: bool = False) -> T:
    value = _parse(msgspec.json.Decoder() if is_json else msgspec.msgpack.Decoder(ext_hook=_undefined), message)
    check_nesting(value)
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise Unreadable(f"the message has an unknown shape: {error}") from None


def check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [
            each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)
        ]
        if not containers:
            return
        level = [item for container in containers for item in container]
    raise TooDeep


async def read_body(chunks: AsyncIterable[bytes], limit: int) -> bytes:
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > limit:
            raise Unreadable(f"the message is over {limit // 2**20} MiB")
    return bytes(body)


def _parse(decoder: msgspec.msgpack.Decoder[T] | msgspec.json.Decoder[T], message: bytes | msgspec.Raw) -> T:
    try:
        return decoder.decode(message)
    except RecursionError:
        raise TooDeep from None
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:  # The last is a map used as a key.
        raise Unreadable(f"the message cannot be decoded: {error}") from None


def _undefined(code: int, data: memoryview) -> None:
    """JavaScript's undefined travels as extension 0. The plugin sends no other."""
