"""The messages between the plugin, a leader and its followers, and their limits."""

import re
from collections.abc import AsyncIterable
from typing import Any, Literal

import msgspec

from ds_indexer.errors import DsError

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
_MAPS = frozenset((*range(0x80, 0x90), 0xDE, 0xDF))
_ARRAYS = frozenset((*range(0x90, 0xA0), 0xDC, 0xDD))
_SHORT_STRINGS = frozenset((*range(0xA0, 0xC0), 0xD9))
_HALF_A_PAIR = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")
"""What the plugin's msgpackr writes for half an emoji in a short string. It is not UTF-8."""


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


def with_doubles(value: Any) -> Any:
    """msgpackr reads an integer of over 32 bits as a BigInt, which Figma takes for no number."""
    if isinstance(value, dict):
        return {name: with_doubles(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [with_doubles(each) for each in value]
    return float(value) if isinstance(value, int) and 2**31 <= abs(value) < 2**64 else value


def decode_answer(message: bytes) -> Answer:
    return _parse(msgspec.msgpack.Decoder(Answer, ext_hook=_undefined), message)


def decode[T](message: bytes | msgspec.Raw, shape: type[T], *, is_json: bool = False) -> T:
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


def _parse[T](decoder: msgspec.msgpack.Decoder[T] | msgspec.json.Decoder[T], message: bytes | msgspec.Raw) -> T:
    try:
        try:
            return decoder.decode(message)
        except msgspec.DecodeError, UnicodeDecodeError:
            if isinstance(decoder, msgspec.json.Decoder) or not _HALF_A_PAIR.search(memoryview(message)):
                raise
            return decoder.decode(encode(_mended(msgspec.Raw(message))))
    except RecursionError:
        raise TooDeep from None
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:  # The last is a map used as a key.
        raise Unreadable(f"the message cannot be decoded: {error}") from None


def _mended(value: msgspec.Raw) -> object:
    """It goes value by value, as a number or an image may hold the same bytes."""
    marker = memoryview(value)[0]
    if marker in _MAPS:
        return {
            name: _mended(each) for name, each in msgspec.msgpack.decode(value, type=dict[str, msgspec.Raw]).items()
        }
    if marker in _ARRAYS:
        return [_mended(each) for each in msgspec.msgpack.decode(value, type=list[msgspec.Raw])]
    if marker in _SHORT_STRINGS:
        return msgspec.Raw(_HALF_A_PAIR.sub("\N{REPLACEMENT CHARACTER}".encode(), bytes(value)))
    return value


def _undefined(code: int, data: memoryview) -> None:
    """JavaScript's undefined travels as extension 0. The plugin sends no other."""
