"""What changed between two versions of a project."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from ds_catalog.project import Project
from ds_parsers.model import Component, Icon, Param, Token
from ds_parsers.names import words

_SUCCESSOR = re.compile(
    r"(?:(?<!not )(?<!n't )(?<!never )\buse|renamed(?: to)?|replaced? (?:by|with)|in favou?r of)"
    r"[\s:`{\[<]+(?:@link |the )?([\w.-]+)",
    re.IGNORECASE,
)
_TELLING_PARAMS = 3
"""Fewer parameters than this are the same by chance."""


@dataclass(frozen=True, slots=True)
class Difference:
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    deprecated: dict[str, str] = field(default_factory=dict)
    """Newly so, with the message."""
    changed: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any((self.added, self.removed, self.renamed, self.deprecated, self.changed))


@dataclass(frozen=True, slots=True)
class VersionChanges:
    old: str
    new: str
    components: Difference
    props: dict[str, Difference]
    """By the component's new name."""
    tokens: Difference
    icons: Difference


def compare_versions(old: Project, new: Project) -> VersionChanges:
    before, after = ({name: entries[0].component for name, entries in p.by_name.items()} for p in (old, new))

    def is_same_kind(was: str, now: str) -> bool:
        first, second = old.by_name[was][0], new.by_name[now][0]
        kinds = {*first.patterns, *words(was)} & {*second.patterns, *words(now)}
        return bool(kinds) or not (first.patterns and second.patterns)

    components = _difference(before, after, _component_likeness, _moved, is_same_kind)
    pairs = {name: name for name in before if name in after} | components.renamed
    props = {
        now: _prop_difference(old.complete(before[was]), new.complete(after[now]))
        for was, now in pairs.items()
        if before[was].signatures != after[now].signatures
    }
    old_tokens, new_tokens = ({token.expression: token for token in p.tokens.rows} for p in (old, new))
    old_icons, new_icons = ({icon.name: icon for icon in p.icons.rows} for p in (old, new))
    return VersionChanges(
        old=old.key,
        new=new.key,
        components=components,
        props={name: difference for name, difference in props.items() if difference},
        tokens=_difference(old_tokens, new_tokens, _token_likeness, _revalued),
        icons=_difference(old_icons, new_icons, lambda icon: [], lambda *_: ""),
    )


def _difference[Fact: (Component, Param, Token, Icon)](
    before: Mapping[str, Fact],
    after: Mapping[str, Fact],
    likeness: Callable[[Fact], list[Hashable]],
    change: Callable[[Fact, Fact], str],
    is_plausible: Callable[[str, str], bool] = lambda *_: True,
) -> Difference:
    gone, came = [name for name in before if name not in after], [name for name in after if name not in before]
    kept = [name for name in after if name in before]
    # The old version's own deprecation notice is the best evidence of a new name.
    renamed = {
        name: successor[0]
        for name in gone
        if len(successor := [word for word in _successors(before[name].deprecated) if word in after]) == 1
    }
    alike: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, (names, facts) in enumerate(((gone, before), (came, after))):
        for name in names:
            for mark in likeness(facts[name]):
                alike[mark][side].append(name)
    for was, now in alike.values():
        if (
            len(was) == len(now) == 1
            and was[0] not in renamed
            and now[0] not in renamed.values()
            and is_plausible(was[0], now[0])
        ):
            renamed[was[0]] = now[0]
    return Difference(
        added=[name for name in came if name not in renamed.values()],
        removed=[name for name in gone if name not in renamed],
        renamed=renamed,
        deprecated={
            name: message
            for name in kept
            if (message := after[name].deprecated) is not None and before[name].deprecated is None
        },
        changed={name: how for name in kept if (how := change(before[name], after[name]))},
    )


def _successors(message: str | None) -> list[str]:
    return list(dict.fromkeys(name.rstrip(".") for name in _SUCCESSOR.findall(message or "")))


def _prop_difference(old: Component, new: Component) -> Difference:
    params = _params(new)
    difference = _difference(_params(old), params, _param_likeness, _retyped)
    difference.changed.update((name, "new and required") for name in difference.added if params[name].required)
    return difference


def _params(component: Component) -> dict[str, Param]:
    return {param.name: param for signature in component.signatures for param in signature.params}


def _component_likeness(component: Component) -> list[Hashable]:
    """Marks that a rename keeps. One counts only if exactly one lost and one new component have it."""
    params = frozenset(_params(component))
    marks: list[Hashable] = [params] if len(params) >= _TELLING_PARAMS else []
    if params or component.doc:
        marks.append(component.source.replace(component.name.rpartition(".")[2], ""))
    return marks


def _param_likeness(param: Param) -> list[Hashable]:
    return [(param.type, param.doc, param.values)] if param.doc or param.values else []


def _token_likeness(token: Token) -> list[Hashable]:
    return [(token.category, *token.values.items(), words(token.name)[-1:])] if token.values else []


def _moved(old: Component, new: Component) -> str:
    return "" if old.module == new.module else f"now {new.import_line}"


def _retyped(old: Param, new: Param) -> str:
    lost = [value for value in old.values if value not in new.values] if new.closed else []
    gained = [value for value in new.values if value not in old.values]
    changes = (
        "now required" if new.required and not old.required else "",
        f"no longer takes {', '.join(lost)}" if lost else "",
        f"also takes {', '.join(gained)}" if gained else "",
        f"was {old.type}, now {new.type}" if old.type != new.type and not lost and not gained else "",
        f"default was {old.default}, now {new.default}" if old.default != new.default else "",
    )
    return "; ".join(filter(None, changes))


def _revalued(old: Token, new: Token) -> str:
    return (
        ""
        if old.values == new.values
        else f"was {', '.join(old.values.values())}, now {', '.join(new.values.values())}"
    )
