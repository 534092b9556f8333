"""Names of modes. A mode is words joined by hyphens, and refines each mode whose words it has."""

from collections.abc import Iterable
from functools import lru_cache

from ds_parsers.model import DEFAULT_MODE
from ds_parsers.names import words

LIGHT, DARK = "light", "dark"
SCHEMES = (LIGHT, DARK)
THEME_WORDS = frozenset({"theme", "themes", "scheme", "mode", "modes", "appearance"})

_FILLER = THEME_WORDS | {DEFAULT_MODE, "value"}


def mode_named(*labels: str) -> str:
    """ "Dark Mode" gives `dark`; "highContrast" and "theme-dark" together give `dark-high-contrast`."""
    parts = dict.fromkeys(word for label in labels for word in words(label) if word not in _FILLER)
    return "-".join(sorted(parts, key=lambda word: word not in SCHEMES)) or DEFAULT_MODE


def scheme_in(label: str) -> str | None:
    """`light` or `dark`, if the label says one and not the other."""
    said = [scheme for scheme in SCHEMES if scheme in words(label)]
    return said[0] if len(said) == 1 else None


def inherited_mode(mode: str, available: Iterable[str]) -> str | None:
    """Which of the available modes gives the value in `mode`: the most specific that applies, and the last of those."""
    return _inherited_mode(mode, tuple(available))


@lru_cache(maxsize=4096)
def _inherited_mode(mode: str, available: tuple[str, ...]) -> str | None:
    if mode in available:
        return mode
    said = set(mode.split("-"))
    if DARK not in said:
        said.add(LIGHT)
    applying = [other for other in reversed(available) if said.issuperset(other.split("-"))]
    if mode == DEFAULT_MODE or not applying:
        return next((other for other in (DEFAULT_MODE, *applying) if other in available), None)
    return max(applying, key=lambda other: (other.count("-"), other != LIGHT))
