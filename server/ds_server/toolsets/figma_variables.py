"""mapFigmaVariables, which needs no connection to Figma."""

from typing import Annotated, Any

from mcp.server.mcpserver import Context
from pydantic import Field

from ds_catalog.snapshot import Snapshot
from ds_figma.framework import Framework, choose_stack
from ds_figma.variables import Mapper, read_definitions
from ds_server.replies import Reply
from ds_server.replies.figma.variables import variables_reply
from ds_server.toolbox import Format, Page, Project, Toolbox

FrameworkChoice = Annotated[
    Framework | None,
    Field(description="web: CSS variables, for plain HTML, Vue or Svelte. The project's own when left out"),
]


def register(box: Toolbox) -> None:
    @box.tool("mapFigmaVariables")
    async def map_figma_variables(
        ctx: Context,
        variables: Annotated[
            dict[str, Any] | str, Field(description='As get_variable_defs gives them: {"Text/primary": "#1a1a1a"}')
        ],
        framework: FrameworkChoice = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Turn Figma variables that you already have into the design system's tokens. Does not call Figma."""
        definitions = read_definitions(variables)
        config = box.backend.config().settings.figma

        def question(index: Snapshot) -> Reply:
            stack = choose_stack(index, project, framework, config.legacy)
            return variables_reply(Mapper(index, stack, config).map(definitions))

        return await box.answer(ctx, format, page, question)
