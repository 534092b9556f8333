"""Why a hit matched. Each signal is measured by scoring again without it, so this cannot drift from the ranking."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from ds_catalog.catalog import Snapshot
from ds_catalog.project import Project
from ds_catalog.search.ranking import Text
from ds_catalog.search.results import Answer
from ds_catalog.search.weights import Weights
from ds_indexer.embedding import Vectors
from ds_indexer.entry import SURE, Entry
from ds_indexer.lexicon import patterns
from ds_indexer.terms import content_words, terms

Signal = Literal[
    "exact_name", "synonym", "pattern", "words", "meaning", "echo", "main", "unusual", "part", "modifier", "deprecated"
]
"""Each is a field of `Weights`."""
Kinship = Literal["is", "general", "resembles", "hinted"]

_WEIGHTS = Weights()
_RELATIVE = ("pattern", "meaning")
"""Every component gets something from these, so what counts is how much more than the median one."""
_FAINTEST: dict[Signal, float] = {"pattern": 3.0, "unusual": _WEIGHTS.unusual - 0.01}
"""In points. Below this, a signal tells a person nothing."""
_FAINT = 0.4
_LIKELY = 0.25


@dataclass(frozen=True, slots=True)
class Reason:
    signal: Signal
    points: float
    """What it adds to the score, or takes from it."""
    words: tuple[str, ...] = ()
    """The words that the need and the component share, or the pattern's name."""
    kinship: Kinship | None = None
    """How the component relates to that pattern."""
    is_likely: bool = False
    """Whether the need is likely to mean that pattern, and does not merely allow for it."""


@dataclass(frozen=True, slots=True)
class Explanation:
    read_as: str
    """The need with its spelling mended, if that changed it."""
    reasons: tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class _Measured:
    text: Text
    points: dict[Signal, Vectors]
    patterns: dict[str, tuple[float, Vectors]]


def explain(index: Snapshot, answer: Answer) -> list[Explanation]:
    """One for each hit of a search that had no context."""
    measured = {p: _measure(index, p, answer.need) for p in {hit.found.project for hit in answer.hits}}
    explanations = []
    for found in (hit.found for hit in answer.hits):
        facts, row = measured[found.project], found.project.components.rows.index(found.entry)
        read_as = "" if facts.text.words == answer.need else facts.text.words
        explanations.append(Explanation(read_as, tuple(_reasons(facts, found.entry, row))))
    return explanations


def pattern_name(pattern: str) -> str:
    """An old index may know a pattern that the lexicon no longer has."""
    return patterns()[pattern].names[0] if pattern in patterns() else pattern


def _measure(index: Snapshot, project: Project, need: str) -> _Measured:
    ranker = index.ranker(project)
    text = index.read_text(ranker.names.corrected(need))
    total = ranker.scores(text, None, _WEIGHTS).total
    is_listed = np.isfinite(total)
    points = {}
    for signal in get_args(Signal):
        without = ranker.scores(text, None, replace(_WEIGHTS, **{signal: 0.0})).total
        added = np.subtract(total, without, out=np.zeros_like(total), where=is_listed)
        points[signal] = added - (np.median(added[is_listed]) if signal in _RELATIVE else 0)
    return _Measured(text, points, ranker.wanted_patterns(text, _WEIGHTS))


def _reasons(facts: _Measured, entry: Entry, row: int) -> Iterator[Reason]:
    for signal, points in facts.points.items():
        reason = Reason(signal, round(float(points[row]), 2))
        if (reason.points if signal in _RELATIVE else abs(reason.points)) < _FAINTEST.get(signal, _FAINT):
            continue
        if signal == "pattern":
            wanted, (chance, _) = max(facts.patterns.items(), key=lambda pair: pair[1][0] * pair[1][1][row])
            kinship = _kinship(entry, wanted)
            reason = replace(reason, words=(pattern_name(wanted),), kinship=kinship, is_likely=chance >= _LIKELY)
        elif signal == "words":
            known = set(entry.keywords.split())
            shared = (word for word in content_words(facts.text.words) if known.intersection(terms(word)))
            reason = replace(reason, words=tuple(dict.fromkeys(shared)))
        yield reason


def _kinship(entry: Entry, wanted: str) -> Kinship:
    if entry.patterns.get(wanted, 0) >= SURE:
        return "is"
    general = patterns()[wanted].kind_of if wanted in patterns() else None
    if entry.patterns.get(general or "", 0) >= SURE:
        return "general"
    return "resembles" if wanted in entry.patterns else "hinted"
