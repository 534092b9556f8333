"""Finds components by id or name, and gives them in the exported shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from ds_catalog.catalog import Snapshot
from ds_catalog.limits import MAX_IDS, checked_query
from ds_catalog.project import Project
from ds_indexer.entry import Entry
from ds_indexer.errors import DsError, nearest
from ds_parsers.model import Component
from ds_parsers.names import folded

_ALWAYS_EXPORTED = frozenset({"name", "type", "required", "nullable", "default", "doc", "signatures", "params"})


@dataclass(frozen=True, slots=True)
class Found:
    project: Project
    entry: Entry

    @property
    def id(self) -> str:
        return self.project.id_of(self.entry.component)

    @property
    def component(self) -> Component:
        return self.project.complete(self.entry.component)


class UnknownComponent(DsError):
    def __init__(self, name: str, projects: Sequence[Project], close: Sequence[str]) -> None:
        hint = f"nearest: {', '.join(close)}. Or describe" if close else "describe"
        super().__init__(f'there is no component "{name}"; {hint} the need to searchComponents')
        self.name = name
        self.projects = [project.key for project in projects]
        self.nearest = "".join(close[:1])


class NoneFound(DsError):
    def __init__(self, problems: Sequence[DsError]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def look_up(snapshot: Snapshot, ids: Sequence[str], project: str | None) -> tuple[list[Found], list[DsError]]:
    """The components found, and an error for each id that is none. It is an error if all are."""
    if not 0 < len(ids) <= MAX_IDS:
        raise DsError(f"ids must hold from 1 to {MAX_IDS} component ids or names")
    snapshot.select(project)
    found, problems = [], []
    for wanted in dict.fromkeys(ids):
        try:
            found.append(_find(snapshot, checked_query(wanted, "an id"), project))
        except DsError as error:
            problems.append(error.with_traceback(None))
    if not found:
        raise NoneFound(problems)
    return found, problems


def exported(found: Found) -> dict[str, Any]:
    entry = found.entry
    facts = without_blanks(found.component)
    extra = {"summary": entry.summary, "description": entry.description, "patterns": list(entry.patterns)}
    account = {"account": without_blanks(entry.account)} if entry.account else {}
    return {"id": found.id, "project": found.project.key} | facts | extra | account


def without_blanks(fact: object) -> dict[str, Any]:
    """A fact as JSON data, without the fields that say nothing."""

    def prune(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [prune(item) for item in value]
        if not isinstance(value, dict):
            return value
        return {
            "import" if key == "import_line" else key: prune(item)
            for key, item in value.items()
            if item or key in _ALWAYS_EXPORTED or key == "import_line" or (key == "deprecated" and item is not None)
        }

    return dict(prune(msgspec.to_builtins(fact)))


def _find(snapshot: Snapshot, wanted: str, project: str | None) -> Found:
    owner, _, path = wanted.rpartition(":")
    module, _, name = path.strip("</>() ").rpartition("/")
    # An id with no version is of the version that the call is about.
    projects = snapshot.select(project if owner in ("", (project or "").partition("@")[0]) else owner)
    for spelling in (str, folded):
        matches = [found for p in projects if (found := _in_project(p, name, module, spelling))]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise DsError(
                f'"{name}" is in several projects; pass `project` or an id: {", ".join(m.id for m in matches)}'
            )
    raise _unknown(name, projects)


def _in_project(project: Project, name: str, module: str, spelling: Callable[[str], str]) -> Found | None:
    key = spelling(name)
    namesakes = (entry for known, entries in project.by_name.items() if spelling(known) == key for entry in entries)
    return next((Found(project, entry) for entry in namesakes if module in ("", entry.component.module)), None)


def _unknown(name: str, projects: Sequence[Project]) -> DsError:
    for project in projects:
        if icon := next((icon for icon in project.icons.rows if icon.name == name), None):
            return DsError(f'"{name}" is an icon: {icon.expression} with {icon.import_line or "no import"}')
    names = {known: None for project in projects for known in project.by_name}
    prefixed = [e.component.name for p in projects for e in p.components.rows if folded(e.plain_name) == folded(name)]
    close = list(dict.fromkeys(prefixed + nearest(name, names, limit=3)))[:3]
    return UnknownComponent(name, projects, close)
