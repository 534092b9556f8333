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
    """How many texts went through the model."""
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    failure: str = ""


def compare(before: Sequence[Component], after: Sequence[Component]) -> Changes:
    old, new = ({(c.name, c.module): content_hash(c) for c in components} for components in (before, after))
    return Changes(
        added=tuple(key[0] for key in new if key not in old),
        changed=tuple(key[0] for key in new if key in old and old[key] != new[key]),
        removed=tuple(key[0] for key in old if key not in new),
    )
