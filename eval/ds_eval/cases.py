"""Reads files of cases: searches with their right answers, components with their right parameters, and scenarios."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ds_eval.metalava import read_metalava
from ds_eval.scenarios.rules import Scenario
from ds_indexer.errors import DsError
from ds_indexer.state import read_text

MAX_FILE_BYTES = 64 * 2**20


@dataclass(frozen=True, slots=True)
class Case:
    query: str
    relevant: tuple[str, ...]
    """Every acceptable component, best first. Empty for a need that the system has nothing for."""
    kind: str = "intent"
    context: str | None = None
    project: str = ""


@dataclass(frozen=True, slots=True)
class _ApiRow:
    name: str
    params: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Suite:
    """Cases by their file's name up to the first dot, which may name their project."""

    searches: dict[str, list[Case]] = field(default_factory=dict)
    apis: dict[str, dict[str, set[str]]] = field(default_factory=dict)
    scenarios: list[Scenario] = field(default_factory=list)


def read_suite(paths: Sequence[Path]) -> Suite:
    suite = Suite()
    for path in paths:
        below = (file for file in path.rglob("*") if file.name.lower().endswith((".jsonl", ".api.txt")))
        for file in sorted(below) if path.is_dir() else [path]:
            stem, name = file.name.partition(".")[0], file.name.lower()
            if name.endswith(".api.txt"):
                suite.apis.setdefault(stem, {}).update(read_metalava(read_text(file, MAX_FILE_BYTES)))
            elif name.endswith(".api.jsonl"):
                suite.apis.setdefault(stem, {}).update((row.name, set(row.params)) for row in _rows(file, _ApiRow))
            elif name.endswith("scenarios.jsonl"):
                suite.scenarios.extend(_rows(file, Scenario))
            else:
                cases = (case if case.relevant else replace(case, kind="absent") for case in _rows(file, Case))
                suite.searches.setdefault(stem, []).extend(cases)
    if not any(suite.searches.values()) and not any(suite.apis.values()) and not suite.scenarios:
        raise DsError(f"no cases in {', '.join(map(str, paths))}")
    return suite


def _rows[T](file: Path, kind: type[T]) -> Iterator[T]:
    for number, line in enumerate(read_text(file, MAX_FILE_BYTES).split("\n"), 1):
        try:
            if line.strip():
                yield msgspec.json.decode(line, type=kind)
        except msgspec.DecodeError as error:
            raise DsError(f"{file}:{number}: {error}") from None
