"""What the figma and the bridge toolsets have in common."""

from typing import Annotated
from weakref import WeakSet

from mcp.server.mcpserver import Context
from pydantic import Field

from ds_figma.framework import choose_stack
from ds_indexer.errors import DsError
from ds_server.replies.figma.inspection import inspection_reply
from ds_server.toolbox import Format, Project, Toolbox
from ds_server.toolsets import figma_variables
from ds_server.toolsets.figma_variables import FrameworkChoice

NodeId = Annotated[
    str | None, Field(description='A Figma link, or an id such as "37:8588". Leave out for the current selection')
]

_registered: WeakSet[Toolbox] = WeakSet()


def require_whole_access(box: Toolbox, ctx: Context) -> None:
    """Whatever is open in this machine's Figma belongs to no project, so no list of projects can cover it."""
    if box.scope(ctx) is not None:
        raise DsError(
            "this tool reaches the Figma on the server's machine, and your token is limited to some projects; "
            "run ds-mcp on your own machine, or pass the variables to mapFigmaVariables"
        )


def register_offline(box: Toolbox) -> None:
    """Adds the tools that need no connection to Figma, unless the other toolset has."""
    if box in _registered:
        return
    _registered.add(box)
    figma_variables.register(box)

    @box.tool("getFigmaInspection")
    async def get_figma_inspection(
        ctx: Context, framework: FrameworkChoice = None, project: Project = None, format: Format = "markdown"
    ) -> str:
        """Get the five steps for reviewing written code against its Figma design. Does not call Figma."""
        legacy = box.backend.config().settings.figma.legacy
        return await box.answer(
            ctx, format, 1, lambda index: inspection_reply(choose_stack(index, project, framework, legacy))
        )
