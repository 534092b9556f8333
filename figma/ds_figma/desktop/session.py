"""Puts calls to Figma, side by side. Each batch has a session of its own, so Figma may restart in between."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from ssl import SSLContext
from typing import TypeVar

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CONNECTION_CLOSED, METHOD_NOT_FOUND, ImageContent, TextContent, Tool
from pydantic import ValidationError

from ds_figma.desktop import failures
from ds_indexer.errors import DsError
from ds_indexer.secrets import scrubbed, with_variables
from ds_indexer.tables.figma import FigmaConfig

E = TypeVar("E", bound=Exception)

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
    images: tuple[ImageContent, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.texts)


async def ask(config: FigmaConfig, calls: Sequence[Call]) -> list[Answer | DsError]:
    """One outcome for each call. A call that fails or is slow does not spoil the others."""
    url = with_variables(config.url, "figma.url")
    unreachable = failures.unreachable(scrubbed(url, config.url))
    outcomes: dict[int, Answer | DsError] = {}
    otherwise = failures.timed_out(config.timeout_seconds)

    async def put(client: Client, tools: Mapping[str, Tool], position: int) -> None:
        try:
            outcomes[position] = await _call(client, tools, calls[position])
        except MCPError as error:
            outcomes[position] = unreachable if error.code == CONNECTION_CLOSED else failures.refusal(error.message)

    try:
        with anyio.move_on_after(config.timeout_seconds):
            async with _http() as http, _client(url, http) as client:
                tools = {tool.name: tool for tool in (await client.list_tools()).tools}
                async with anyio.create_task_group() as group:
                    for position in range(len(calls)):
                        group.start_soon(put, client, tools, position)
    except* MCPError as errors:
        error = _first(errors)
        is_absent = error.code in (CONNECTION_CLOSED, METHOD_NOT_FOUND)
        otherwise = unreachable if is_absent else failures.refusal(scrubbed(error.message, config.url))
    except* (httpx2.RequestError, httpx2.InvalidURL, ValidationError):
        otherwise = unreachable
    except* DsError as errors:
        otherwise = _first(errors)
    return [outcomes.get(position, otherwise) for position in range(len(calls))]


async def _call(client: Client, tools: Mapping[str, Tool], call: Call) -> Answer | DsError:
    if not (tool := tools.get(call.tool) or tools.get(_OLDER_NAMES.get(call.tool, ""))):
        return failures.not_offered(call.tool)
    known = tool.input_schema.get("properties", {})
    arguments = {name: value for name, value in call.options.items() if name in known}
    result = await client.call_tool(tool.name, arguments | ({"nodeId": call.node_id} if call.node_id else {}))
    answer = Answer(
        tuple(block.text for block in result.content if isinstance(block, TextContent)),
        tuple(block for block in result.content if isinstance(block, ImageContent)),
    )
    return failures.refusal(answer.text) if result.is_error else answer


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


def _first(errors: ExceptionGroup[E]) -> E:
    first = errors.exceptions[0]
    return _first(first) if isinstance(first, ExceptionGroup) else first
