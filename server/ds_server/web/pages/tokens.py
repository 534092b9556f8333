"""Tokens, each drawn in every mode that it has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ds_catalog.theme import theme
from ds_parsers.model import DEFAULT_MODE, Token, TokenCategory
from ds_parsers.names import words
from ds_server.web.rendering import View
from ds_server.web.samples import Sample, sample_of
from ds_server.web.samples.values import pixels
from ds_server.web.visit import Visit

_PER_PAGE = 120
_IN_OVERVIEW = 12
_MODES = 8
_SCALES = ("spacing", "size", "radius", "border")
_FIRST_MODES = (DEFAULT_MODE, "light", "dark")


@dataclass(frozen=True, slots=True)
class Variant:
    mode: str
    value: str
    sample: Sample | None

    @property
    def is_dark(self) -> bool:
        return "dark" in words(self.mode)


def page(visit: Visit) -> View:
    project, query = visit.project, visit.get("q")
    category = next((name for name in get_args(TokenCategory) if name == visit.get("category")), None)
    found = theme(visit.index, project, query, category, None)
    groups: dict[str, Sequence[Token]]
    if query:
        groups = {"matches": [match.token for match in found.matches]}
    elif category:
        groups = {category: _in_order(found.categories.get(category, ()))}
    else:
        groups = {name: _cross_section(tokens) for name, tokens in found.categories.items()}
    shown = {name: visit.slice(tokens, _PER_PAGE) for name, tokens in groups.items()}
    facts = {"project": project, "theme": found, "category": category, "groups": shown}
    return View("tokens.html", facts | {"variants": _variants, "longest_bar": _longest_bar})


def _in_order(tokens: Sequence[Token]) -> list[Token]:
    """A scale reads from small to large, and the rest as the library lists them."""

    def size(token: Token) -> tuple[bool, float]:
        amount = (pixels(_first_value(token)) or 0) if token.category in _SCALES else 0
        return amount < 0, abs(amount)

    return sorted(tokens, key=lambda token: (_tier(token), size(token)))


def _tier(token: Token) -> int:
    """Colours that change with the mode are the ones to use, and the rest is their palette."""
    if token.deprecated is not None:
        return 3
    if sample_of(token, _first_value(token)) is None:
        return 2
    return int(token.category == "color" and len(token.values) < 2)


def _cross_section(tokens: Sequence[Token]) -> Sequence[Token]:
    """Neighbours are much alike, so the first few would say little of a category."""
    ordered = _in_order(tokens)
    best = _tier(ordered[0])
    pool = [token for token in ordered if _tier(token) == best]
    if len(pool) <= _IN_OVERVIEW:
        return ordered[:_IN_OVERVIEW]
    return [pool[(2 * step + 1) * len(pool) // (2 * _IN_OVERVIEW)] for step in range(_IN_OVERVIEW)]


def _first_value(token: Token) -> str:
    return next(iter(token.values.values()), "")


def _variants(token: Token) -> list[Variant]:
    modes = dict.fromkeys([*(mode for mode in _FIRST_MODES if mode in token.values), *token.values])
    return [Variant(mode, token.values[mode], sample_of(token, token.values[mode])) for mode in list(modes)[:_MODES]]


def _longest_bar(tokens: Sequence[Token]) -> float:
    """Bars shrink together when this one does not fit."""
    samples = (variant.sample for token in tokens for variant in _variants(token))
    return max([1.0, *(s.value for s in samples if s and s.shape == "bar" and isinstance(s.value, float))])
