"""What a toolset is given to add its tools with."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from functools import wraps
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BeforeValidator, Field

from ds_catalog.catalog import Snapshot
from ds_indexer.errors import DsError
from ds_server.backend import Backend
from ds_server.paging import json_page, markdown_page
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks
from ds_server.usage.middleware import Observe, note

Handler = Callable[..., Awaitable[Any]]
Service = Callable[[], AbstractAsyncContextManager[object]]

as_list = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)

Project = Annotated[str | None, Field(description="`id` or `id@version`; needless when there is one project")]
Format = Literal["markdown", "json"]
Page = Annotated[int, Field(ge=1, description="When a reply says that it has more pages")]


class Toolbox:
    def __init__(self, server: MCPServer, backend: Backend, services: list[Service], is_http: bool) -> None:
        self.server = server
        self.backend = backend
        self.services = services
        """Each is entered when the server starts and left when it stops."""
        self.is_http = is_http

    def tool(
        self, name: str, *, reaches_out: bool = False, writes: bool = False, destroys: bool = False
    ) -> Callable[[Handler], Handler]:
        """Adds a tool, whose `DsError` becomes an error result."""
        hints = ToolAnnotations(
            read_only_hint=not writes,
            idempotent_hint=not writes,
            destructive_hint=destroys if writes else None,
            open_world_hint=reaches_out,
        )

        def add(handler: Handler) -> Handler:
            @wraps(handler)
            async def reporting(*arguments: Any, **named: Any) -> Any:
                try:
                    return await handler(*arguments, **named)
                except DsError as error:
                    raise ToolError(str(error)) from error

            self.server.tool(name, annotations=hints, structured_output=False)(reporting)
            return handler

        return add

    def scope(self, ctx: Context) -> Collection[str] | None:
        """The only projects that the caller may know of, or None for all."""
        request = ctx.request_context.request
        return request.state.projects if request else None

    async def read[T](self, ctx: Context, question: Callable[[Snapshot], T], is_quick: bool = False) -> T:
        return await self.backend.read(question, ctx.report_progress, self.scope(ctx), is_quick=is_quick)

    async def answer(
        self, ctx: Context, format: Format, page: int, question: Callable[[Snapshot], Reply], is_quick: bool = False
    ) -> str:
        def rendered(index: Snapshot) -> tuple[str, Observe | None]:
            reply = question(index)
            return render(reply, format, page), reply.seen

        text, seen = await self.read(ctx, rendered, is_quick)
        if seen:
            note(seen, is_repeat=page > 1)
        return text


def render(reply: Reply, format: Format, page: int) -> str:
    if format == "json":
        return json_page(reply.data(), page)
    return markdown_page(blocks(reply.markdown(), reply.next_call), page)
