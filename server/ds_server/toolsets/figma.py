"""The tools that read a design from Figma's desktop app."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from mcp.server.mcpserver import Context
from mcp.types import ImageContent, TextContent
from pydantic import Field

from ds_catalog.snapshot import Snapshot
from ds_figma.context import build_context
from ds_figma.desktop.cache import Cache
from ds_figma.desktop.client import Desktop, Request
from ds_figma.framework import Framework, Stack, choose_stack
from ds_figma.layers import LayerMapper
from ds_figma.node_ids import read_target
from ds_server.replies import Reply
from ds_server.replies.figma.code_connect import code_connect_reply
from ds_server.replies.figma.context import design_reply, implementation_reply
from ds_server.replies.figma.notices import notice, with_notice
from ds_server.toolbox import Format, Page, Project, Toolbox
from ds_server.toolsets.figma_shared import NodeId, register_offline, require_whole_access
from ds_server.toolsets.figma_variables import FrameworkChoice

INSTRUCTIONS = """\
Figma: to build a design, call getFigmaImplementationContext and getFigmaScreenshot in place of steps 2 to 4, and \
finish with its checklist. To only answer a question about a design, call getFigmaDesignContext. Figma allows few \
calls a day, so do not repeat one."""

Refresh = Annotated[bool, Field(description="Only if the design or Figma's active tab changed since the last call")]


@dataclass(frozen=True, slots=True)
class _Asked:
    node: str | None
    framework: Framework | None
    refresh: bool
    project: str | None
    format: Format
    page: int


class _Answers:
    def __init__(self, box: Toolbox) -> None:
        self._box = box
        self._desktop = Desktop(Cache())

    async def context(self, ctx: Context, asked: _Asked, *, to_implement: bool) -> str:
        request, stack_in = await self._prepare(ctx, asked)
        fetched = await self._desktop.design(request, with_variables=to_implement)

        def question(index: Snapshot) -> Reply:
            context = build_context(index, stack_in(index), request.config, fetched.value, request.target.file_key)
            return implementation_reply(context) if to_implement else design_reply(context)

        page = await self._box.answer(ctx, asked.format, asked.page, question)
        return with_notice(page, asked.format, request, fetched)

    async def code_connect(self, ctx: Context, asked: _Asked) -> str:
        request, stack_in = await self._prepare(ctx, asked)
        fetched = await self._desktop.code_connect(request)

        def question(index: Snapshot) -> Reply:
            stack = stack_in(index)
            layers = LayerMapper(index, stack.project, stack.framework)
            links = dict.fromkeys(fetched.value.links.values())
            return code_connect_reply(fetched.value, {link: layers.resolve(link) for link in links})

        page = await self._box.answer(ctx, asked.format, asked.page, question)
        return with_notice(page, asked.format, request, fetched)

    async def screenshot(self, ctx: Context, node: str | None, refresh: bool) -> list[ImageContent | TextContent]:
        require_whole_access(self._box, ctx)
        request = Request(self._box.backend.config().settings.figma, read_target(node), refresh=refresh)
        fetched = await self._desktop.screenshot(request)
        is_inner = request.node_id != request.target.node_id
        notes = (notice(request, fetched), f"This is the whole instance {request.node_id}." if is_inner else "")
        return [*fetched.value, *(TextContent(text=note) for note in notes if note)]

    async def _prepare(self, ctx: Context, asked: _Asked) -> tuple[Request, Callable[[Snapshot], Stack]]:
        """Chooses the stack first, so that a wrong `project` costs no call to Figma."""
        require_whole_access(self._box, ctx)
        config, target = self._box.backend.config().settings.figma, read_target(asked.node)

        def stack_in(index: Snapshot) -> Stack:
            return choose_stack(index, asked.project, asked.framework, config.legacy)

        framework = (await self._box.read(ctx, stack_in)).framework
        return Request(config, target, framework, asked.refresh, asked.page), stack_in


def register(box: Toolbox) -> None:
    answers = _Answers(box)

    @box.tool("getFigmaImplementationContext", reaches_out=True)
    async def get_figma_implementation_context(
        ctx: Context,
        nodeId: NodeId = None,
        framework: FrameworkChoice = None,
        refresh: Refresh = False,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Call this first to implement, build or update UI from a Figma link or selection. Gives the layout, the \
design system's components, tokens and icons for it, a guide and a checklist. Not for a mere question."""
        return await answers.context(ctx, _Asked(nodeId, framework, refresh, project, format, page), to_implement=True)

    @box.tool("getFigmaDesignContext", reaches_out=True)
    async def get_figma_design_context(
        ctx: Context,
        nodeId: NodeId = None,
        framework: FrameworkChoice = None,
        refresh: Refresh = False,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Answer a question about a Figma design: which icon, component, text, colour, size or spacing it has. Not \
for writing code; getFigmaImplementationContext is."""
        return await answers.context(ctx, _Asked(nodeId, framework, refresh, project, format, page), to_implement=False)

    @box.tool("getFigmaScreenshot", reaches_out=True)
    async def get_figma_screenshot(
        ctx: Context, nodeId: NodeId = None, refresh: Refresh = False
    ) -> list[ImageContent | TextContent]:
        """See a Figma node as an image. Call it beside getFigmaImplementationContext, and to compare the result."""
        return await answers.screenshot(ctx, nodeId, refresh)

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
        return await answers.code_connect(ctx, _Asked(nodeId, framework, refresh, project, format, page))

    register_offline(box)
