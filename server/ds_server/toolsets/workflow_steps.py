"""Joins the workflow's files to the index. Only a step that needs the index waits for it, and none fails with it."""

from collections.abc import Callable
from pathlib import Path

import anyio
from mcp.server.mcpserver import Context

from ds_catalog.catalog import Snapshot
from ds_indexer.errors import DsError
from ds_server import questions
from ds_server.replies import Reply
from ds_server.replies.markdown import some
from ds_server.replies.workflow import completion, guides, plans, prompts, sessions, setup
from ds_server.toolbox import Toolbox
from ds_workflow import completing, verifying
from ds_workflow.creating import create_session
from ds_workflow.desk import Desk
from ds_workflow.files import reporting_os_errors
from ds_workflow.guidelines import Pages, indexed_pages
from ds_workflow.guides import guides_in, required_guides
from ds_workflow.kit import checked_needs, kit_for, needs_in
from ds_workflow.library import refresh_index
from ds_workflow.names import matching, unknown
from ds_workflow.progress import Progress, progress_of
from ds_workflow.sessions import Damaged, Session, sound
from ds_workflow.workspace import set_up


class Steps:
    def __init__(self, box: Toolbox) -> None:
        self._box = box
        self._desk = Desk(Path.cwd().resolve(), box.backend.config().folder)

    async def init(self, force: bool) -> str:
        return await _on_disk(lambda: setup.init_text(set_up(self._desk.project(), force)))

    async def create(self, name: str | None, worktree: bool | None) -> Reply:
        def create() -> Reply:
            others = [each for each in self._desk.sessions() if isinstance(each, Session)]
            session = create_session(self._desk.workspace(), name, worktree)
            sharing = [each for each in others if not each.worktree and not session.worktree]
            return sessions.created_reply(session, required_guides(self._desk.guiding(session), "session"), sharing)

        return await _on_disk(create)

    async def list_sessions(self) -> Reply:
        def listing() -> Reply:
            found = self._desk.sessions()
            whole = sorted((s for s in found if isinstance(s, Session)), key=lambda s: s.meta.created_at, reverse=True)
            return sessions.list_reply([*map(progress_of, whole)], [s for s in found if isinstance(s, Damaged)])

        return await _on_disk(listing)

    async def status(self, name: str | None) -> Reply:
        return sessions.status_reply(await self._progress(name))

    async def complete(self, ctx: Context, name: str | None, force: bool, project: str | None) -> Reply:
        session = await _on_disk(lambda: self._desk.find(name))
        if isinstance(session, Damaged) and name and force:
            return completion.damaged_reply(session, await _on_disk(lambda: completing.archive_damaged(session)))
        progress = await _on_disk(lambda: progress_of(sound(session)))
        verdict = await self._verdict(ctx, progress, project)
        if completing.obstacles_of(progress, verdict) and not force:
            raise DsError(completion.refusal_text(progress, verdict))
        return completion.completed_reply(
            progress, verdict, await _on_disk(lambda: completing.complete(progress, verdict))
        )

    async def begin_plan(self, ctx: Context, name: str | None, needs: str | None, project: str | None) -> Reply:
        session = await _on_disk(lambda: sound(self._desk.find(name)))
        if await _on_disk(session.plan):
            raise DsError(f'the session "{session.name}" already has a plan; call plan(action="get"), or edit plan.md')
        guessed = "" if needs and needs.strip() else needs_in(session.name)
        asked = checked_needs(guessed or needs or "")
        required = await _on_disk(lambda: required_guides(self._desk.guiding(session), "plan"))
        kit = await self._from_index(ctx, project, lambda index: kit_for(index, project, asked))
        return plans.planning_reply(session, kit, guessed, required)

    async def plan(self, name: str | None) -> Reply:
        session = await _on_disk(lambda: sound(self._desk.find(name)))
        if plan := await _on_disk(session.plan):
            return plans.plan_reply(session, plan)
        raise DsError(f'the session "{session.name}" has no plan; call plan(action="create")')

    async def guides(self, ctx: Context, session: str | None, project: str | None) -> Reply:
        own = await _on_disk(lambda: guides_in(self._desk.guides_for(session)))
        return guides.guides_reply(own, await self._pages(ctx, project))

    async def guide(self, ctx: Context, topic: str | None, session: str | None, project: str | None) -> Reply:
        own = {each.topic: each for each in await _on_disk(lambda: guides_in(self._desk.guides_for(session)))}
        if not topic:
            raise DsError('`topic` is needed; call guide(action="list"), and let the user choose')
        if names := matching(topic, own) or matching(topic.removesuffix(".md"), own):
            if (found := own[names[0]]).problem:
                raise DsError(found.problem)
            return guides.guide_reply(found.topic, found.text)
        indexed = await self._pages(ctx, project)
        pages = [page for page in indexed.pages if page.is_named(topic)]
        if len(pages) > 1:
            raise DsError(f"several pages go by that name; use one of: {some([page.topic for page in pages], 10)}")
        if not pages:
            error = unknown("guide", topic, [*own, *(page.topic for page in indexed.pages)])
            raise DsError(". ".join([str(error), *indexed.problems]))
        page = await self._box.read(ctx, lambda index: questions.get_guidelines(index, pages[0].project, pages[0].file))
        return guides.guide_reply(pages[0].topic, page.markdown())

    async def services(self, action: str, service: str | None, session: str | None, below: str | None) -> Reply:
        def answer() -> Reply:
            found = self._desk.choices(below)
            if action == "select":
                self._desk.select(found, service, session)
            elif action == "list" and len(found) == 1:
                self._desk.select(found, next(iter(found)), session)
            return setup.services_reply(found, self._desk.selected, self._desk.bound)

        return await _on_disk(answer)

    async def spec(self) -> str:
        return await _on_disk(lambda: prompts.spec_prompt(self._desk.workspace()))

    async def review(self, ctx: Context, name: str | None) -> str:
        progress = await self._progress(name)
        return prompts.review_prompt(progress, await self._verdict(ctx, progress, None))

    async def report(self, name: str | None) -> str:
        return await _on_disk(lambda: prompts.report_prompt(self._desk.archived(name)))

    async def _progress(self, name: str | None) -> Progress:
        return await _on_disk(lambda: progress_of(sound(self._desk.find(name))))

    async def _verdict(self, ctx: Context, progress: Progress, project: str | None) -> verifying.Verdict:
        config, changes = self._box.backend.config(), progress.changes
        if not verifying.code_among(changes):
            return verifying.Verdict(notes=verifying.nested_repositories(changes))
        try:
            await _on_disk(lambda: refresh_index(config, changes))
        except DsError as error:
            return verifying.unverified(changes, str(error))
        verdict = await self._from_index(ctx, project, lambda index: verifying.verify(index, config, project, changes))
        return verifying.unverified(changes, verdict) if isinstance(verdict, str) else verdict

    async def _pages(self, ctx: Context, project: str | None) -> Pages:
        pages = await self._from_index(ctx, project, lambda index: indexed_pages(index, project))
        return Pages([], [f"the design system's guidelines, as {pages}"]) if isinstance(pages, str) else pages

    async def _from_index[T](self, ctx: Context, project: str | None, question: Callable[[Snapshot], T]) -> T | str:
        """The answer, or why there is none. A misspelt project is the caller's mistake, and stays an error."""
        ids = {each.id for each in self._box.backend.config().settings.projects}
        if project and not matching(project.partition("@")[0], ids):
            raise unknown("project", project, sorted(ids))
        try:
            return await self._box.read(ctx, question)
        except DsError as error:
            return str(error)


async def _on_disk[T](work: Callable[[], T]) -> T:
    """In a thread, as it may wait for git or for another server's lock."""
    with reporting_os_errors():
        return await anyio.to_thread.run_sync(work)
