"""Finds the tokens that have a reading's name, and says how sure each is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ds_figma.variables.index import Entry, Spelling, TokenIndex
from ds_figma.variables.readings import Reading
from ds_figma.variables.spelling import (
    ANY_CATEGORY_WORD,
    FILLERS,
    TIERS,
    Family,
    Words,
    canonical,
    keys,
    loosened,
    without_category,
)
from ds_figma.variables.values import Kind
from ds_parsers.token_category import categorize

Certainty = Literal["sure", "if-equal", "doubtful"]

_MAX_PREFIX_WORDS = 8
_FAMILIES: dict[Kind, tuple[Family, ...]] = {
    "color": ("color",),
    "font": ("typography",),
    "effect": ("shadow",),
    "number": ("measure", "typography", "shadow"),
    "text": ("measure", "typography", "color"),
    "blank": ("color", "measure", "typography", "shadow"),
}
_OF_TYPE = frozenset("body title headline display caption weight family".split())
_STEP = re.compile(r"\d+|x*[sml]|none|full|base|default|size")
"""A word that any scale may have."""
_POSITION = re.compile(r"\[\d+\]")
"""Code counts a list from 0, and a designer may count from 1."""


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    certainty: Certainty
    only_in_figma: frozenset[str]
    only_in_code: frozenset[str]

    def beats(self, other: Match) -> bool:
        if self.only_in_figma != other.only_in_figma:
            return self.only_in_figma < other.only_in_figma
        return self.only_in_code < other.only_in_code


def matches(index: TokenIndex, reading: Reading, kind: Kind) -> list[Match]:
    """The closest match of each token."""
    found: dict[Entry, Match] = {}
    said = canonical(reading.words)
    neutral, families = index.neutral, index.families
    for family, core, category, left_out in _cores(index, reading.words, kind):
        for spelling in (each for key in keys(core) for each in index.spellings.get((family, key), ())):
            entry = spelling.entry
            if entry in found or (category and spelling.category and category != spelling.category):
                continue
            if spelling.is_loose and not reading.is_loose:
                continue
            in_figma = canonical(left_out) - canonical(entry.words) - neutral
            in_code = canonical(spelling.left_out) - said - neutral
            if in_figma & families:
                continue
            certainty = _certainty(spelling, core, category, kind) if family else "sure"
            is_elsewhere = (in_figma & TIERS and in_code & TIERS) or (entry.is_minor and in_code & families)
            if certainty == "sure" and (reading.needs_value or is_elsewhere or _POSITION.search(entry.token.name)):
                certainty = "if-equal"
            found[entry] = Match(entry, certainty, in_figma, in_code)
    return [*found.values()]


def closest(found: Sequence[Match]) -> list[Match]:
    """A closer name settles it only within a category: `md` is no more `--radius-md` than `--size-space-md`."""
    return [
        match
        for match in found
        if not any(
            other.beats(match)
            and (other.entry.token.category == match.entry.token.category or other.certainty == "sure")
            for other in found
        )
    ]


def _cores(index: TokenIndex, words: Words, kind: Kind) -> Iterator[tuple[Family | None, Words, str, Words]]:
    """What to look up and under which family, with the category that was named and the words left out."""
    for prefix, rest in _cuts(index, words):
        yield None, rest, "", prefix
        for family in _FAMILIES[kind]:
            core, category = without_category(rest, family)
            yield family, core, category, (*prefix, *(word for word in rest if word not in core))


def _cuts(index: TokenIndex, words: Words) -> Iterator[tuple[Words, Words]]:
    """The name whole, and then without more and more of the prefix that it may have."""
    prefix: Words = ()
    categories: Words = ()
    yield prefix, words
    for place, word in enumerate(words[:-1][:_MAX_PREFIX_WORDS]):
        if word in ANY_CATEGORY_WORD:
            categories += (word,)
        elif word in FILLERS or word in index.own_words or word in index.family_words:
            prefix += (word,)
            yield prefix, categories + words[place + 1 :]
        else:
            return


def _certainty(spelling: Spelling, core: Words, category: str, kind: Kind) -> Certainty:
    """A colour, a font or an effect shows its category by its value, but a number does not."""
    if kind in ("color", "font", "effect"):
        return "sure" if core or category else "doubtful"
    token = spelling.entry.token
    told = "typography" if _OF_TYPE.intersection(core) else categorize(" ".join(core), ())
    if token.category in (category, told):
        return "sure"
    if category:
        return "sure" if spelling.category else "if-equal"
    if token.category == "color" or not spelling.category:
        return "sure"
    # A `size/md` of 16 and a font size of 16 are equal by chance.
    return "doubtful" if "size" in core and all(map(_STEP.fullmatch, loosened(core))) else "if-equal"
