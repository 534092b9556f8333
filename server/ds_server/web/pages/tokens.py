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
    if query:
        groups = {"matches": visit.slice([match.token for match in found.matches], _PER_PAGE)}
    else:
        size = _PER_PAGE if category else _IN_OVERVIEW
        listed = (name for name in found.categories if category in (None, name))
        groups = {name: visit.slice(_in_order(name, found.categories[name]), size) for name in listed}
    facts = {"project": project, "theme": found, "category": category, "groups": groups, "variants": _variants}
    return View("tokens.html", facts)


def _in_order(category: TokenCategory, tokens: Sequence[Token]) -> Sequence[Token]:
    """A scale reads from small to large. Of the rest, those that change with the mode are the ones to use."""

    def size(token: Token) -> tuple[bool, float]:
        amount = pixels(next(iter(token.values.values()), ""))
        return amount is None or amount < 0, abs(amount or 0)

    return sorted(tokens, key=size if category in _SCALES else lambda token: (not token.values, len(token.values) < 2))


def _variants(token: Token) -> list[Variant]:
    modes = dict.fromkeys([*(mode for mode in _FIRST_MODES if mode in token.values), *token.values])
    return [Variant(mode, token.values[mode], sample_of(token, token.values[mode])) for mode in list(modes)[:_MODES]]
