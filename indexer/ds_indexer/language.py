"""Tells English from other languages, well enough to choose a model or to ask for English."""

import re

_FOREIGN_LETTERS = 0.3
"""Docs and queries in other scripts keep their identifiers in Latin letters, so a minority is enough."""
_ENGLISH = frozenset("the of to and is for with that this be it are when on or".split())
# The commonest words of German, French, Spanish, Portuguese, Italian, Dutch and Polish that English does not have.
_OTHER = frozenset(
    "der das und ein eine einen mit für nicht ist zum zur dem vor auf von le les des une pour avec dans est du et "
    "avant el los las una para con por del antes que um uma não il di che della het een voor van dla się jest".split()
)


def is_english(text: str) -> bool:
    letters = [char for char in text if char.isalpha()]
    if sum(not char.isascii() for char in letters) > _FOREIGN_LETTERS * len(letters):
        return False
    found = re.findall(r"[^\W\d_]+", text.lower())
    return sum(word in _OTHER for word in found) <= sum(word in _ENGLISH for word in found)
