"""Puts calls to Figma, side by side. Each batch has a session of its own, so Figma may restart in between."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from ssl import SSLContext

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import METHOD_NOT_FOUND, ImageContent, TextContent, Tool
from pydantic import ValidationError

from ds_figma.desktop import failures
from ds_indexer.errors import DsError
from ds_indexer.secrets import scrubbed, with_variables
from ds_indexer.tables.figma import FigmaConfig

MAX_REPLY_BYTES = 32 * 2**20
"""A screenshot is one event, and can be well over the megabyte that the transport allows unless told."""

_OLDER_NAMES = {"get_design_context": "get_code", "get_screenshot": "get_image"}


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    node_id: str | None
    options: Mapping[str, str | bool] = field(default_factory=dict)
    """Each is sent only if the tool's schema has it."""


@dataclass(frozen=True, slots=True)
class Answer:
    texts: tuple[str, ...]
    images: tuple[ImageContent, ...] = ()
    is_error: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def json(self) -> str:
        """The block that is an object. Prose may come in blocks beside it."""
        return next((text for text in self.texts if text.lstrip().startswith("{")), "")


Outcome = Answer | DsError


async def send(config: FigmaConfig, calls: Sequence[Call]) -> list[Outcome]:
    """One outcome for each call. A call that fails or is slow does not spoil the others."""
    outcomes: dict[int, Outcome] = {}

    async def put(client: Client, tools: Mapping[str, Tool], position: int) -> None:
        try:
            outcomes[position] = await _call(client, tools, calls[position])
        except MCPError as error:
            outcomes[position] = _unreachable(config) if _is_cut_off(error) else Answer((error.message,), is_error=True)

    async def put_all(client: Client, tools: Mapping[str, Tool]) -> None:
        async with anyio.create_task_group() as group:
            for position in range(len(calls)):
                group.start_soon(put, client, tools, position)

    otherwise = await _in_session(config, put_all)
    return [outcomes.get(position, otherwise) for position in range(len(calls))]


async def offered_tools(config: FigmaConfig) -> list[str]:
    """Under their current names. It calls none of them, so it costs nothing of the day's allowance."""
    lists: list[list[str]] = []

    async def note(_: Client, tools: Mapping[str, Tool]) -> None:
        lists.append([*tools, *(name for name, older in _OLDER_NAMES.items() if older in tools)])

    otherwise = await _in_session(config, note)
    if not lists:
        raise otherwise
    return lists[0]


async def _in_session(config: FigmaConfig, work: Callable[[Client, Mapping[str, Tool]], Awaitable[None]]) -> DsError:
    """Returns the cause of whatever the work left undone."""
    url = with_variables(config.url, "figma.url")
    cause = failures.timed_out(config.timeout_seconds)
    try:
        with anyio.move_on_after(config.timeout_seconds):
            async with _http() as http, _client(url, http) as client:
                await work(client, {tool.name: tool for tool in (await client.list_tools()).tools})
    except* MCPError as errors:
        error = _first(errors)
        is_absent = _is_cut_off(error) or error.code == METHOD_NOT_FOUND
        cause = _unreachable(config) if is_absent else failures.refusal(scrubbed(error.message, config.url))
    except* httpx2.RequestError, httpx2.InvalidURL, ValidationError:
        cause = _unreachable(config)
    except* DsError as errors:
        cause = _first(errors)
    return cause


def _unreachable(config: FigmaConfig) -> DsError:
    return failures.unreachable(scrubbed(with_variables(config.url, "figma.url"), config.url))


async def _call(client: Client, tools: Mapping[str, Tool], call: Call) -> Outcome:
    if not (tool := tools.get(call.tool) or tools.get(_OLDER_NAMES.get(call.tool, ""))):
        return failures.not_offered(call.tool)
    known = tool.input_schema.get("properties", {})
    arguments = {name: value for name, value in call.options.items() if name in known}
    result = await client.call_tool(tool.name, arguments | ({"nodeId": call.node_id} if call.node_id else {}))
    return Answer(
        tuple(block.text for block in result.content if isinstance(block, TextContent)),
        tuple(block for block in result.content if isinstance(block, ImageContent)),
        result.is_error,
    )


def _is_cut_off(error: MCPError) -> bool:
    """Not by its code, which servers also give to errors of their own."""
    return isinstance(error, ConnectionClosedError)


def _client(url: str, http: httpx2.AsyncClient) -> Client:
    transport = streamable_http_client(url, http_client=http, max_sse_event_size=MAX_REPLY_BYTES)
    return Client(transport, mode="legacy", validate_tool_results=False)


def _http() -> httpx2.AsyncClient:
    async def notice_limit(response: httpx2.Response) -> None:
        """The transport would report this status as any other."""
        if response.status_code == httpx2.codes.TOO_MANY_REQUESTS:
            raise failures.refusal("429 Too Many Requests")

    # A proxy named in the environment must not be sent the design.
    return httpx2.AsyncClient(trust_env=False, timeout=None, verify=_tls(), event_hooks={"response": [notice_limit]})


@cache
def _tls() -> SSLContext:
    return httpx2.create_ssl_context()


def _first[E: Exception](errors: ExceptionGroup[E]) -> E:
    first = errors.exceptions[0]
    return _first(first) if isinstance(first, ExceptionGroup) else first
