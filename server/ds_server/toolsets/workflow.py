"""The workflow tools and prompts. Their names and first arguments are AidFlow's."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

from mcp import MCPError
from mcp.server.mcpserver import Context
from mcp.types import INVALID_PARAMS
from pydantic import BeforeValidator, Field

from ds_indexer.errors import DsError
from ds_server.toolbox import Format, Handler, Page, Project, Toolbox, render
from ds_server.toolsets.workflow_steps import Steps

INSTRUCTIONS = """\
Work sessions: begin every conversation with session(action="list"), which gives each open task's progress, changed \
files and next item. For a new task: init (once), session create, plan create, build while ticking the boxes in \
plan.md, session complete. The user chooses guides, and whether to force."""

SessionName = Annotated[str | None, Field(description="The session; needless when one is active")]
Needs = Annotated[
    str | None,
    BeforeValidator(lambda value: "; ".join(map(str, value)) if isinstance(value, list) else value),
    Field(description='create: what the screen must show or do, in English, separated by ";"'),
]


def register(box: Toolbox) -> None:
    steps = Steps(box)
    _register_tools(box, steps)
    _register_prompts(box, steps)


def _register_tools(box: Toolbox, steps: Steps) -> None:
    @box.tool("init", writes=True)
    @_sendable
    async def init(
        force: Annotated[bool, Field(description="Restore missing files; nothing is overwritten")] = False,
    ) -> str:
        """Set up .aidflow/ for work sessions, once for a project."""
        return await steps.init(force)

    @box.tool("session", writes=True)
    @_sendable
    async def session(
        ctx: Context,
        action: Literal["create", "list", "status", "complete"],
        name: Annotated[str | None, Field(description='Such as "checkout-screen"; else the one active')] = None,
        worktree: Annotated[bool | None, Field(description="create: on its own git branch and worktree")] = None,
        force: Annotated[bool, Field(description="complete: despite open items or errors, if the user agrees")] = False,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Track a task across conversations. list resumes; complete checks the changed code and archives."""
        if action in ("create", "complete") and page > 1:
            raise DsError(f"{action} has one page; leave `page` out")
        match action:
            case "create":
                reply = await steps.create(name, worktree)
            case "list":
                reply = await steps.list_sessions()
            case "status":
                reply = await steps.status(name)
            case "complete":
                reply = await steps.complete(ctx, name, force, project)
        return render(reply, format, page)

    @box.tool("plan")
    @_sendable
    async def plan(
        ctx: Context,
        action: Literal["create", "get"] = "create",
        session: SessionName = None,
        needs: Needs = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """create: the components and tokens for a screen, questions for the user, and plan.md's form. get: read it."""
        reply = await (steps.begin_plan(ctx, session, needs, project) if action == "create" else steps.plan(session))
        return render(reply, format, page)

    @box.tool("guide", reaches_out=True)
    @_sendable
    async def guide(
        ctx: Context,
        action: Literal["list", "read"] = "list",
        topic: Annotated[str | None, Field(description="read: a topic from the list")] = None,
        session: SessionName = None,
        project: Project = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """List or read the team's guides and the design system's guidelines. Always let the user choose which."""
        asking = steps.guides(ctx, session, project) if action == "list" else steps.guide(ctx, topic, session, project)
        return render(await asking, format, page)

    @box.tool("select_service", writes=True)
    @_sendable
    async def select_service(
        action: Literal["list", "select", "status"] = "list",
        service: Annotated[str | None, Field(description="select: a name from the list")] = None,
        session: Annotated[str | None, Field(description="Select only for this session's guides")] = None,
        workspacePath: Annotated[str | None, Field(description="The folder of the project to look in")] = None,
        format: Format = "markdown",
        page: Page = 1,
    ) -> str:
        """Choose whose sessions and guides to use, where several folders have their own .aidflow/."""
        return render(await steps.services(action, service, session, workspacePath), format, page)


def _register_prompts(box: Toolbox, steps: Steps) -> None:
    @box.server.prompt()
    @_sendable_prompt
    async def spec() -> str:
        """Write or update SPEC.md: what is true of the whole project."""
        return await steps.spec()

    @box.server.prompt()
    @_sendable_prompt
    async def review(ctx: Context, session: SessionName = None) -> str:
        """Review a session's work against its plan, SPEC.md and the design system."""
        return await steps.review(ctx, session)

    @box.server.prompt()
    @_sendable_prompt
    async def report(session: Annotated[str | None, Field(description="The last completed, unless set")] = None) -> str:
        """Write the report of a completed session."""
        return await steps.report(session)


def _sendable(handler: Handler, refusal: Callable[[str], Exception] = DsError) -> Handler:
    """A file name that is not UTF-8 holds surrogates, which no message can carry."""

    @wraps(handler)
    async def encodable(*arguments: Any, **named: Any) -> str:
        try:
            text: str = await handler(*arguments, **named)
        except DsError as error:
            raise refusal(str(error).encode(errors="replace").decode()) from error
        return text.encode(errors="replace").decode()

    return encodable


def _sendable_prompt(handler: Handler) -> Handler:
    """From a prompt, the client is told the message of no other kind of error."""
    return _sendable(handler, lambda message: MCPError(INVALID_PARAMS, message))
