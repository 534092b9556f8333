"""What to write instead."""

from collections.abc import Iterable, Sequence
from functools import cache

from ds_catalog.check.api import Api
from ds_indexer.entry import Entry
from ds_indexer.errors import nearest
from ds_indexer.lexicon import patterns
from ds_parsers.model import Component, Param, Signature
from ds_parsers.names import folded, words
from ds_parsers.usage import Argument

MISSPELT = 82
"""How alike, out of 100, two names are when one is a slip for the other."""
_SIMILAR = 70
_SURE_PATTERN = 0.7
_LISTED = 12
_LONGEST_TYPE = 60
# What design systems call the same prop.
_SYNONYMS = (
    "color colour tone intent variant kind appearance status severity type theme style emphasis",
    "label title text heading header caption",
    "description subtitle message hint helper body",
    "loading busy pending",
    "open opened visible shown show presented expanded",
    "disabled enabled",
    "checked selected on active",
    "click press tap action",
    "close dismiss cancel hide",
    "gap spacing space gutter",
    "size scale",
    "error invalid validated",
)
_FILLER = frozenset({"is", "has", "on", "request"})


def quoted(names: Iterable[str], separator: str = ", ") -> str:
    shown = [f"`{name}`" for name in names]
    return separator.join(shown[:_LISTED]) + (f" and {len(shown) - _LISTED} more" if len(shown) > _LISTED else "")


def instead(name: str, choices: Sequence[str], otherwise: str) -> str:
    """The closest of the choices, all of them if they are few, or else how to find one."""
    close = nearest(name, choices, limit=3, cutoff=_SIMILAR)
    if close and nearest(name, close[:1], cutoff=MISSPELT) and not nearest(name, close[1:], cutoff=MISSPELT):
        return f"use `{close[0]}`"
    if 0 < len(choices) <= _LISTED:
        return f"use one of {quoted(dict.fromkeys([*close, *choices]))}"
    close = close or nearest(name, choices, limit=3)
    return f"use {quoted(close, ' or ')}, or {otherwise}" if close else otherwise


def component_instead(api: Api, name: str) -> str:
    current = [each for each, entries in api.project.by_name.items() if entries[0].component.deprecated is None]
    if not nearest(name, current, cutoff=MISSPELT) and (same_job := for_patterns(api, patterns_named(name))):
        return use(same_job)
    return instead(name, current, "describe the need to searchComponents")


def use(component: Component) -> str:
    return f"use `{component.name}`" + (f" (`{component.import_line}`)" if component.import_line else "")


def patterns_named(name: str) -> list[str]:
    """The UI patterns that the longest ending of a name stands for: `FancyDropdown` is a dropdown."""
    parts = words(name)
    endings = ("".join(parts[start:]) for start in range(len(parts)))
    return next(filter(None, map(_patterns_by_name().get, endings)), [])


def is_pattern_name(parts: Sequence[str]) -> bool:
    return "".join(parts) in _patterns_by_name()


@cache
def _patterns_by_name() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for pattern in patterns().values():
        for name in pattern.names:
            found.setdefault(folded(name), []).append(pattern.id)
    return found


def for_patterns(api: Api, ids: Sequence[str], wrapping: str = "") -> Component | None:
    """The current component that is most surely one of these patterns."""

    def sureness(entry: Entry) -> float:
        return max((entry.patterns.get(each, 0) for each in ids), default=0)

    entries = [entry for entry in offered(api) if sureness(entry) >= _SURE_PATTERN]
    entries.sort(key=lambda e: (-sureness(e), wrapping not in e.component.primitives, len(e.component.name)))
    return entries[0].component if entries else None


def offered(api: Api) -> list[Entry]:
    rows = api.project.components.rows
    return [
        e for e in rows if e.component.deprecated is None and e.component.kind != "style" and e.component.signatures
    ]


def param_instead(argument: Argument, signature: Signature, given: Iterable[str | None]) -> str:
    """The parameter that takes this value, is spelt alike or means the same; failing that, all of them."""
    label, taken = argument.label or "", set(given)
    free = {p.name: p for p in signature.params if p.name not in taken and p.deprecated is None}
    own = [param for param in free.values() if not param.inherited_from]
    said = _meaning(label)
    akin = [word for group in map(str.split, _SYNONYMS) if said in group for word in group]
    candidates = [
        *(free[name] for name in nearest(label, free, cutoff=MISSPELT)),
        *(param for param in own if not set(argument.literals).isdisjoint(param.values)),
        *(param for word in (said, *akin) for param in own if _meaning(param.name) == word),
        *(free[name] for name in nearest(label, free, cutoff=_SIMILAR)),
    ]
    if candidates:
        return f"use {described(candidates[0])}"
    return f"remove it; it also takes {quoted(param.name for param in own)}" if own else "remove it"


def _meaning(name: str) -> str:
    return "".join(word for word in words(name) if word not in _FILLER) or name.removeprefix("is").lower()


def described(param: Param) -> str:
    name = f"`{param.name}`" + (" (without a label)" if param.unlabeled else "")
    if param.values:
        return f"{name}: {values_of(param)}"
    return f"{name}: `{param.type}`" if 0 < len(param.type) <= _LONGEST_TYPE else name


def values_of(param: Param, first: Sequence[str] = ()) -> str:
    values = list(dict.fromkeys([*first, *param.values]))
    return " | ".join(values[:_LISTED]) + (f" | … {len(values) - _LISTED} more" if len(values) > _LISTED else "")


def shape(name: str, signature: Signature) -> str:
    """`Button(_, tone?, action)`."""
    labels = (("_" if p.unlabeled else p.name) + ("" if p.required else "?") for p in signature.params)
    return f"`{name}({', '.join(labels)})`"


def replacement(message: str, otherwise: str) -> str:
    return " ".join(message.split()) or otherwise
