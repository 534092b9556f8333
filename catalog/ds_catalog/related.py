"""The components that someone looking at one would want next."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ds_catalog.catalog import Snapshot
from ds_catalog.lookup import Found
from ds_indexer.entry import SURE, Entry

_SIMILAR = 6
_ALIKE = 0.5
"""Descriptions this alike are about the same job even when no pattern says so."""


@dataclass(frozen=True, slots=True)
class Related:
    within: list[Found]
    """Its parent, and what it only works inside."""
    parts: list[Found]
    same: list[Found]
    """Itself, under other names or from other modules."""
    similar: list[Found]
    """What an agent could pick in its place, likeliest first."""
    uses: list[Found]
    used_by: list[Found]


def related(index: Snapshot, found: Found) -> Related:
    project, component = found.project, found.entry.component
    others = [entry for entry in project.components.rows if entry is not found.entry]

    def listed(entries: Iterable[Entry]) -> list[Found]:
        return [Found(project, entry) for entry in entries]

    def named(*names: str | None) -> list[Found]:
        known = (name for name in dict.fromkeys(names) if name and name != component.name)
        return listed(project.by_name[name][0] for name in known if name in project.by_name)

    itself = component.alias_of or component.name
    part_names = {part.name for part in project.parts_of(component)}
    parts = listed(e for e in others if e.component.name in part_names and e.component.module == component.module)
    users = (e for e in others if component.name in e.component.uses)
    return Related(
        within=named(component.parent, component.requires),
        parts=parts,
        same=listed(e for e in others if itself == (e.component.alias_of or e.component.name)),
        similar=[] if component.parent else listed(_similar(index, found)),
        uses=named(*(name for name in component.uses if name not in part_names)),
        used_by=listed(e for e in users if not e.component.alias_of and e.component.name not in part_names),
    )


def sure_patterns(entry: Entry) -> list[str]:
    return [pattern for pattern, weight in entry.patterns.items() if weight >= SURE]


def _similar(index: Snapshot, found: Found) -> list[Entry]:
    rows, component = found.project.components.rows, found.entry.component
    own = set(sure_patterns(found.entry))
    # A shared pattern is worth more than any likeness, which is at most 1.
    closeness = index.ranker(found.project).likeness_to(rows.index(found.entry))
    closeness += [not own.isdisjoint(sure_patterns(entry)) for entry in rows]
    nearest = (rows[row] for row in np.argsort(-closeness, kind="stable") if closeness[row] >= _ALIKE)
    return [
        entry
        for entry in nearest
        if entry.component.kind == component.kind
        and not (entry.component.parent or entry.component.alias_of)
        and entry.component.name not in (component.name, component.alias_of)
    ][:_SIMILAR]
