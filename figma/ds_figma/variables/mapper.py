"""Maps variables to one stack's tokens."""

from collections.abc import Mapping

from ds_catalog.snapshot import Snapshot
from ds_catalog.token_values import parse_raw
from ds_figma.framework import Stack
from ds_figma.variables.model import Mapped, Unmapped
from ds_indexer.tables.figma import FigmaConfig
from ds_parsers.model import Token, TokenCategory
from ds_parsers.names import folded


class Mapper:
    def __init__(self, snapshot: Snapshot, stack: Stack, config: FigmaConfig) -> None:
        self.stack = stack

    def map(self, definitions: Mapping[str, str]) -> "VariableMap":
        return VariableMap(self, [self.one(name, value) for name, value in definitions.items()])

    def one(self, name: str, value: str) -> Mapped | Unmapped:
        found = [token for token in self.stack.project.tokens.rows if folded(token.name).endswith(folded(name))]
        if len(found) == 1:
            return Mapped(name, value, found[0], next(iter(found[0].values.values()), None))
        return Unmapped(name, value, "ambiguous" if found else "unknown", tuple(found))

    def with_value(self, category: TokenCategory, value: str) -> tuple[Token, ...]:
        raw, project = parse_raw(value), self.stack.project
        rows = [row for row, far in project.raw_values.distances(raw).items() if not far] if raw else []
        return tuple(token for row in rows if (token := project.tokens.rows[row]).category == category)


class VariableMap:
    def __init__(self, mapper: Mapper, results: list[Mapped | Unmapped]) -> None:
        self._mapper = mapper
        self._results = {folded(each.figma_variable): each for each in results}
        self.stack = mapper.stack

    @property
    def mapped(self) -> list[Mapped]:
        return [each for each in self._results.values() if isinstance(each, Mapped)]

    @property
    def unmapped(self) -> list[Unmapped]:
        return [each for each in self._results.values() if isinstance(each, Unmapped)]

    def for_css(self, name: str, fallback: str = "") -> Mapped | Unmapped:
        if folded(name) not in self._results:
            self._results[folded(name)] = self._mapper.one(name, fallback)
        return self._results[folded(name)]
