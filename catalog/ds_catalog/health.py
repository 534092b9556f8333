"""How well a project's docs let agents find and use its components."""

from collections import Counter
from dataclasses import dataclass

from ds_catalog.lookup import Found
from ds_catalog.project import Project
from ds_catalog.related import sure_patterns
from ds_indexer.describe.template import says_more
from ds_indexer.entry import Entry, own_params


@dataclass(frozen=True, slots=True)
class Share:
    part: int
    whole: int


@dataclass(frozen=True, slots=True)
class Thin:
    """A component that says nothing of its purpose."""

    found: Found
    pattern: str | None
    """What search takes it for. With none, little but its name finds it."""
    rivals: int
    """How many other components are that pattern too, and so are not told from it."""


@dataclass(frozen=True, slots=True)
class Health:
    described: Share
    with_examples: Share
    documented_props: Share
    thin: list[Thin]
    """The hardest to find first, and modifiers and styles last."""


def health(project: Project) -> Health:
    """Parts are reached through their parent, and aliases and deprecated components need not be found."""
    entries = [
        entry
        for entry in project.components.rows
        if not (entry.component.parent or entry.component.alias_of) and entry.component.deprecated is None
    ]
    sizes = Counter(pattern for entry in entries for pattern in sure_patterns(entry))
    undescribed = [entry for entry in entries if not is_described(entry)]
    thin = []
    for entry in undescribed:
        pattern = next(iter(sure_patterns(entry)), None)
        thin.append(Thin(Found(project, entry), pattern, sizes[pattern] - 1 if pattern else 0))
    # The lexicon describes the only component of a pattern well enough, and a team's aliases are a description too.
    thin = [each for each in thin if (each.pattern is None or each.rivals) and not each.found.entry.aliases]
    thin.sort(key=_urgency)
    props = [(entry, param) for entry in entries for param in own_params(entry.component)]
    explained = sum(bool(p.doc or (entry.account and entry.account.props.get(p.name))) for entry, p in props)
    return Health(
        described=Share(len(entries) - len(undescribed), len(entries)),
        with_examples=Share(sum(bool(entry.component.examples) for entry in entries), len(entries)),
        documented_props=Share(explained, len(props)),
        thin=thin,
    )


def _urgency(thin: Thin) -> tuple[bool, bool, int, str]:
    component = thin.found.entry.component
    return component.kind != "component", thin.pattern is not None, -thin.rivals, component.name


def is_described(entry: Entry) -> bool:
    component = entry.component
    return bool(entry.account) or any(says_more(doc, component) for doc in (component.doc, component.page_intro))
