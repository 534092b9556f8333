"""Maps variables to one stack's tokens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ds_catalog.snapshot import Snapshot
from ds_figma.framework import SYNTAXES, Stack
from ds_figma.variables.choosing import MAX_LISTED, choose, rank
from ds_figma.variables.index import Entry, index_of
from ds_figma.variables.matching import matches
from ds_figma.variables.model import Mapped, Parts, Unmapped
from ds_figma.variables.readings import readings
from ds_figma.variables.rules import is_excluded, renamed
from ds_figma.variables.spelling import canonical, css_name, joined, spelled
from ds_figma.variables.styles import FONT_FIELDS, bound_fields, fields, resolved
from ds_figma.variables.values import can_hold, exact, kind_of, other_mode
from ds_indexer.tables.figma import FigmaConfig
from ds_parsers.model import Token, TokenCategory
from ds_parsers.token_category import categorize

_LENGTHS = ("spacing", "size", "radius", "border")


class Mapper:
    def __init__(self, snapshot: Snapshot, stack: Stack, config: FigmaConfig) -> None:
        self.stack = stack
        self._config = config
        self._syntaxes = SYNTAXES[stack.framework]
        legacy = [versions[0] for name in config.legacy if (versions := snapshot.versions(name))]
        projects = dict.fromkeys([stack.project, *(each for each in legacy if each.platform is stack.project.platform)])
        self._indexes = [index_of(project, config.legacy) for project in projects]

    def map(self, definitions: Mapping[str, str]) -> VariableMap:
        results = {name: self.one(name, resolved(value.strip(), definitions)) for name, value in definitions.items()}
        for name, result in results.items():
            if isinstance(result, Unmapped) and result.reason != "excluded":
                bound = [(field, results[each]) for field, each in bound_fields(definitions[name].strip(), definitions)]
                if parts := self._named_parts(result) or _mapped_only(bound):
                    reason = "in-parts" if result.reason == "unknown" else result.reason
                    results[name] = replace(result, reason=reason, parts=parts)
        return VariableMap(self, results.values())

    def one(self, name: str, value: str) -> Mapped | Unmapped:
        if is_excluded(name, self._config.exclude):
            return Unmapped(name, value, "excluded")
        result = self._named(name, value) or self._unknown(name, value)
        return result if isinstance(result, Mapped) else replace(result, same_value=self._suggestions(name, value))

    def with_value(self, category: TokenCategory, value: str) -> tuple[Token, ...]:
        """Those that have exactly this value: by default before in another mode, and purposes before the palette."""
        entries = self._best(entry for entry in self._valued(value) if entry.token.category == category)
        tokens = (entry.token for entry in entries)
        return tuple(sorted(tokens, key=lambda token: (bool(other_mode(token, value)), token.alias_of is None)))

    def _named(self, name: str, value: str) -> Mapped | Unmapped | None:
        """None if no token has the name in any reading."""
        failure, kind = None, kind_of(value)
        for reading in readings(renamed(name, self._config.rename), is_style=kind in ("font", "effect")):
            if found := [match for index in self._indexes for match in matches(index, reading, kind)]:
                result = choose(name, value, reading, found, self._syntaxes)
                if isinstance(result, Mapped):
                    return result
                failure = failure or result
                # A looser reading must not get round a token that has the name as it stands.
                if any(match.certainty == "sure" and can_hold(match.entry.token, value) for match in found):
                    break
        return failure

    def _named_parts(self, style: Unmapped) -> Parts:
        """Code often has `body.fontSize` and `body.lineHeight` where Figma has the one style `Body`."""
        name = renamed(style.figma_variable, self._config.rename)
        if kind_of(style.value) != "font":
            return ()
        if parts := self._fields_of(name, style.value):
            return parts
        parts = self._fields_of(name.partition("/")[2], style.value) if "/" in name else ()
        return () if any(part.differs for _, part in parts) else parts

    def _fields_of(self, name: str, font: str) -> Parts:
        parts: dict[str, Mapped] = {}
        for field, value in fields(font):
            for spelling in (f"{name}/font {field}", f"font {field}/{name}") if field in FONT_FIELDS else ():
                if field not in parts and isinstance(part := self._named(spelling, value), Mapped):
                    parts[field] = part
        return tuple(parts.items())

    def _unknown(self, name: str, value: str) -> Unmapped:
        """`primary` is ambiguous where there are `text.primary` and `border.primary`. A font's would be its parts."""
        words = spelled(css_name(name))
        ending = (entry for index in self._indexes for last in words[-1:] for entry in index.by_last_word.get(last, ()))
        longer = self._best(
            each for each in ending if each.words[-len(words) :] == words and can_hold(each.token, value)
        )
        if len(longer) > 1 and kind_of(value) != "font":
            return Unmapped(name, value, "ambiguous", tuple(entry.token for entry in longer[:MAX_LISTED]))
        return Unmapped(name, value, "unknown")

    def _suggestions(self, name: str, value: str) -> tuple[Token, ...]:
        """Of the category that the name or the value tells, those that share the most words with the name first."""
        category = categorize(name, [value])
        wanted = _LENGTHS if category == "other" else (category,)
        said = canonical(spelled(name))
        entries = self._best(entry for entry in self._valued(value) if entry.token.category in wanted)
        entries.sort(key=lambda entry: -len(said & canonical(entry.words)))
        return tuple(entry.token for entry in entries[:MAX_LISTED])

    def _valued(self, value: str) -> list[Entry]:
        key = exact(value)
        return [] if key is None else [entry for index in self._indexes for entry in index.by_value.get(key, ())]

    def _best(self, entries: Iterable[Entry]) -> list[Entry]:
        usable = [(rank(entry, self._syntaxes), entry) for entry in entries if entry.syntax in self._syntaxes]
        least = min((place for place, _ in usable), default=None)
        return [entry for place, entry in usable if place == least]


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


def _mapped_only(parts: Iterable[tuple[str, Mapped | Unmapped]]) -> Parts:
    return tuple((field, part) for field, part in parts if isinstance(part, Mapped))


def _class_key(name: str) -> str:
    return joined(spelled(css_name(name).lower())) or name


def _unlikeness(result: Mapped | Unmapped, name: str, fallback: str) -> tuple[bool, bool]:
    """Tells apart variables whose names differ only in case or separators."""
    value = result.figma_value if isinstance(result, Mapped) else result.value
    return exact(value) != exact(fallback), css_name(result.figma_variable).lower() != css_name(name).lower()
