"""Names as words, and the words that one side may say while the other does not."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ds_figma.scales import plain_sizes
from ds_indexer.terms import singular
from ds_parsers.names import words

Words = tuple[str, ...]
Family = Literal["color", "typography", "shadow", "measure"]


def _kinds(**spellings: str) -> dict[str, str]:
    return {word: kind for kind, listed in spellings.items() for word in listed.split()}


CATEGORY_WORDS: dict[Family, dict[str, str]] = {
    "color": _kinds(color="color colors colour colours palette palettes scheme schemes"),
    "typography": _kinds(typography="font fonts typography typo type text"),
    "shadow": _kinds(shadow="shadow shadows elevation elevations effect effects"),
    "measure": _kinds(
        spacing="space spaces spacing spacings spacer spacers",
        radius="radius radii radiuses corner corners rounded shape shapes",
        motion="motion animation",
        size="size sizes sizing dimension dimensions dimen dimens",
    ),
}
"""By family, as "text" says only the category of a font, but the purpose of a colour."""
ANY_CATEGORY_WORD = frozenset(word for kinds in CATEGORY_WORDS.values() for word in kinds) - {"text"}
TIERS = frozenset("semantic semantics alias sys primitive primitives atomic ref global core".split())
FILLERS = TIERS | frozenset(
    "theme themes token tokens var vars foundation foundations current shared ui app ds design".split()
)
"""At the start of a name, these say where it is kept and not what it is."""

_EMOJI = re.compile(".[\ufe0e\ufe0f]")
"""Some are a letter or a digit, drawn as a picture."""
_MINUS = re.compile(r"(?:^|(?<=[/\s\[\"']))[-\N{MINUS SIGN}](?=\d)")
_PLUS = re.compile(r"(?<=\w)\+|\+(?=\d)")
_ONE_CATEGORY = re.compile(r"\b(?:(?:border|corner)s? ?(?=radi)|(?:box|drop) ?(?=shadow))|(?<=\btext) ?styles?\b")
_GLUED = re.compile(r"\b(?:(font|text|border|stroke)(?=size|weight|famil|width)|(\w+)(?=colou?rs?\b))")
_BETWEEN_NUMBERS = re.compile(r" (?<=\d )(?=\d)")
_SAME_WORD = {"colour": "color", "spacing": "space", "spacer": "space", "radii": "radius", "sizing": "size"}
_IN_FULL = {"bg": "background", "fg": "foreground", "btn": "button", "grey": "gray", "greys": "gray"}
_PADDING = re.compile(r"\b0+(?=\d)")


@lru_cache(maxsize=16384)
def spelled(name: str) -> Words:
    """Without case, separators and marks. A sign is a word, since `space/-1` is not `space/1`."""
    if not name.isascii():
        name = "".join(map(_letter, _EMOJI.sub(" ", unicodedata.normalize("NFC", name))))
    name = _PLUS.sub(" plus ", _MINUS.sub(" negative ", name))
    return tuple(_GLUED.sub(r"\1\2 ", _ONE_CATEGORY.sub("", " ".join(words(name)))).split())


def _letter(character: str) -> str:
    """Hindi and Thai write vowels and tones as marks, which `words` would drop along with the decoration."""
    return f" {unicodedata.name(character)} " if unicodedata.category(character) in ("Mn", "Mc") else character


def joined(parts: Sequence[str]) -> str:
    """Class names are lower-cased, so where words part is lost. Only between numbers does it count: 1.5 is not 15."""
    return _BETWEEN_NUMBERS.sub(".", " ".join(parts)).replace(" ", "")


def keys(parts: Words) -> tuple[str, ...]:
    """As it stands, and in the singular."""
    key = joined(parts)
    others = tuple([singular(word) if word[-1] == "s" else word for word in parts])
    return (key,) if others == parts else (key, joined(others))


@lru_cache(maxsize=16384)
def loosened(parts: Words) -> Words:
    """One spelling for `sm` and `small`, `bg` and `background`, `03` and `3`. A library may tell each pair apart."""
    return tuple(plain_sizes(_PADDING.sub("", " ".join(_IN_FULL.get(word, word) for word in parts))).split())


@lru_cache(maxsize=16384)
def canonical(parts: Words) -> frozenset[str]:
    return frozenset(_SAME_WORD.get(word, word) for word in map(singular, parts))


def without_category(parts: Words, family: Family) -> tuple[Words, str]:
    """The other words, and the category that was named, if any. `size/space/4` is a spacing."""
    kinds = CATEGORY_WORDS[family]
    named = {kinds[word] for word in parts if word in kinds}
    return tuple(word for word in parts if word not in kinds), min(named - {"size"} or named, default="")


def css_name(name: str) -> str:
    """`var(--x)`, `--x` and a class's `--a\\/b`, as the name alone."""
    name = name.strip()
    if name.startswith("var("):
        name = name.removeprefix("var(").removesuffix(")").partition(",")[0].strip()
    return name.removeprefix("--").replace("\\", "")
