"""Identifiers as words."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")


@lru_cache(maxsize=65536)
def words(name: str) -> tuple[str, ...]:
    """`SUInputField`, `su-input-field` and `su.input_field` all give ("su", "input", "field")."""
    return tuple(word.lower() for word in _WORD.findall(name))


def folded(name: str) -> str:
    """A name without case and separators, for comparing spellings."""
    return "".join(words(name))
