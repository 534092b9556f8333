"""Finds the words at the start of token names that say whose they are, such as `--acme-` and `AcmeTheme.`."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ds_figma.variables.spelling import ANY_CATEGORY_WORD, CATEGORY_WORDS, FILLERS, Words

_MAX_WORDS = 8
_NEARLY_ALL = 0.8
_A_FAMILY = 0.25
"""A start that this share of the tokens has, with several categories under it, is one of a few themes or packages."""
_MANY_CATEGORIES = 3
_KIND_OF = {word: kind for kinds in CATEGORY_WORDS.values() for word, kind in kinds.items()}

PURPOSES = frozenset(
    "text background bg foreground fg surface border stroke outline icon fill content link focus overlay on "
    "primary secondary tertiary brand accent neutral status error danger critical warning success info inverse "
    "light dark gray grey black white red orange yellow green teal blue purple pink "
    "gap padding margin inset width height weight family line letter heading title body label level "
    "opacity duration easing z breakpoint".split()
)
"""However many tokens start with one of these, a name without it means something else."""


@dataclass(frozen=True, slots=True)
class Prefixes:
    places: list[set[int]]
    """For each name, where its prefix words are."""
    own: set[str] = field(default_factory=set)
    """The words that stand for the whole library."""
    families: set[str] = field(default_factory=set)
    """Those that tell one set of its tokens from another."""
    minor: set[str] = field(default_factory=set)
    """The families that hold less than half."""


def find_prefixes(names: Sequence[Words], library: Collection[str], components: Collection[str]) -> Prefixes:
    """`library` has the words of the library's name. The name of one of its `components` is never a prefix."""
    found = Prefixes([set() for _ in names])
    pending = [(0, [*range(len(names))])]
    while pending:
        place, rows = pending.pop()
        branches = defaultdict(list)
        for row in rows:
            if place < min(len(names[row]) - 1, _MAX_WORDS):
                branches[names[row][place]].append(row)
        for word, branch in branches.items():
            if word not in ANY_CATEGORY_WORD:
                if word in library:
                    found.own.add(word)
                elif word not in FILLERS:
                    if word in PURPOSES or word in components or word.isdigit():
                        continue
                    if not _is_shared([names[row] for row in branch], place, len(branch) / len(rows)):
                        continue
                    (found.own if len(branch) >= _NEARLY_ALL * len(names) else found.families).add(word)
                    if 2 * len(branch) < len(rows):
                        found.minor.add(word)
                for row in branch:
                    found.places[row].add(place)
            pending.append((place + 1, branch))
    return found


def _is_shared(names: Sequence[Words], place: int, share: float) -> bool:
    following = {name[place + 1] for name in names}
    if all(word.isdigit() for word in following):
        return False
    if ANY_CATEGORY_WORD.intersection(names[0][:place]):
        return share >= _NEARLY_ALL and (len(following) > 1 or following <= ANY_CATEGORY_WORD) and place == 1
    categories = {_KIND_OF[word] for word in following & ANY_CATEGORY_WORD}
    if share >= _NEARLY_ALL:
        return len(names) > 1 or bool(categories)
    if share >= _A_FAMILY and (len(categories) > 1 or following <= ANY_CATEGORY_WORD):
        return True
    return following == {"theme"} or (place == 0 and len(categories) >= _MANY_CATEGORIES)
