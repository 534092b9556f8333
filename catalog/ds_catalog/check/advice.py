"""What to write instead."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cache

from ds_catalog.check.api import Api
from ds_indexer.entry import SURE, Entry
from ds_indexer.errors import nearest
from ds_indexer.lexicon import patterns
from ds_parsers.model import Component, Param, Signature
from ds_parsers.names import folded, words
from ds_parsers.usage import Argument

MISSPELT = 80
"""How alike, out of 100, two names are when one is a slip for the other."""
SURE_SLIP = 88
"""The same for a name that may be anyone's."""
SEARCH = "describe the need to searchComponents"
SEARCH_ICONS = "find one with searchIcons"
_SIMILAR = 75
_LISTED = 12
_LONGEST_TYPE = 60
# What design systems call the same prop.
_SYNONYMS = (
    "color colour tone intent variant kind appearance status severity type theme style emphasis",
    "label title text heading header caption content children",
    "description subtitle message hint helper helpertext supportingtext placeholder body",
    "loading busy pending",
    "open opened visible shown show presented expanded",
    "disabled enabled",
    "checked selected on active",
    "click press tap action",
    "close dismiss cancel hide",
    "gap spacing space gutter",
    "size scale",
    "class classname",
    "for htmlfor",
    "error invalid validated",
)
_USUAL_ATTRIBUTES = tuple(Param(name, "") for name in ("onClick", "onChange", "className", "htmlFor"))
_ICON = re.compile(r"^(?:ic_|Icon(?=[A-Z]))|(?<=.)(?:Icon|-icon)$")
_FILLER = frozenset({"is", "has", "on", "request"})


def quoted(names: Iterable[str], separator: str = ", ") -> str:
    shown = [f"`{name}`" for name in names]
    return separator.join(shown[:_LISTED]) + (f" and {len(shown) - _LISTED} more" if len(shown) > _LISTED else "")


def instead(name: str, choices: Sequence[str], otherwise: str = "") -> str:
    """The closest of the choices; or all, if they are few or there is no other way to find one."""
    bare = {_ICON.sub("", choice): choice for choice in choices}
    slips, close = (
        [bare[each] for each in nearest(_ICON.sub("", name), bare, limit=3, cutoff=cutoff)]
        for cutoff in (MISSPELT, _SIMILAR)
    )
    if len(slips) == 1:
        return f"use `{slips[0]}`"
    if choices and (len(choices) <= _LISTED or not otherwise):
        akin = [each for meaning in _akin(name) for each in choices if _meaning(each) == meaning]
        return f"use {'one of ' * (len(choices) > 1)}{quoted(dict.fromkeys([*close, *akin, *choices]))}"
    return f"use {quoted(close, ' or ')}, or {otherwise}" if close else otherwise or "remove it"


def component_instead(api: Api, name: str, kinds: Container[str] = ("component", "modifier", "style")) -> str:
    preferred = (entries[0].component for entries in api.project.by_name.values())
    current = {each.name: each for each in preferred if each.deprecated is None and each.kind in kinds}
    if slips := nearest(name, current, cutoff=SURE_SLIP):
        return use(current[slips[0]])
    parts = words(name)
    family = [
        each.name
        for each in current.values()
        if not each.parent and words(each.name)[:-1] in (parts, parts[:-1] or parts)
    ]
    if len(family) > 1 and not api.has_house_prefix(name):
        return f"use one of {quoted(family)}, or {SEARCH}"
    shorter = (each for each in current.values() if words(each.name) in (parts[:-1], parts[1:]))
    if same_job := for_patterns(api, patterns_named(name)) or next(shorter, None):
        return f"{use(same_job)}, or {SEARCH}"
    return f"use one of {quoted(current)}" if 0 < len(current) <= _LISTED else SEARCH


def use(component: Component) -> str:
    return f"use `{component.name}`" + (f" (`{component.import_line}`)" if component.import_line else "")


def suggested(name: str, fix: str) -> str:
    """The one real name that a fix offers in place of an unknown one, if it has a favourite."""
    if favourite := re.match(r"use `([^`]+)`", fix):
        return favourite[1]
    return "".join(nearest(name, re.findall(r"`([^`]+)`", fix))) if fix.startswith("use one of") else ""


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

    entries = [entry for entry in offered(api) if sureness(entry) >= SURE]
    entries.sort(key=lambda e: (-sureness(e), wrapping not in e.component.primitives, len(e.component.name)))
    return entries[0].component if entries else None


def offered(api: Api) -> list[Entry]:
    """The components that can stand where a view does."""
    views = (entry for entry in api.project.components.rows if entry.component.kind == "component")
    return [entry for entry in views if entry.component.deprecated is None and entry.component.signatures]


def param_instead(argument: Argument, signature: Signature, given: Iterable[str | None]) -> str:
    """The parameter that takes this value, is spelt alike or means the same; failing that, all of them."""
    label, taken = argument.label or "", set(given)
    params = (*signature.params, *(_USUAL_ATTRIBUTES if signature.element else ()))
    free = {p.name: p for p in params if p.name not in taken and p.deprecated is None and not p.name.startswith("_")}
    own = [param for param in signature.params if param.name in free and not param.inherited_from]
    if holder := next((p for p in signature.params if any(field.name == label for field in p.fields)), None):
        return f"set `{label}` in {described(holder)}"
    said = words(label)
    candidates = [
        *(free[name] for name in nearest(label, free, cutoff=MISSPELT)),
        *(param for param in own if not set(argument.literals).isdisjoint(param.values)),
        *(param for meaning in _akin(label) for param in free.values() if _meaning(param.name) == meaning),
        *(param for param in own if set(said) < set(words(param.name))),
        *(param for param in own if len(said) > 1 and said[0] not in _FILLER and words(param.name)[:1] == said[:1]),
        *(free[name] for name in nearest(label, (param.name for param in own), cutoff=_SIMILAR)),
    ]
    needed = [param for param in own if param.required]
    if candidates := candidates or (needed if len(needed) == len(signature.params) == 1 else []):
        return f"use {described(candidates[0])}"
    return f"remove it; it also takes {quoted(param.name for param in own)}" if own else "remove it"


def _akin(name: str) -> list[str]:
    said = _meaning(name)
    return [said, *(word for group in map(str.split, _SYNONYMS) if said in group for word in group)]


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
