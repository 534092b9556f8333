"""Splits an icon's name, a layer's or the code's, into what it depicts, its size and its style."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache

from ds_figma.layer_names import Words

MARKS = frozenset("ic ico icn icon icons iconography glyph glyphs svg".split())
"""These say only that it is an icon."""
SIZES = frozenset({10, 12, 14, 16, 18, 20, 22, 24, 28, 32, 36, 40, 44, 48, 56, 64})
FILLED, OUTLINED, REGULAR = "filled", "outlined", "regular"

_UNITS = ("px", "dp", "pt")
_STYLES = {
    **dict.fromkeys(("fill", "filled", "solid"), FILLED),
    **dict.fromkeys(("outline", "outlined"), OUTLINED),
    **dict.fromkeys(("regular", "default"), REGULAR),
}
_OTHER_STYLES = frozenset("line linear stroke bold light thin thick rounded sharp twotone duotone".split())
"""Each is also a thing that icons depict, as in `ChartLine`, so they stay in the subject and must always agree."""


@dataclass(frozen=True, slots=True)
class Spelling:
    subject: Words
    size: int | None = None
    style: str = ""

    @property
    def key(self) -> str:
        return "".join(self.subject)


def spell(name: Words, qualifiers: Iterable[Words] = (), affixes: Container[str] = ()) -> Spelling:
    """`qualifiers` are the folders and properties around the name, which count where the name itself is silent."""
    own = _split(name)
    others = [_split(qualifier) for qualifier in qualifiers]
    subject = trimmed(own.subject, affixes)
    if not subject:
        # `IconFill` and `Icon24` depict what would elsewhere be a style or a size.
        subject, own = trimmed(name, affixes), Spelling(())
    further = [other.key for other in others if other.key in _OTHER_STYLES and not "".join(subject).endswith(other.key)]
    return Spelling(
        subject=(*subject, *dict.fromkeys(further)) if subject else (),
        size=next((each.size for each in (own, *others) if each.size), None),
        style=next((each.style for each in (own, *others) if each.style), ""),
    )


def without_brand(segment: Words, house: Container[str]) -> Words:
    """The library's name beside the mark, as in `ic_fluent_add` and `acme-icon-add`, is part of the mark."""
    if len(segment) > 2 and segment[0] in MARKS and segment[1] in house:
        return segment[0], *segment[2:]
    return segment[1:] if len(segment) > 1 and segment[0] in house and segment[1] in MARKS else segment


def is_qualifier(segment: Words) -> bool:
    """Whether it gives nothing but a size or a style."""
    return _split(segment).key in ("", "size", *_OTHER_STYLES)


def is_marked(segment: Words) -> bool:
    """Whether it says that it is an icon: `ic_24_x`, `Close icon`, `acme-icon-close`."""
    subject = _split(segment).subject
    return not MARKS.isdisjoint((*subject[:2], *subject[-1:]))


@lru_cache(maxsize=4096)
def _split(name: Words) -> Spelling:
    subject: list[str] = []
    size, style, at = None, "", 0
    while at < len(name):
        word, at = name[at], at + 1
        if size is None and len(word) == 2 and word.isdecimal() and int(word) in SIZES:
            size = int(word)
            at += 2 * (name[at : at + 2] == ("x", word))
            at += at < len(name) and name[at] in _UNITS
            if subject in (["i"], ["size"]):
                subject = []  # An identifier cannot start with a digit, hence `I24X` and `Size24`.
        elif word in _STYLES and style in ("", _STYLES[word]):
            style = _STYLES[word]
        else:
            subject.append(word)
    return Spelling(tuple(subject), size, style)


def trimmed(subject: Words, affixes: Container[str]) -> Words:
    while subject and (subject[0] in MARKS or (len(subject) > 1 and subject[0] in affixes)):
        subject = subject[1:]
    while subject and (subject[-1] in MARKS or (len(subject) > 1 and subject[-1] in affixes)):
        subject = subject[:-1]
    return subject
