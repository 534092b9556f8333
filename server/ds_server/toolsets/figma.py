"""The tools that read a design from Figma's desktop app."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from mcp.server.mcpserver import Context
from mcp.types import ImageContent, TextContent
from pydantic import Field

from ds_catalog.snapshot import Snapshot
from ds_figma.context import DesignContext, build_context
from ds_figma.desktop.cache import Cache
from ds_figma.desktop.client import Desktop, Request
from ds_figma.framework import Framework, Stack, choose_stack
from ds_figma.layers import LayerMapper
from ds_figma.node_ids import read_target
from ds_server.replies import Reply
from ds_server.replies.figma.code_connect import code_connect_reply
from ds_server.replies.figma.context import design_reply, implementation_reply
from ds_server.replies.figma.freshness import cache_notice, with_notice
from ds_server.toolbox import Format, Page, Project, Toolbox
from ds_server.toolsets.figma_shared import NodeId, register_offline, require_whole_access
from ds_server.toolsets.figma_variables import FrameworkChoice

INSTRUCTIONS = """\
Figma: to build a design, call getFigmaImplementationContext and getFigmaScreenshot in place of steps 2 to 4, and \
finish with its checklist. To only answer a question about a design, call getFigmaDesignContext. Figma allows few \
calls a day, so do not repeat one."""

Refresh = Annotated[bool, Field(description="Only if the design or Figma's active tab changed since the last call")]


def register(box: Toolbox) -> None:
    desktop = Desktop(Cache())

    def request_for(ctx: Context, node: str | None, refresh: bool) -> Request:
        require_whole_access(box, ctx)
        return Request(box.backend.config().settings.figma, read_target(node), refresh=refresh)

    async def with_stack(
        ctx: Context, request: Request, project: str | None, framework: Framework | None
    ) -> tuple[Request, Callable[[Snapshot], Stack]]:
        """Chooses the stack first, so that a wrong `project` costs no call to Figma."""

        def stack_in(index: Snapshot) -> Stack:
            return choose_stack(index, project, framework, request.config.legacy)

        return replace(request, framework=(await box.read(ctx, stack_in)).framework), stack_in

    def add_context_tool(name: str, purpose: str, reply: Callable[[DesignContext], Reply], is_full: bool) -> None:
        async def get_context(
            ctx: Context,
            nodeId: NodeId = None,
            framework: FrameworkChoice = None,
            refresh: Refresh = False,
            project: Project = None,
            format: Format = "markdown",
            page: Page = 1,
        ) -> str:
            request, stack_in = await with_stack(
                ctx, request_for(ctx, nodeId, refresh and page == 1), project, framework
            )
            fetched = await desktop.design(request, with_variables=is_full)

            def question(index: Snapshot) -> Reply:
                file_key = request.target.file_key
                return reply(build_context(index, stack_in(index), request.config, fetched.value, file_key))

            text = await box.answer(ctx, format, page, question)
            return with_notice(text, format, fetched.age, None if request.node_id else fetched.value)

        get_context.__doc__ = purpose
        box.tool(name, reaches_out=True)(get_context)

    add_context_tool(
        "getFigmaImplementationContext",
        "Call this first to implement, build, code or update UI from a Figma link or selection. Gives the layout, the "
        "design system's components, tokens and icons for it, a guide and a checklist. Not for questions.",
        implementation_reply,
        is_full=True,
    )
    add_context_tool(
        "getFigmaDesignContext",
        "Answer a question about a Figma design: which icon, component, text, colour, size or spacing it has. Not for "
        "writing code; use getFigmaImplementationContext for that.",
        design_reply,
        is_full=False,
    )

    @box.tool("getFigmaScreenshot", reaches_out=True)
    async def get_figma_screenshot(
        ctx: Context, nodeId: NodeId = None, refresh: Refresh = False
    ) -> list[ImageContent | TextContent]:
        """See a Figma node as an image. Call it beside getFigmaImplementationContext, and to compare the result."""
        request = request_for(ctx, nodeId, refresh)
        fetched = await desktop.screenshot(request)
        is_inner = request.node_id != request.target.node_id
        notes = [cache_notice(fetched.age), f"This is the whole instance {request.node_id}." if is_inner else ""]
        return [*fetched.value, *(TextContent(text=note) for note in notes if note)]

    @box.tool("getFigmaCodeConnect", reaches_out=True)
    async def get_figma_code_connect(
        ctx: Context,
        nodeId: NodeId = None,
        framework: FrameworkChoice = None,
        refresh: Refresh = False,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """List a Figma node's Code Connect mappings, with each component's docs. Not needed to implement a design."""
        request, stack_in = await with_stack(ctx, request_for(ctx, nodeId, refresh and page == 1), project, framework)
        fetched = await desktop.code_connect(request)

        def question(index: Snapshot) -> Reply:
            stack = stack_in(index)
            layers = LayerMapper(index, stack.project, stack.framework)
            links = dict.fromkeys(fetched.value.links.values())
            return code_connect_reply(fetched.value, {link: layers.resolve(link) for link in links})

        return with_notice(await box.answer(ctx, format, page, question), format, fetched.age)

    register_offline(box)
