"""Ends a session: what stands in the way, and the move to history."""

from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path

from ds_indexer.errors import DsError
from ds_indexer.state import replace_file
from ds_workflow.files import json_bytes
from ds_workflow.names import unused
from ds_workflow.progress import Progress
from ds_workflow.sessions import META, Damaged, Session, open_session, timestamp
from ds_workflow.verifying import Verdict

_RECORD_KEY = "ds_mcp"
_RECORD_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Obstacles:
    """Each refuses completion, and is recorded if `force` overrides it."""

    unchecked_items: list[str]
    errors: list[str]
    not_checked: list[str]

    def __bool__(self) -> bool:
        return any(asdict(self).values())


def obstacles_of(progress: Progress, verdict: Verdict) -> Obstacles:
    return Obstacles(
        [item.text or f"(empty, on line {item.line})" for item in (progress.plan.remaining if progress.plan else [])],
        [f"{name}:{f.line}: {f.message}; {f.fix} [{f.rule}]" for name, f in verdict.findings("error")],
        [*progress.problems, *(f"{name}: {reason}" for name, reason in verdict.missed.items())],
    )


def complete(progress: Progress, verdict: Verdict) -> Path:
    """Archives the session as it was when `progress` was read, whatever its obstacles."""
    session, obstacles = progress.session, obstacles_of(progress, verdict)
    record = {
        "format": _RECORD_FORMAT,
        "checked_files": [*verdict.reports],
        "warnings": len(verdict.findings("warning")),
        "notes": verdict.notes,
        "forced": asdict(obstacles) if obstacles else None,
    }
    ending = {
        "status": "completed",
        "completed_at": timestamp(),
        "changed_files": [change.path for change in progress.changes.files],
        _RECORD_KEY: record,
    }
    with session.workspace.locked():
        _require_unchanged(session)
        if not progress.problems and session.plan() != progress.plan:
            raise DsError("plan.md was edited while the code was being checked; call again")
        archive = _place_in_history(session)
        replace_file(session.folder / META, json_bytes(session.stored | ending))
        return session.folder.rename(archive)


def archive_damaged(session: Damaged) -> Path:
    """Its files stay as they are."""
    with session.workspace.locked():
        _require_unchanged(session)
        return session.folder.rename(_place_in_history(session))


def _require_unchanged(session: Session | Damaged) -> None:
    if open_session(session.workspace, session.name, session.folder) != session:
        raise DsError(f'the session "{session.name}" was just completed or changed elsewhere; call session list')


def _place_in_history(session: Session | Damaged) -> Path:
    history, day = session.workspace.path("history"), date.today().strftime(session.workspace.settings().date_pattern)
    history.mkdir(exist_ok=True)
    return unused(history, f"{day}_{session.name.replace('/', '-')}")
