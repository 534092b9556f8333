"""Decides which UI patterns a component is, from its name, its docs, its props and what it wraps."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ds_indexer.entry import own_params
from ds_indexer.lexicon import patterns
from ds_indexer.terms import singular
from ds_parsers.model import Component
from ds_parsers.names import folded, words

# How far each kind of evidence settles the matter, from 0 to 1.
_USUAL_NAME = 1.0
_OTHER_NAME = 0.9
_BORROWED_NAME = 0.7  # another pattern's usual name: "badge" for a tag
_WEAK_NAME = 0.35
_HEAD_NOUN = 0.75  # LinkButton is a button
_MODIFIER = 0.6  # ...and has something of a link
_PART = 0.6  # CardHeader is hardly a page header
_VARIANT = 0.93  # for each further word
_INSIDE_LONGER_NAME = 0.7  # a button group is not a button
_DOC = 0.4
_ROLE = 0.8
_PRIMITIVE = 0.5
_PROP = 0.3
_FLOOR = 0.25
_LONGEST_NAME = 4
_DOC_WORDS = 10
"""A doc comment names the thing in its first words; later ones name its surroundings."""

_OPEN_STATE = frozenset({"open", "opened", "isopen", "ispresented", "ondismissrequest"})
# Words that name a look or a size, and leave the pattern as it is: ButtonPrimary, KeyValueLarge.
_VARIANT_WORDS = frozenset(
    "primary secondary tertiary neutral critical danger destructive success warning info subtle strong ghost filled "
    "outlined outline tinted tonal elevated flat plain contrast inverse inverted small medium large compact dense mini "
    "horizontal vertical basic base simple default standard custom native styled next legacy new v".split()
)


@cache
def named_patterns() -> dict[str, dict[str, float]]:
    """Each folded name, with how surely it means each pattern."""
    usual = {folded(pattern.names[0]) for pattern in patterns().values()}
    meanings: dict[str, dict[str, float]] = defaultdict(dict)
    for pattern in patterns().values():
        for name in pattern.weak_names:
            meanings[folded(name)][pattern.id] = _WEAK_NAME
        for name in pattern.names[1:]:
            key = folded(name)
            meanings[key][pattern.id] = _BORROWED_NAME if key in usual else _OTHER_NAME
        meanings[folded(pattern.names[0])][pattern.id] = _USUAL_NAME
    return dict(meanings)


def mentions(parts: tuple[str, ...], known: dict[str, dict[str, float]]) -> Iterator[tuple[int, int, dict[str, float]]]:
    """Each run of words that names patterns, as (start, end, meanings)."""
    for start in range(len(parts)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(parts)) + 1):
            # The number as written comes first, since "buttons" are a group and a button is not.
            key = "".join(parts[start:end])
            if meanings := known.get(key) or known.get(singular(key)) or known.get(f"{key}s"):
                yield start, end, meanings


def assign(component: Component, plain_name: tuple[str, ...], doc: str) -> dict[str, float]:
    """The component's patterns, surest first."""
    by_name = _by_name(plain_name, is_part=component.parent is not None)
    if any(folded(param.name) in _OPEN_STATE for param in own_params(component)):
        # An "alert" that is opened and closed is a dialog.
        for pattern in named_patterns().get("".join(plain_name), ()):
            if patterns()[pattern].group == "overlays":
                by_name[pattern] = max(by_name[pattern], _OTHER_NAME)
    # A name that says what the thing is outweighs what it happens to contain or mention.
    doubt = 1 - max(by_name.values(), default=0) ** 2 / 2
    found = dict(by_name)
    for clues in (_by_doc(doc), _by_primitives(component), _by_props(component)):
        for pattern, weight in clues.items():
            found[pattern] = 1 - (1 - found.get(pattern, 0)) * (1 - weight * doubt)
    ranked = sorted(found.items(), key=lambda item: (-item[1], item[0]))
    return {pattern: round(weight, 3) for pattern, weight in ranked if weight >= _FLOOR}


def _by_name(parts: tuple[str, ...], is_part: bool) -> dict[str, float]:
    found: dict[str, float] = {}
    named = list(mentions(parts, named_patterns()))
    for start, end, meanings in named:
        after = [word for word in parts[end:] if not _is_variant(word)]
        others = after + [word for word in parts[:start] if not _is_variant(word)]
        fit = _VARIANT ** (len(parts) - (end - start))
        if others:
            fit *= _PART if is_part else _MODIFIER if after else _HEAD_NOUN
        if any(first <= start and end <= last and last - first > end - start for first, last, _ in named):
            fit *= _INSIDE_LONGER_NAME
        for pattern, weight in meanings.items():
            found[pattern] = max(found.get(pattern, 0), weight * fit)
    return found


def _is_variant(word: str) -> bool:
    return word in _VARIANT_WORDS or word.isdigit()


def _by_doc(doc: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for _, _, meanings in mentions(words(doc)[:_DOC_WORDS], named_patterns()):
        for pattern, weight in meanings.items():
            found[pattern] = max(found.get(pattern, 0), weight * _DOC)
    return found


@cache
def _clues() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    primitives, props = defaultdict(list), defaultdict(list)
    for pattern in patterns().values():
        for primitive in pattern.primitives:
            primitives[primitive].append(pattern.id)
        for prop in pattern.props:
            props[folded(prop)].append(pattern.id)
    return dict(primitives), dict(props)


def _by_primitives(component: Component) -> dict[str, float]:
    roles = [primitive for primitive in component.primitives if primitive.startswith("role:")]
    # A lone role is the component's own; among several, most belong to its insides.
    own_role = _shared(roles, _clues()[0], _ROLE) if len(roles) == 1 else {}
    return _shared(list(component.primitives), _clues()[0], _PRIMITIVE) | own_role


def _by_props(component: Component) -> dict[str, float]:
    return _shared([folded(param.name) for param in own_params(component)], _clues()[1], _PROP)


def _shared(clues: list[str], known: dict[str, list[str]], weight: float) -> dict[str, float]:
    """A clue that fits several patterns says less about each."""
    found: dict[str, float] = {}
    for clue in dict.fromkeys(clues):
        for pattern in known.get(clue, ()):
            found[pattern] = 1 - (1 - found.get(pattern, 0)) * (1 - weight / len(known[clue]) ** 0.5)
    return found
