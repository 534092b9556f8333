"""Finds the component that a layer's name spells."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, permutations
from urllib.parse import unquote

from ds_catalog.project import Project
from ds_figma.instances.props import KIND_NAMES, has_flag
from ds_figma.layer_names import MAX_NAME, Words, house_words, segments
from ds_figma.per_project import per_project
from ds_indexer.entry import Entry
from ds_parsers.names import folded, words

_FOLDERS = frozenset("form input inputs navigation layout feedback overlay content typography action media".split())
"""Libraries sort their components under these words, which some also use as components' names."""
_PLURAL_FOLDERS = {(f"{word}s",) for word in _FOLDERS}
_STATES = frozenset(
    "default active hover hovered focus focused pressed disabled error filled empty small medium large text".split()
)
_PARTS = frozenset("header footer body item row cell column group list content title".split())
"""`Table/Row` is not a `Table`."""
_OF_LAYOUT = _PARTS | frozenset(
    "container wrapper section main page layout grid stack flex box panel sidebar text heading label subtitle "
    "description image icon actions".split()
)
"""Designers call plain frames by these words all the time."""
_MAX_VALUES = 3


@dataclass(frozen=True, slots=True)
class Named:
    entries: tuple[Entry, ...]
    """More than one where the name is ambiguous."""
    rest: tuple[Words, ...]
    """The other segments of the name, which may be variants."""


class ComponentNames:
    def __init__(self, namesakes: Collection[Sequence[Entry]], house: frozenset[str]) -> None:
        self._whole: dict[str, list[Entry]] = defaultdict(list)
        self._plain: dict[str, list[Entry]] = defaultdict(list)
        self._by_file: dict[str, list[Entry]] = defaultdict(list)
        brands = set(house)
        for entry in chain.from_iterable(namesakes):
            self._by_file[entry.component.file].append(entry)
        self._families: dict[Words, list[Entry]] = defaultdict(list)
        for entry, *_ in namesakes:
            if entry.component.kind == "modifier" and entry.component.parent:
                continue  # It sets up a component, and shows nothing of its own.
            name, plain = words(entry.component.name), words(entry.plain_name)
            self._whole["".join(name)].append(entry)
            self._plain["".join(plain)].append(entry)
            for length in range(1, len(plain)) if _stands_alone(entry) else ():
                self._families[plain[:length]].append(entry)
            if plain and plain[0] in name:
                brands.update(name[: name.index(plain[0])])
        self._brands = frozenset(brands)

    def spelt(self, name: Words) -> tuple[Entry, ...]:
        """The components of this name, whichever of the two has the library's prefix."""
        bare = name[1:] if len(name) > 1 and name[0] in self._brands else name
        tiers = ((self._whole, name), (self._plain, name), (self._whole, bare), (self._plain, bare))
        return next((_preferred(found) for names, key in tiers if (found := names.get("".join(key)))), ())

    def in_file(self, source: str) -> list[Entry]:
        """`source` starts at the repository or is a URL, while a component's file starts at the project's folder."""
        path = unquote(source.partition("#")[0].partition("?")[0])[-MAX_NAME:].split("/")
        return next(filter(None, (self._by_file.get("/".join(path[start:])) for start in range(len(path)))), [])

    def family(self, stem: Words) -> list[Entry]:
        """`ButtonFilled` and `ButtonGhost` for `Button`."""
        return members if len(members := self._families.get(stem, [])) > 1 else []

    def of_variant(self, stem: Words, values: Mapping[str, Words]) -> tuple[Entry, tuple[str, ...]] | None:
        """The component that is named after the most of these values, with the properties that have them."""
        usable = [name for name, value in values.items() if _PARTS.isdisjoint(value)][:_MAX_VALUES]
        for count in range(len(usable), 0, -1):
            found = {
                entry.component.name: (entry, used)
                for used in permutations(usable, count)
                if (said := sum((values[name] for name in used), ()))
                for entry in (*self.spelt(stem + said), *self.spelt(said + stem))
                if _stands_alone(entry)
            }
            if found:
                return found.popitem()[1] if len(found) == 1 else None
        return None

    def match(self, layer: str, is_instance: bool) -> Named | None:
        """A layer that may be a plain frame needs a name that can mean nothing but the component."""
        parts = segments(layer)
        named = self._by_segments(parts)
        if is_instance:
            return named or (self._by_words(parts[0]) if len(parts) == 1 else None)
        return named if named and all(_is_telling(entry, named.rest) for entry in named.entries) else None

    def _by_words(self, name: Words) -> Named | None:
        """`Inline alert`, and `Inputs/Text input` or `Tag - Default` as exported code runs them together."""
        for cut in range(len(name) - 1, 0, -1):
            head, tail = name[:cut], name[cut:]
            for own, other in ((head, tail), (tail, head)):
                is_filler = tail == ("default",) if other is tail else head in _PLURAL_FOLDERS
                if len(entries := self.spelt(own)) == 1 and (
                    is_filler or _is_sort_of(entries[0], other, other is head)
                ):
                    return Named(entries, (other,))
        return None

    def _by_segments(self, parts: Sequence[Words]) -> Named | None:
        for name, rest in _readings(parts):
            if entries := self.spelt(name):
                return Named(entries, rest)
        alone = [(at, entries) for at, part in enumerate(parts) if (entries := self.spelt(part))]
        if not alone:
            return None
        # In `Button/Text` the second is a variant, and in `Form/Checkbox` the first is a folder.
        at, entries = alone[0]
        for later, others in alone[1:]:
            if not takes_value(entries[0], parts[later]):
                is_folder = later == len(parts) - 1 and "".join(parts[at]) in _FOLDERS
                at, entries = (later, others) if is_folder else (at, entries + others)
        after = [part for part in parts[at + 1 :] if not takes_value(entries[0], part) and not _STATES.issuperset(part)]
        if len(entries) == 1 and after and ("".join(parts[at]) in _FOLDERS or after[0][-1] in _PARTS):
            return None
        return Named(entries, (*parts[:at], *parts[at + 1 :]))


