"""The ways to read a variable's name, the most literal first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ds_figma.variables.spelling import Words, canonical, css_name, loosened, spelled

_NOTE = re.compile(r"[(\[（【][^()\[\]（）【】]*[)\]）】]")
_ORDINAL = re.compile(r"^\d{1,2}[.)_ -]+(?=[^\W\d]{3}[^/]*/)")
"""Designers number their groups to keep them in order."""
_MODES = (("light",), ("dark",), ("light", "mode"), ("dark", "mode"), ("light", "theme"), ("dark", "theme"))
_FOLDERS = {
    (word,)
    for word in "base common feedback functional general misc miscellaneous neutral other status system utility".split()
}
"""Groups that often serve only to tidy Figma's list."""
_AT_REST = frozenset("default rest resting enabled idle".split())
"""Code often leaves this state unsaid."""
_VARIANTS = frozenset(
    "hover hovered pressed active focus focused disabled selected visited checked inverse inverted "
    "subtle muted strong bold alt alpha".split()
)
"""In brackets, these name another token and not a role of this one."""


@dataclass(frozen=True, slots=True)
class Reading:
    words: Words
    needs_value: bool = False
    """What was left out may have mattered, so only an equal value makes this a match."""
    mode: str | None = None
    is_loose: bool = False
    """Its words are `loosened`, and so may the token's be."""


def readings(name: str, is_style: bool) -> list[Reading]:
    starts = [
        start
        for text, bare in _without_notes(css_name(name))
        for start in _without_mode([*filter(None, map(spelled, text.split("/")))], bare)
    ]
    # A style's several values together tell it from its namesakes, so any group may be a mere folder.
    starts += [(groups[1:], replace(start, needs_value=True)) for groups, start in starts if is_style]
    # `Label/Secondary` is how a list is sorted, and `secondaryLabel` how one speaks.
    starts += [(groups[::-1], replace(start, needs_value=True)) for groups, start in starts if len(groups) == 2]
    starts += [([*map(loosened, groups)], replace(start, needs_value=True, is_loose=True)) for groups, start in starts]
    found = (reading for groups, start in starts for reading in _without_groups(groups, start))
    return [reading for reading in dict.fromkeys(found) if reading.words]


def _without_notes(name: str) -> Iterator[tuple[str, Reading]]:
    yield name, Reading(())
    note = spelled(" ".join(_NOTE.findall(name)))
    if _VARIANTS.isdisjoint(note):
        mode = note[0] if note in _MODES else None
        yield _ORDINAL.sub("", _NOTE.sub(" ", name)), Reading((), any(map(str.isdigit, note)), mode)


def _without_mode(groups: list[Words], reading: Reading) -> Iterator[tuple[list[Words], Reading]]:
    yield groups, reading
    for place, group in enumerate(groups):
        if group in _MODES:
            # `Blue/Dark` is more often a shade than a mode.
            is_doubtful = reading.needs_value or place > 0 or len(groups) == 2
            yield groups[:place] + groups[place + 1 :], Reading((), is_doubtful, group[0])
            return


def _without_groups(groups: list[Words], reading: Reading) -> Iterator[Reading]:
    yield replace(reading, words=_together(groups))
    # `Blue/Blue 500` and `Tag/Blue/tag-text-blue` say their groups twice.
    said = [*map(canonical, groups)]
    kept = [group for at, group in enumerate(groups[:-1]) if not (said[at] <= said[at + 1] or said[at] <= said[-1])]
    once = _together(kept + groups[-1:])
    yield replace(reading, words=once)
    unfiled = _together([group for group in kept if group not in _FOLDERS] + groups[-1:])
    for words in (once, unfiled):
        if words != once:
            yield replace(reading, words=words, needs_value=True)
        if _AT_REST.intersection(words[-1:]):
            yield replace(reading, words=words[:-1], needs_value=True)


def _together(groups: list[Words]) -> Words:
    """Spelled anew, as a phrase such as `border/radius` may span two groups."""
    return spelled(" ".join(word for group in groups for word in group))
