"""Whether a rule declares the theme, and for which mode."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from ds_parsers.names import words
from ds_parsers.token_modes import SCHEMES, THEME_WORDS, mode_named, scheme_in
from ds_parsers.tokens.css_syntax import calls, split_outside_brackets

MAX_SELECTOR_CHARS = 2000

_ROOTS = frozenset({":root", ":host", "html", "body"})
_NEUTRAL = frozenset({"&", "*", "::backdrop", ":where", ":is", ":host-context"})
_USUAL_DENSITIES = frozenset({"default", "medium", "normal", "regular", "standard"})
_SIMPLE_SELECTOR = re.compile(r"\[[^\[\]]*\]|::?[\w-]+|[.#]?[\w-]+|[&*]")
_ATTRIBUTE = re.compile(r"""\[([\w-]+)\s*(?:[~|^$*]?=\s*["']?([^"'\]]*))?""")
_THEMED_ROOT = re.compile(r"(\.[a-z]+-root)(?:[-_]+|\[data-)theme")
_COLOR_SCHEME = re.compile(r"prefers-color-scheme:\s*(light|dark)")


class Reach(IntEnum):
    THEME = 0
    CONDITIONAL = 1
    """Holds only at some widths, or in some browsers: a value for a token that has no other."""
    OVERRIDE = 2
    """May be a theme or a component's variant, as `.acme-dark` and `.btn-dark` are: declares no new token."""


@dataclass(frozen=True, slots=True)
class Scope:
    mode: str
    reach: Reach
    named: str = ""
    """The name of a theme that may be the only one, as `.acme-theme` is, or one of several, as `.black-theme` is."""


_MAYBE = "?"
"""Begins a label that goes to `Scope.named`."""
_Reading = tuple[list[str], Reach]
"""The labels that make up a mode's name, and the reach."""


@lru_cache(maxsize=4096)
def scopes_of(within: tuple[str, ...]) -> tuple[Scope, ...]:
    """The modes that a declaration inside these rules belongs to: none if it is a component's own."""
    if not any(not rule.startswith("@") or rule.startswith(("@theme", "@mixin", "@include")) for rule in within):
        return ()
    readings: list[_Reading] = [([], Reach.THEME)]
    for rule in within:
        inner = _at_rule(rule) if rule.startswith("@") else _selector_list(rule)
        readings = [([*outer, *labels], max(reach, other)) for outer, reach in readings for labels, other in inner]
        del readings[len(SCHEMES) * 4 :]
    return tuple(dict.fromkeys(_scope(labels, reach) for labels, reach in readings))


def root_classes(rules: Iterable[str]) -> set[str]:
    """`.acme-root` stands for the page, and not for a component's outer element, beside `.acme-root_theme_dark`."""
    return {found[1] for rule in rules if (found := _THEMED_ROOT.match(rule))}


def _scope(labels: list[str], reach: Reach) -> Scope:
    sure = [label for label in labels if not label.startswith(_MAYBE)]
    return Scope(mode_named(*sure), reach, " ".join(label[1:] for label in labels if label not in sure))


def _at_rule(rule: str) -> list[_Reading]:
    keyword = re.split(r"[\s(]", rule, maxsplit=1)[0]
    scheme = scheme_in(rule)
    if keyword in ("@theme", "@layer"):
        return [([], Reach.THEME)]
    if keyword == "@media" and (preferred := _COLOR_SCHEME.search(rule)):
        return [([preferred[1]], Reach.CONDITIONAL if rule.count("(") > 1 else Reach.THEME)]
    if keyword in ("@media", "@supports", "@container", "@if", "@else", "@each"):
        return [([], Reach.CONDITIONAL)]
    if keyword in ("@mixin", "@include", "@variant"):
        said = set(words(rule.partition("(")[0])[1:])
        if said <= set(SCHEMES) or said & (THEME_WORDS | {"tokens", "root"}):
            return [([scheme] if scheme else [], Reach.THEME)]
    return []


def _selector_list(rule: str) -> list[_Reading]:
    if len(rule) > MAX_SELECTOR_CHARS:
        return []
    for start, end, _ in reversed(list(calls(rule, ":not"))):
        rule = rule[:start] + rule[end:]
    selectors = [each for selector in split_outside_brackets(rule) for each in _alternatives(selector)]
    return [reading for selector in selectors if (reading := _selector(selector))]


def _alternatives(selector: str) -> list[str]:
    for function in (":where", ":is"):
        for start, end, arguments in calls(selector, function):
            # The `*` keeps an element's name from running into what stands before it.
            return [f"{selector[:start]}*{argument}{selector[end:]}" for argument in arguments]
    return [selector]


def _selector(selector: str) -> _Reading | None:
    parts = _SIMPLE_SELECTOR.findall(selector)
    if not parts or set(parts) <= _NEUTRAL - {"&"}:
        return None
    on_root = not _ROOTS.isdisjoint(parts) and not re.search(r"(?:root|html|body|host)[ >]+\*?[.\[][\w-]+$", selector)
    # `.acme-theme.acme-theme-next` is a theme as surely as `:root.acme-theme-next` is.
    classes = [part for part in parts if part.startswith(".") and words(part)[-1:] == ("theme",)]
    on_root |= any(f"{name}{name}-" in selector for name in classes)
    readings = [_qualifier(part, on_root) for part in parts if part not in _ROOTS and part not in _NEUTRAL]
    known = [reading for reading in readings if reading]
    if len(known) < len(readings):
        return None
    labels = [label for labels, _ in known for label in labels]
    # In `.dark .always-light`, the inner scheme holds.
    schemes = [label for label in labels if label in SCHEMES]
    return sorted(label for label in labels if label not in schemes) + schemes[-1:], max(
        (reach for _, reach in known), default=Reach.THEME
    )


def _qualifier(part: str, on_root: bool) -> _Reading | None:
    """What one class or attribute says about the theme."""
    if attribute := _ATTRIBUTE.match(part):
        name, value = words(attribute[1]), attribute[2] or ""
        if scheme := scheme_in(attribute[1]) if value in ("", "true") else None:
            return [scheme], Reach.THEME
        if THEME_WORDS.intersection(name) or name[-1:] in (("brand",), ("density",), ("contrast",)):
            return [] if value in ("auto", "system") else [value], Reach.THEME
        return ([value], Reach.OVERRIDE) if value in SCHEMES or (on_root and value) else None
    if not part.startswith("."):
        return None
    said, scheme = words(part), scheme_in(part)
    marker = max((index for index, word in enumerate(said) if word in THEME_WORDS), default=None)
    if marker is not None:
        after = said[marker + 1 :]
        labels = [" ".join(after)] if after else [scheme] if scheme else [_MAYBE + " ".join(said[:marker])]
        return labels, Reach.THEME if on_root or scheme or not after else Reach.OVERRIDE
    if "density" in said[:2] and len(said) == said.index("density") + 2:
        return [] if said[-1] in _USUAL_DENSITIES else [f"density {said[-1]}"], Reach.THEME
    if scheme:
        return [scheme], Reach.THEME if on_root or len(said) == 1 else Reach.OVERRIDE
    return None