@per_project
def component_names(project: Project) -> ComponentNames:
    return ComponentNames(project.by_name.values(), house_words(project))


def _readings(parts: Sequence[Words]) -> Iterator[tuple[Words, tuple[Words, ...]]]:
    """Neighbouring segments as one name: `Tabs/Tab` is `Tabs.Tab`, and `Button/Icon` is `IconButton`."""
    for length in (3, 2):
        for start in range(len(parts) - length + 1):
            run, rest = parts[start : start + length], (*parts[:start], *parts[start + length :])
            yield sum(run, ()), rest
            yield sum(reversed(run), ()), rest
    if len(parts) == 1 and len(parts[0]) > 1 and parts[0][-1].isdigit():
        # Figma numbers the copies of a layer.
        yield parts[0], ()
        yield parts[0][:-1], ()


def _preferred(entries: list[Entry]) -> tuple[Entry, ...]:
    """A view before a modifier or a style of the same name, and a current name before an old or a second one."""

    def rank(entry: Entry) -> tuple[bool, ...]:
        component = entry.component
        return component.deprecated is not None, component.kind != "component", component.alias_of is not None

    best = min(map(rank, entries))
    return tuple(entry for entry in entries if rank(entry) == best)


def is_scoped(entry: Entry) -> bool:
    """Whether it is an extension that exists only in a slot of another component."""
    return bool(entry.component.requires) and all(each.receiver for each in entry.component.signatures)


def _stands_alone(entry: Entry) -> bool:
    component = entry.component
    return component.kind == "component" and component.deprecated is None and not (component.parent or is_scoped(entry))


def _is_sort_of(entry: Entry, word: Words, is_before: bool) -> bool:
    """After the name, a switch's word may be a part: `Card header` is no `Card` with `header` on."""
    return takes_value(entry, word, KIND_NAMES) or (is_before and has_flag(entry.component, word))


def _is_telling(entry: Entry, rest: Sequence[Words]) -> bool:
    is_vague = folded(entry.plain_name) in _OF_LAYOUT and not any(takes_value(entry, part) for part in rest)
    return entry.component.kind != "modifier" and not is_vague


def takes_value(entry: Entry, segment: Words, among: Collection[str] | None = None) -> bool:
    """Whether one of its params lists this value. `among` has the folded names of those that count."""
    params = (param for signature in entry.component.signatures for param in signature.params)
    values = (value for param in params if among is None or folded(param.name) in among for value in param.values)
    return any(folded(value.rpartition(".")[2]) == "".join(segment) for value in values)
