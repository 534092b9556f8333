"""Where a session stands. A part that cannot be read is named, and the rest is still told."""

from dataclasses import dataclass

from ds_indexer.errors import DsError
from ds_workflow.changes import Changes, changes_of
from ds_workflow.checklist import Plan
from ds_workflow.sessions import Session


@dataclass(frozen=True, slots=True)
class Progress:
    session: Session
    plan: Plan | None
    changes: Changes
    problems: list[str]


def progress_of(session: Session) -> Progress:
    root = session.workspace.root
    plan, changes, problems = None, Changes(root, [], root), []
    try:
        plan = session.plan()
    except DsError as error:
        problems.append(f"the plan cannot be read: {error}")
    try:
        changes = changes_of(session)
    except DsError as error:
        problems.append(f"the changed files cannot be listed: {error}")
    return Progress(session, plan, changes, problems)
