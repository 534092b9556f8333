"""Why a hit matched. Each signal is measured by scoring again without it, so this cannot drift from the ranking."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ds_catalog.catalog import Snapshot
from ds_catalog.project import Project
from ds_catalog.search.ranking import Text
from ds_catalog.search.results import Answer
from ds_catalog.search.weights import Weights
from ds_indexer.embedding import Vectors
from ds_indexer.entry import SURE, Entry
from ds_indexer.lexicon import patterns
from ds_indexer.terms import content_words, terms

Signal = Literal["exact_name", "pattern", "words", "meaning", "main", "unusual", "part", "modifier", "deprecated"]
"""Each is a field of `Weights`."""
Kinship = Literal["is", "general", "resembles"]

_WEIGHTS = Weights()
_FAINTEST: dict[Signal, float] = {"pattern": 0.02, "meaning": 0.15, "unusual": 0.99}
"""Below this, a signal tells a person nothing."""
_NOISE = 0.001


@dataclass(frozen=True, slots=True)
class Reason:
    signal: Signal
    strength: float
    """From 0 to 1."""
    words: tuple[str, ...] = ()
    """The words that the need and the component share, or the pattern's name."""
    kinship: Kinship | None = None
    """How the component relates to that pattern."""


@dataclass(frozen=True, slots=True)
class Explanation:
    read_as: str
    """The need with its spelling mended, if that changed it."""
    reasons: tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class _Measured:
    text: Text
    scores: dict[Signal, tuple[Vectors, Vectors]]
    """With each signal and without it."""
    patterns: dict[str, Vectors]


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
    scores = {
        signal: (total, ranker.scores(text, None, replace(_WEIGHTS, **{signal: 0.0})).total)
        for signal in get_args(Signal)
    }
    return _Measured(text, scores, ranker.wanted_patterns(text, _WEIGHTS))


def _reasons(facts: _Measured, entry: Entry, row: int) -> Iterator[Reason]:
    for signal, (with_it, without) in facts.scores.items():
        value = float(with_it[row] - without[row]) / getattr(_WEIGHTS, signal)
        # The pattern signal is a logarithm, and the last three count against a component.
        strength = math.exp(value) if signal == "pattern" else value if signal == "meaning" else abs(value)
        if strength < _FAINTEST.get(signal, _NOISE):
            continue
        reason = Reason(signal, min(strength, 1))
        if signal == "pattern":
            wanted = max(facts.patterns, key=lambda pattern: facts.patterns[pattern][row])
            reason = replace(reason, words=(pattern_name(wanted),), kinship=_kinship(entry, wanted))
        elif signal == "words":
            known = set(entry.keywords.split())
            shared = (word for word in content_words(facts.text.words) if known.intersection(terms(word)))
            reason = replace(reason, words=tuple(dict.fromkeys(shared)))
        yield reason


def _kinship(entry: Entry, wanted: str) -> Kinship:
    if entry.patterns.get(wanted, 0) >= SURE:
        return "is"
    general = patterns()[wanted].kind_of if wanted in patterns() else None
    return "general" if entry.patterns.get(general or "", 0) >= SURE else "resembles"
