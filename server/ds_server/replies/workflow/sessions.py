"""The replies of session create, list and status."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, lines, shortened
from ds_server.replies.workflow.parts import change_text, listed, path, required_text, spec_text
from ds_workflow.guides import Guide
from ds_workflow.progress import Progress
from ds_workflow.sessions import PLAN, Damaged, Session

_IN_BRIEF = 15
"""Items and files of each session in a list."""
_IN_FULL = 500
_ITEM_CHARACTERS = 500


def created_reply(session: Session, guides: Sequence[Guide], sharing: Sequence[Session]) -> Reply:
    """`sharing` are the other active sessions in the same working tree."""

    def markdown() -> str:
        others = ", ".join(code(each.name) for each in sharing[:_IN_BRIEF])
        return blocks(
            lines(
                f"Created the session {code(session.name)} in {path(session.folder)}.",
                f"Do all of its work in the worktree {path(session.worktree.path)}, "
                f"on the branch {code(session.worktree.branch)}."
                if session.worktree
                else "",
                others and f"It shares its working tree with {others}, so each will count the other's changes too.",
            ),
            spec_text(session.workspace),
            required_text(guides),
        )

    def data() -> dict[str, Any]:
        return _identity(session) | {"guides": required_text(guides)}

    next_call = f'Next: plan(session="{session.name}", needs="what the screen must show or do; …").'
    return Reply(markdown, data, next_call)


def status_reply(progress: Progress) -> Reply:
    return Reply(lambda: status_text(progress, _IN_FULL), lambda: _data(progress), _next_call(progress))


def list_reply(sessions: Sequence[Progress], damaged: Sequence[Damaged]) -> Reply:
    def markdown() -> str:
        return blocks(
            *(status_text(each) for each in sessions),
            "" if sessions else "There is no active session.",
            listed("Damaged sessions", [f"{each.name}: {each.problem}" for each in damaged], _IN_FULL),
        )

    def data() -> dict[str, Any]:
        problems = [{"name": each.name, "problem": each.problem} for each in damaged]
        return {"sessions": [*map(_data, sessions)], "damaged": problems}

    if len(sessions) == 1:
        return Reply(markdown, data, _next_call(sessions[0]))
    ask = "Next: ask the user which session to resume, and read its plan."
    return Reply(markdown, data, ask if sessions else 'Next: session(action="create", name=…) to begin a task.')


def status_text(progress: Progress, limit: int = _IN_BRIEF) -> str:
    session, files = progress.session, progress.changes.files
    return blocks(
        lines(
            f"# Session {session.name} ({session.meta.status}, begun {session.meta.created_at:%Y-%m-%d})",
            f"Working folder: {path(progress.changes.folder)}"
            + (f", for the branch {code(session.worktree.branch)}" if session.worktree else ""),
            f"Project: {path(session.workspace.spec)}" if session.workspace.spec else "",
            *(f"Problem: {problem}" for problem in progress.problems),
        ),
        _plan_text(progress, limit),
        listed("Changed files", [*map(change_text, files)], limit) or "No file has changed." * (not progress.problems),
        f'session(action="status", name="{session.name}") lists more.' * (limit < min(len(files), _IN_FULL)),
    )


def _plan_text(progress: Progress, limit: int) -> str:
    plan, file = progress.plan, progress.session.folder / PLAN
    if plan is None:
        return "" if progress.problems else "There is no plan yet."
    placeholders = [str(item.line) for item in plan.remaining if item.is_placeholder]
    return lines(
        f"Plan: {len(plan.items) - len(plan.remaining)}/{len(plan.items)} done, in {path(file)}",
        "" if plan.items else "It has no checklist; write its tasks as `- [ ] task`.",
        f"Next item: {shortened(plan.next_item.text, _ITEM_CHARACTERS)}" if plan.next_item else "",
        listed("Remaining", [item.text for item in plan.remaining if not item.is_placeholder], limit),
        f"Template placeholders to fill in or delete, on lines: {', '.join(placeholders[:limit])}" * bool(placeholders),
    )


def _next_call(progress: Progress) -> str:
    name, plan = progress.session.name, progress.plan
    if plan is None:
        return f'Next: plan(session="{name}", needs=…), unless the task is too small for a plan.'
    if plan.remaining:
        return f'Next: do the next item and tick its box in plan.md. plan(action="get", session="{name}") has it all.'
    return f'Next: offer the user the `review` prompt, then session(action="complete", name="{name}").'


def _identity(session: Session) -> dict[str, Any]:
    return {
        "name": session.name,
        "status": session.meta.status,
        "created_at": session.stored["created_at"],
        "folder": str(session.folder),
        "worktree": session.worktree and session.worktree.model_dump(),
    }


def _data(progress: Progress) -> dict[str, Any]:
    plan = progress.plan
    checklist = plan and {
        "total": len(plan.items),
        "completed": len(plan.items) - len(plan.remaining),
        "next": plan.next_item and plan.next_item.text,
        "remaining": [item.text for item in plan.remaining],
    }
    changed = [*map(asdict, progress.changes.files)]
    return _identity(progress.session) | {"plan": checklist, "changed_files": changed, "problems": progress.problems}
