"""Pieces that several workflow replies share."""

from collections.abc import Sequence
from pathlib import Path

from ds_server.replies.markdown import blocks, code, lines, shortened
from ds_workflow.changes import Change
from ds_workflow.guides import Guide
from ds_workflow.workspace import Workspace

_LINE_CHARACTERS = 300
_GUIDE_CHARACTERS = 10_000
"""Of all the guides in a reply that cannot be asked for again, and so has no second page."""


def path(place: Path | str) -> str:
    return code(str(place))


def listed(title: str, entries: Sequence[str], limit: int) -> str:
    shown = (f"- {shortened(entry, _LINE_CHARACTERS)}" for entry in entries[:limit])
    more = f"- … and {len(entries) - limit} more" if len(entries) > limit else ""
    return lines(f"{title} ({len(entries)}):", *shown, more) if entries else ""


def change_text(change: Change) -> str:
    return f"{path(change.path)} ({change.kind}{f' on the branch {code(change.branch)}' if change.branch else ''})"


def spec_text(workspace: Workspace) -> str:
    if spec := workspace.spec:
        return f"Read {path(spec)}: it holds what is true of the whole project."
    return "There is no SPEC.md. Ask the user whether to write one first, with the `spec` prompt, or to go on without."


def required_text(guides: Sequence[Guide]) -> str:
    parts, room = [], _GUIDE_CHARACTERS
    for guide in guides:
        text = guide.problem or guide.text.strip()
        if len(text) > room:
            text = f'Too long for this reply. Read it now: guide(action="read", topic="{guide.topic}").'
        room -= len(text)
        parts.append(f"## The team's guide {guide.topic}\n\n{text}")
    return blocks(*parts)
