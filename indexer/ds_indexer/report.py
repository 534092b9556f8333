"""What an indexing run found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ds_indexer.entry import content_hash
from ds_parsers.model import Component, Skipped


@dataclass(frozen=True, slots=True)
class Changes:
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ProjectReport:
    project: str
    platform: str = ""
    counts: dict[str, int] = field(default_factory=dict)
    changes: Changes = Changes()
    embedded: int = 0
    """How many texts of those facts went through the model."""
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    failure: str = ""


def compare(before: Sequence[Component], after: Sequence[Component]) -> Changes:
    old, new = ({(component.name, content_hash(component)) for component in both} for both in (before, after))
    old_names, new_names = {name for name, _ in old}, {name for name, _ in new}
    return Changes(
        added=tuple(sorted(new_names - old_names)),
        changed=tuple(sorted({name for name, _ in old ^ new} & old_names & new_names)),
        removed=tuple(sorted(old_names - new_names)),
    )
