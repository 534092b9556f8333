"""The core tools. A schema is a prompt, so each description is written for an agent."""

from functools import partial
from typing import Annotated

from mcp.server.mcpserver import Context
from pydantic import Field

from ds_catalog.limits import MAX_RESULTS
from ds_catalog.lookup import NoneFound
from ds_parsers.model import TokenCategory
from ds_parsers.platforms import PlatformName
from ds_server import questions
from ds_server.replies import Include
from ds_server.toolbox import Format, Page, Project, Toolbox, as_list
from ds_server.usage.middleware import note
from ds_server.usage.observing import of_look_up

Limit = Annotated[int, Field(ge=1, le=MAX_RESULTS)]


def register(box: Toolbox) -> None:
    @box.tool("searchComponents")
    async def search_components(
        ctx: Context,
        query: Annotated[str, Field(description='A need ("confirm before deleting") or a name; several with ";"')],
        context: Annotated[str | None, Field(description='Where it goes, such as "checkout form"')] = None,
        platform: PlatformName | None = None,
        limit: Limit = 5,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Find the design system's components for a UI need. Call this before writing any UI."""
        return await box.answer(
            ctx,
            format,
            page,
            lambda index: questions.search_components(index, project, query, context, platform, limit),
            is_quick=box.backend.config().model == "default",
        )

    @box.tool("getComponent")
    async def get_component(
        ctx: Context,
        ids: Annotated[list[str], as_list, Field(description="Component ids or names, several at once")],
        include: Annotated[
            list[Include] | None, as_list, Field(description="props: all of them in full, shared ones too")
        ] = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Get components' exact import line, props with their allowed values, and an example."""
        try:
            return await box.answer(
                ctx, format, page, lambda index: questions.get_component(index, project, ids, include or ())
            )
        except NoneFound as error:
            note(partial(of_look_up, (), error.problems))
            raise

    @box.tool("getTheme")
    async def get_theme(
        ctx: Context,
        query: Annotated[str | None, Field(description='A purpose, a name, or a raw value ("#1a1a1a", "15px")')] = None,
        category: TokenCategory | None = None,
        mode: Annotated[str | None, Field(description='Such as "light" or "dark"; all when left out')] = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Find design tokens, each with the expression to type. With no arguments, a summary by category."""
        return await box.answer(
            ctx, format, page, lambda index: questions.get_theme(index, project, query, category, mode)
        )

    @box.tool("searchIcons")
    async def search_icons(
        ctx: Context,
        query: Annotated[str, Field(description="What the icon shows or stands for")],
        limit: Limit = 8,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Find icons that exist in the design system, with the expression and import for each."""
        return await box.answer(ctx, format, page, lambda index: questions.search_icons(index, project, query, limit))

    @box.tool("getGuidelines", reaches_out=True)
    async def get_guidelines(
        ctx: Context,
        query: Annotated[str | None, Field(description="A question, a heading, or a page's title or file")] = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Read the design system's written rules and docs. With no query, the list of pages."""
        return await box.answer(ctx, format, page, lambda index: questions.get_guidelines(index, project, query))

    @box.tool("getProject")
    async def get_project(
        ctx: Context,
        hint: Annotated[
            str | None, Field(description="A file path, an import or a dependency line, to pick project and version")
        ] = None,
        compare: Annotated[str | None, Field(description="An earlier version, to list what changed since")] = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Get the platform, version, installation and set-up. Lists the projects when there are several."""
        # Over HTTP a path is on the caller's machine, and must not be a way to look at this one's files.
        workspace = None if box.is_http else box.backend.config().folder
        return await box.answer(
            ctx, format, page, lambda index: questions.get_project(index, project, hint, compare, workspace)
        )

    @box.tool("checkCode")
    async def check_code(
        ctx: Context,
        code: Annotated[str, Field(description="A whole file, or a fragment")],
        filename: Annotated[str | None, Field(description="Tells the language; the file is not read")] = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Check UI code for components, props, tokens and icons that do not exist. Call this on all that you write."""
        return await box.answer(ctx, format, page, lambda index: questions.check_code(index, project, code, filename))
