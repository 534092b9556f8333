"""A real MCP server on loopback, which answers in the shapes recorded from Figma's desktop app."""

import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Thread
from typing import Any

import uvicorn
from mcp import MCPError
from mcp.server.lowlevel import Server
from mcp.types import INTERNAL_ERROR, CallToolRequestParams, CallToolResult, ListToolsResult, TextContent, Tool

Arguments = dict[str, Any]
Outcome = str | list[str] | CallToolResult | MCPError
Script = Outcome | Callable[[Arguments], Awaitable[Outcome]]


@dataclass(slots=True)
class StandIn:
    url: str
    tools: dict[str, Script] = field(default_factory=dict)
    parameters: tuple[str, ...] = ("nodeId", "clientLanguages", "clientFrameworks")
    calls: list[tuple[str, Arguments]] = field(default_factory=list)
    refusal: str = ""
    """If set, even the list of tools fails with this."""

    async def list_tools(self, *_: object) -> ListToolsResult:
        if self.refusal:
            raise MCPError(INTERNAL_ERROR, self.refusal)
        schema = {"type": "object", "properties": {name: {} for name in self.parameters}}
        return ListToolsResult(tools=[Tool(name=name, input_schema=schema) for name in self.tools])

    async def call_tool(self, _: object, call: CallToolRequestParams) -> CallToolResult:
        self.calls.append((call.name, arguments := call.arguments or {}))
        script = self.tools[call.name]
        outcome = await script(arguments) if callable(script) else script
        if isinstance(outcome, MCPError):
            raise outcome
        if isinstance(outcome, CallToolResult):
            return outcome
        texts = [outcome] if isinstance(outcome, str) else outcome
        return CallToolResult(content=[TextContent(text=text) for text in texts])


@contextmanager
def stand_in() -> Iterator[StandIn]:
    """On a free port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        figma = StandIn(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp")
        mcp: Server[Any] = Server(
            "Figma Dev Mode MCP Server", on_list_tools=figma.list_tools, on_call_tool=figma.call_tool
        )
        settings = uvicorn.Config(mcp.streamable_http_app(), log_config=None, ws="none", timeout_graceful_shutdown=1)
        server = uvicorn.Server(settings)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield figma
        finally:
            server.should_exit = True
            thread.join()
