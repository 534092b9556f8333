"""Mends misspelt and abbreviated names in a short query."""

from collections.abc import Callable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from ds_parsers.names import words

_SHORT_QUERY = 4
"""In a sentence an unknown word is far more often the product's own than a slip."""
_LETTERS_PER_SLIP = 7


def corrected(query: str, is_known: Callable[[str], bool], names: Mapping[str, str]) -> str:
    """`names` maps each right spelling, run together, to its words."""
    parts = words(query)
    if len(parts) > _SHORT_QUERY or all(map(is_known, parts)):
        return query
    mended = tuple(word if is_known(word) else _near(word, names) or _expanded(word, names) or word for word in parts)
    return (_near("".join(parts), names) or query) if mended == parts else " ".join(mended)


def _near(word: str, names: Mapping[str, str]) -> str | None:
    slips = 0 if len(word) < 4 else min(1 + len(word) // _LETTERS_PER_SLIP, 2)
    match = process.extractOne(word, [n for n in names if n[:1] == word[0]], scorer=OSA.distance, score_cutoff=slips)
    return names[match[0]] if match else None


def _expanded(word: str, names: Mapping[str, str]) -> str | None:
    """An abbreviation drops vowels and keeps the order: "dlg", "chkbx"."""
    if len(word) < 3 or not word.isascii() or set(word[1:]) & set("aeiouy"):
        return None
    fits = (name for name in names if name[:1] == word[0] and LCSseq.similarity(word, name) == len(word))
    shortest = min(fits, key=len, default="")
    return names[shortest] if 0 < len(shortest) <= 3 * len(word) else None
