"""Maps variables to one stack's tokens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ds_catalog.snapshot import Snapshot
from ds_figma.framework import SYNTAXES, Stack
from ds_figma.variables.index import Entry, index_of
from ds_figma.variables.matching import Match, closest, matches
from ds_figma.variables.model import Mapped, Reason, Unmapped
from ds_figma.variables.readings import Reading, readings
from ds_figma.variables.rules import is_excluded, renamed
from ds_figma.variables.spelling import canonical, css_name, joined, spelled
from ds_figma.variables.styles import bound_fields, resolved
from ds_figma.variables.values import agrees, can_hold, exact, kind_of
from ds_indexer.tables.figma import FigmaConfig
from ds_parsers.model import DEFAULT_MODE, Token, TokenCategory
from ds_parsers.token_category import categorize

_MAX_LISTED = 8
_LENGTHS = ("spacing", "size", "radius", "border")


class Mapper:
    def __init__(self, snapshot: Snapshot, stack: Stack, config: FigmaConfig) -> None:
        self.stack = stack
        self._config = config
        self._syntaxes = SYNTAXES[stack.framework]
        legacy = [versions[0] for name in config.legacy if (versions := snapshot.versions(name))]
        projects = dict.fromkeys([stack.project, *(each for each in legacy if each.platform is stack.project.platform)])
        self._indexes = [index_of(project, config.legacy) for project in projects]

    def map(self, definitions: Mapping[str, str]) -> "VariableMap":
        results = {name: self.one(name, resolved(value.strip(), definitions)) for name, value in definitions.items()}
        for name, result in results.items():
            if isinstance(result, Unmapped) and result.reason != "excluded":
                bound = ((field, results[each]) for field, each in bound_fields(definitions[name].strip(), definitions))
                parts = tuple((field, each.token) for field, each in bound if isinstance(each, Mapped))
                results[name] = replace(result, parts=parts)
        return VariableMap(self, results.values())

    def one(self, name: str, value: str) -> Mapped | Unmapped:
        if is_excluded(name, self._config.exclude):
            return Unmapped(name, value, "excluded")
        failures = []
        for reading in readings(renamed(name, self._config.rename)):
            if found := [match for index in self._indexes for match in matches(index, reading, kind_of(value))]:
                result = self._choose(name, value, reading, found)
                if isinstance(result, Mapped):
                    return result
                failures.append(result)
                # A looser reading must not get round a token that has the name as it stands.
                if any(match.certainty == "sure" and can_hold(match.entry.token, value) for match in found):
                    break
        failure = failures[0] if failures else self._unknown(name, value)
        return replace(failure, same_value=self._suggestions(name, value))

    def with_value(self, category: TokenCategory, value: str) -> tuple[Token, ...]:
        """The tokens that have exactly this value in some mode. Purposes come before the palette that they point to."""
        entries = self._best(entry for entry in self._valued(value) if entry.token.category == category)
        return tuple(sorted((entry.token for entry in entries), key=lambda token: token.alias_of is None))

    def _choose(self, name: str, value: str, reading: Reading, found: Sequence[Match]) -> Mapped | Unmapped:
        def failure(reason: Reason, listed: Sequence[Match]) -> Unmapped:
            return Unmapped(name, value, reason, tuple(match.entry.token for match in listed[:_MAX_LISTED]))

        fitting = [match for match in found if can_hold(match.entry.token, value)]
        ranks = defaultdict(list)
        usable = [match for match in fitting if match.entry.syntax in self._syntaxes]
        for match in _named_but_deprecated(usable) or usable:
            ranks[self._rank(match.entry)].append(match)
        doubt = None
        for rank in sorted(ranks):
            best = closest(ranks[rank])
            best = [match for match in best if _is_written(name, match.entry.token)] or best
            if not all(_are_twins(best[0].entry.token, match.entry.token) for match in best[1:]):
                doubt = doubt or failure("ambiguous", best)
            elif doubt and (best[0].only_in_code or best[0].entry.is_legacy) and doubt.reason == "ambiguous":
                break
            elif mapped := _confirmed(name, value, reading, min(best, key=lambda match: len(match.entry.words))):
                return mapped
            else:
                doubt = doubt or failure("unconfirmed", best)
        return doubt or (failure("other-framework", fitting) if fitting else failure("other-kind", found))

    def _unknown(self, name: str, value: str) -> Unmapped:
        """`primary` is ambiguous where there are `text.primary` and `border.primary`."""
        words = spelled(css_name(name))
        ending = (entry for index in self._indexes for last in words[-1:] for entry in index.by_last_word.get(last, ()))
        longer = self._best(
            each for each in ending if each.words[-len(words) :] == words and can_hold(each.token, value)
        )
        if len(longer) > 1:
            return Unmapped(name, value, "ambiguous", tuple(entry.token for entry in longer[:_MAX_LISTED]))
        return Unmapped(name, value, "unknown")

    def _suggestions(self, name: str, value: str) -> tuple[Token, ...]:
        """Of the category that the name or the value tells, those that share the most words with the name first."""
        category = categorize(name, [value])
        wanted = _LENGTHS if category == "other" else (category,)
        said = canonical(spelled(name))
        entries = self._best(entry for entry in self._valued(value) if entry.token.category in wanted)
        entries.sort(key=lambda entry: -len(said & canonical(entry.words)))
        return tuple(entry.token for entry in entries[:_MAX_LISTED])

    def _valued(self, value: str) -> list[Entry]:
        key = exact(value)
        return [] if key is None else [entry for index in self._indexes for entry in index.by_value.get(key, ())]

    def _best(self, entries: Iterable[Entry]) -> list[Entry]:
        usable = [(self._rank(entry), entry) for entry in entries if entry.syntax in self._syntaxes]
        least = min((rank for rank, _ in usable), default=None)
        return [entry for rank, entry in usable if rank == least]

    def _rank(self, entry: Entry) -> tuple[bool, bool, bool, int]:
        is_deprecated = entry.token.deprecated is not None
        return entry.syntax == "file", entry.is_legacy, is_deprecated, self._syntaxes.index(entry.syntax)


class VariableMap:
    def __init__(self, mapper: Mapper, results: Iterable[Mapped | Unmapped]) -> None:
        self.stack = mapper.stack
        self._mapper = mapper
        self._results = [*results]
        self._asked: dict[tuple[str, str], Mapped | Unmapped] = {}
        self._by_key = defaultdict(list)
        for result in self._results:
            self._by_key[_class_key(result.figma_variable)].append(result)

    @property
    def mapped(self) -> list[Mapped]:
        return [each for each in self._results if isinstance(each, Mapped)]

    @property
    def unmapped(self) -> list[Unmapped]:
        return [each for each in self._results if isinstance(each, Unmapped)]

    def for_css(self, name: str, fallback: str = "") -> Mapped | Unmapped:
        """A variable as a class spells it. One that the definitions lack is mapped now, and joins the lists."""
        if (name, fallback) not in self._asked:
            namesakes = self._by_key[_class_key(name)]
            if not namesakes:
                namesakes.append(self._mapper.one(css_name(name), fallback))
                self._results += namesakes
            self._asked[name, fallback] = min(namesakes, key=lambda each: _unlikeness(each, name, fallback))
        return self._asked[name, fallback]


def _class_key(name: str) -> str:
    return joined(spelled(css_name(name).lower())) or name


def _unlikeness(result: Mapped | Unmapped, name: str, fallback: str) -> tuple[bool, bool]:
    """Tells apart variables whose names differ only in case or separators."""
    value = result.figma_value if isinstance(result, Mapped) else result.value
    return exact(value) != exact(fallback), css_name(result.figma_variable).lower() != css_name(name).lower()


def _is_written(name: str, token: Token) -> bool:
    return name.strip() in (token.name, token.expression)


def _named_but_deprecated(found: Sequence[Match]) -> list[Match]:
    """A current token with a looser name takes a deprecated one's place only if it is the same token."""
    current = [match for match in found if match.entry.token.deprecated is None]
    return [
        match
        for match in found
        if match.entry.token.deprecated is not None
        and all(match.beats(other) and not _are_twins(match.entry.token, other.entry.token) for other in current)
    ]


def _are_twins(first: Token, second: Token) -> bool:
    """Two ways to reach one token, as through a theme object and through a static member."""
    is_linked = first.alias_of == second.name or second.alias_of == first.name
    is_copy = first.values == second.values and first.expression == first.name and bool(first.values)
    return first.category == second.category and (is_linked or is_copy)


def _confirmed(name: str, value: str, reading: Reading, match: Match) -> Mapped | None:
    token = match.entry.token
    has_mode = reading.mode in token.values
    values = {mode: text for mode, text in token.values.items() if not has_mode or mode == reading.mode}
    verdicts = {mode: agrees(value, text, token) for mode, text in values.items()}
    equal = [mode for mode, verdict in verdicts.items() if verdict]
    is_sure = match.certainty == "sure" and (has_mode or not reading.mode)
    if match.certainty == "doubtful" or not (is_sure or equal):
        return None
    mode = next(iter(equal or values), None)
    differs = not equal and mode is not None and verdicts[mode] is False
    shown = mode if mode != DEFAULT_MODE and len(token.values) > 1 else None
    return Mapped(name, value, token, values[mode] if mode else None, shown, differs, match.entry.is_legacy)
