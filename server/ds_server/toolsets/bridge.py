"""The tools that reach Figma through the Figma Agent Kit plugin."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import anyio
from mcp.server.mcpserver import Context, Image
from pydantic import Field

from ds_catalog.snapshot import Snapshot
from ds_figma.bridge.client import OpenFile, open_file
from ds_figma.bridge.edit_params import EDITS
from ds_figma.bridge.edits import signature
from ds_figma.bridge.election import Bridge
from ds_figma.bridge.port import bridge_port
from ds_figma.bridge.screenshots import ImageFormat, destination, save
from ds_figma.bridge.wire import Read
from ds_figma.context import build_context
from ds_figma.framework import choose_stack
from ds_indexer.errors import DsError
from ds_server.replies import Reply
from ds_server.replies.figma.bridge import (
    context_reply,
    edit_reply,
    files_reply,
    read_reply,
    saved_reply,
    shown_caption,
)
from ds_server.toolbox import Format, Page, Project, Toolbox, as_list, render
from ds_server.toolsets.figma_shared import NodeId, register_offline, require_whole_access
from ds_server.toolsets.figma_variables import FrameworkChoice

INSTRUCTIONS = """\
Figma plugin (no Dev Mode needed): to build a design, call getFigmaPluginContext and viewFigmaNodes in place of steps \
2 to 4, and finish with its checklist. To only answer a question about a design, call readFigmaFile."""

_MAX_NODES = 100
_MAX_SHOWN_BYTES = 3 * 2**20
"""Models refuse an image of over 5 MB in base64."""

NodeIds = Annotated[
    list[str] | None,
    as_list,
    Field(max_length=_MAX_NODES, description='Figma links, or ids such as "37:8588". Leave out for the selection'),
]
FileKey = Annotated[str | None, Field(description="From listFigmaFiles; needless when one file is connected")]
Scale = Annotated[float, Field(ge=0.01, le=4)]
Clip = Annotated[bool, Field(description="Cut at the node's bounds, without shadows and overflow")]

_REQUESTS = (
    "get_selection; get_document: the current page; get_node, get_design_context: layers with position, text and "
    "fills; get_metadata: names and sizes; get_styles, get_variable_defs: local names, no values; get_motion_styles, "
    "get_node_motion: animation"
)


def register(box: Toolbox) -> None:
    bridge = Bridge(bridge_port(), lambda: box.backend.config().settings.bridge)
    box.services.append(bridge.running)

    async def opened(ctx: Context, key: str | None, nodes: Sequence[str] | None, parent: object = None) -> OpenFile:
        require_whole_access(box, ctx)
        return await open_file(bridge, key, nodes or (), parent if isinstance(parent, str) else "")

    @box.tool("getFigmaPluginContext", reaches_out=True)
    async def get_figma_plugin_context(
        ctx: Context,
        nodeId: NodeId = None,
        fileKey: FileKey = None,
        framework: FrameworkChoice = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Call this first to implement a Figma link or selection through the Figma Agent Kit plugin. Gives the \
layout, the design system's components, tokens and icons for it, a guide and a checklist. Not for questions."""
        target = await opened(ctx, fileKey, [nodeId or ""])
        design = await target.design()
        config = box.backend.config().settings.figma

        def question(index: Snapshot) -> Reply:
            stack = choose_stack(index, project, framework, config.legacy)
            return context_reply(target.file, build_context(index, stack, config, design))

        return await box.answer(ctx, format, page, question)

    @box.tool("listFigmaFiles", reaches_out=True)
    async def list_figma_files(ctx: Context, format: Format = "markdown") -> str:
        """List the Figma files in which the plugin is running, each with its fileKey."""
        require_whole_access(box, ctx)
        return render(files_reply(await bridge.files()), format, 1)

    @box.tool("readFigmaFile", reaches_out=True)
    async def read_figma_file(
        ctx: Context,
        request: Annotated[Read, Field(description=_REQUESTS)],
        nodeIds: NodeIds = None,
        depth: Annotated[
            int | None, Field(ge=0, le=20, description="For get_document and get_node; 2 if unset")
        ] = None,
        fileKey: FileKey = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Answer a question about a Figma file, or find a node's id, through the plugin. Not for writing code."""
        target = await opened(ctx, fileKey, nodeIds)
        return render(read_reply(target.file, await target.read(request, depth)), format, page)

    @box.tool("viewFigmaNodes", reaches_out=True)
    async def view_figma_nodes(
        ctx: Context, nodeIds: NodeIds = None, scale: Scale = 1, clip: Clip = False, fileKey: FileKey = None
    ) -> list[Image | str]:
        """See screenshots of Figma nodes through the plugin. Call it beside getFigmaPluginContext, and to compare."""
        target = await opened(ctx, fileKey, nodeIds)
        images = await target.images("PNG", scale, clip)
        if (size := sum(len(image.data) for image in images)) > _MAX_SHOWN_BYTES:
            raise DsError(
                f"the screenshots take {size / 2**20:.1f} MiB, and at most {_MAX_SHOWN_BYTES // 2**20} can be shown; "
                "ask for fewer nodes or a lower scale"
            )
        return [*(Image(data=image.data, format="png") for image in images), shown_caption(target.file, images)]

    # Over HTTP the workspace is on the caller's machine.
    if not box.is_http:

        @box.tool("saveFigmaScreenshots", reaches_out=True, writes=True, destroys=True)
        async def save_figma_screenshots(
            ctx: Context,
            nodeIds: NodeIds = None,
            path: Annotated[
                str, Field(description='A folder, or a file such as "assets/logo.svg", in the folder of ds-mcp.toml')
            ] = "screenshots",
            imageFormat: Annotated[ImageFormat | None, Field(description="The file's ending, or else PNG")] = None,
            scale: Scale = 2,
            clip: Clip = False,
            fileKey: FileKey = None,
        ) -> str:
            """Export Figma nodes as image files in the workspace. Replaces an image of the same name."""
            to = destination(box.backend.config().folder, path, imageFormat)
            target = await opened(ctx, fileKey, nodeIds)
            images = await target.images(to.format, scale, clip)
            return saved_reply(target.file, await anyio.to_thread.run_sync(save, images, to))

    if box.backend.config().settings.bridge.allow_edits:
        params_by_request = "\n".join(["By request; untyped params are numbers.", *map(signature, EDITS)])

        @box.tool("editFigmaFile", reaches_out=True, writes=True, destroys=True)
        async def edit_figma_file(
            ctx: Context,
            request: Literal[*EDITS],  # type: ignore[valid-type]
            nodeIds: Annotated[NodeIds, Field(description='Figma links, or ids such as "37:8588"')] = None,
            params: Annotated[dict[str, Any] | None, Field(description=params_by_request)] = None,
            fileKey: FileKey = None,
        ) -> str:
            """Change the open Figma file, or its selection or view. Only when the user asks to change the design."""
            target = await opened(ctx, fileKey, nodeIds, (params or {}).get("parentId"))
            return edit_reply(target.file, request, await target.edit(request, params or {}))

    register_offline(box)
