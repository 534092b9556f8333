"""What session complete says, when it refuses and when it archives."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from ds_indexer.plurals import counted
from ds_server.replies import Reply
from ds_server.replies.check import finding_text, unchecked_text
from ds_server.replies.markdown import blocks, code, lines
from ds_server.replies.workflow.parts import listed, path
from ds_workflow.completing import Obstacles, obstacles_of
from ds_workflow.progress import Progress
from ds_workflow.sessions import Damaged
from ds_workflow.verifying import Verdict

# With lines of 300 characters, these keep a reply that has no second page under the limit.
_ERRORS = 20
_OTHERS = 6


def refusal_text(progress: Progress, verdict: Verdict) -> str:
    return blocks(
        f'the session "{progress.session.name}" cannot be completed yet.',
        obstacles_text(obstacles_of(progress, verdict)),
        listed("Notes", verdict.notes, _OTHERS),
        "Settle these and call again. Only if the user agrees to leave them, pass force=true; they are then recorded.",
    )


def obstacles_text(obstacles: Obstacles) -> str:
    return blocks(
        listed("Unchecked items in plan.md", obstacles.unchecked_items, _OTHERS * 2),
        listed("Errors from checkCode", obstacles.errors, _ERRORS),
        listed("Could not be checked", obstacles.not_checked, _OTHERS),
    )


def check_text(verdict: Verdict) -> str:
    """All but the errors, which are obstacles."""
    warnings = [f"{name}:{each.line}: {finding_text(each)}" for name, each in verdict.findings("warning")]
    gaps = [f"{name}: {unchecked_text(gap)}" for name, report in verdict.reports.items() for gap in report.unchecked]
    using = sum(bool(report.checked or report.findings) for report in verdict.reports.values())
    found = f"{counted(len(verdict.findings('error')), 'error')}, {counted(len(warnings), 'warning')}"
    summary = f"checkCode read {counted(len(verdict.reports), 'file')}, {using} using the design system: {found}."
    return blocks(
        summary if verdict.reports else "checkCode was run on no file.",
        listed("Warnings", warnings, _OTHERS),
        listed("Not fully checked", [*verdict.notes, *gaps], _OTHERS // 2),
    )


def completed_reply(progress: Progress, verdict: Verdict, archive: Path) -> Reply:
    session, obstacles = progress.session, obstacles_of(progress, verdict)

    def markdown() -> str:
        return blocks(
            lines(
                f"Completed {code(session.name)}, with {counted(len(progress.changes.files), 'changed file')}.",
                f"It is archived in {path(archive)}.",
            ),
            check_text(verdict),
            blocks("It was forced past these, as its meta.json records.", obstacles_text(obstacles)) * bool(obstacles),
            f"The branch {code(session.worktree.branch)} and the worktree {path(session.worktree.path)} were not "
            "touched. Ask the user whether to merge the one and remove the other."
            if session.worktree
            else "",
        )

    def data() -> dict[str, Any]:
        return {
            "name": session.name,
            "archive": str(archive),
            "changed": len(progress.changes.files),
            "checked": len(verdict.reports),
            "forced": {kind: len(each) for kind, each in asdict(obstacles).items()} if obstacles else None,
            "notes": verdict.notes,
        }

    offer = "Next: offer the user the `report` prompt, and `spec` if this task changed the project's conventions."
    return Reply(markdown, data, offer)


def damaged_reply(session: Damaged, archive: Path) -> Reply:
    text = f"Moved the damaged session {code(session.name)} to {path(archive)} as it was. Nothing was checked."
    return Reply(lambda: text, lambda: {"name": session.name, "archive": str(archive), "problem": session.problem})
