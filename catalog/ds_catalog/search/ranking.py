"""Scores one project's components for one need."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ds_catalog.search.membership import membership
from ds_catalog.search.patterns import PatternMatcher, softmax
from ds_catalog.search.spelling import corrected
from ds_catalog.search.weights import Weights
from ds_catalog.table import Table
from ds_indexer.embedding import Vectors
from ds_indexer.entry import Entry
from ds_indexer.terms import name_key, terms
from ds_parsers.names import folded, words

_NO_PATTERN = 0.0001
"""The share left to a component of no fitting pattern, so that its description can still carry it."""


@dataclass(frozen=True, slots=True)
class Text:
    words: str
    vector: Vectors | None
    """None if the model cannot read it."""


@dataclass(frozen=True, slots=True)
class Scores:
    total: Vectors
    """For every component."""
    is_named: bool
    """The need is a component's name."""
    clarity: float
    """The evidence for the likeliest pattern, whether or not the project has it."""


class Ranker:
    def __init__(self, components: Table[Entry], patterns: PatternMatcher) -> None:
        self._components = components
        self._patterns = patterns
        # Membership needs every vector out of Chroma anyway, and with them at hand similarity is exact and quicker.
        self._vectors = components.vectors()
        self._memberships: dict[Weights, Vectors] = {}
        entries = components.rows
        self._is_part = np.array([entry.component.parent is not None for entry in entries], dtype=np.float32)
        parents = {entry.component.parent for entry in entries}
        self._is_parent = np.array([entry.component.name in parents for entry in entries], dtype=np.float32)
        self._is_deprecated = np.array([entry.component.deprecated is not None for entry in entries], dtype=np.float32)
        self._is_alias = np.array([entry.component.alias_of is not None for entry in entries])
        self._rows_named: dict[str, list[int]] = defaultdict(list)
        self._spellings: dict[str, str] = {}
        for row, entry in enumerate(entries):
            for parts in dict.fromkeys(map(words, (entry.component.name, entry.plain_name, *entry.aliases))):
                self._rows_named[name_key(parts)].append(row)
                self._spellings |= {"".join(parts): " ".join(parts)} | {word: word for word in parts}
        self._spellings |= {
            name: name for name in (*patterns.name_words, *patterns.names) if name not in self._spellings
        }

    def corrected(self, need: str) -> str:
        def is_known(word: str) -> bool:
            return all(term in self._patterns.words or term in self._components.words for term in terms(word))

        return need if name_key(words(need)) in self._rows_named else corrected(need, is_known, self._spellings)

    def scores(self, need: Text, context: Text | None, weights: Weights) -> Scores:
        evidence = self._patterns.evidence(need.words, need.vector, weights)
        clarity = float(evidence.max())
        meaning, lexical = self._meaning(need), self._components.words.scores(terms(need.words))
        total = weights.meaning * meaning + weights.words * lexical
        if context:
            evidence += weights.context * self._patterns.evidence(context.words, context.vector, weights)
            in_context = self._components.words.scores(terms(context.words))
            total += weights.context * (weights.meaning * self._meaning(context) + weights.words * in_context)
        if weights not in self._memberships:
            self._memberships[weights] = membership(self._components.rows, self._vectors, self._patterns, weights)
        pattern = softmax(evidence) @ self._memberships[weights]
        exact = self._exact(need.words)
        total += weights.pattern * np.log(pattern + _NO_PATTERN) + weights.exact_name * exact
        total += (
            weights.parent * self._is_parent - weights.part * self._is_part - weights.deprecated * self._is_deprecated
        )
        # A second name for a listed component is noise, unless it is the very name asked for.
        total[self._is_alias & (exact < 2)] = -np.inf
        return Scores(total, bool(exact.any()), clarity)

    def _meaning(self, text: Text) -> Vectors:
        if text.vector is None:
            return np.zeros(len(self._components), dtype=np.float32)
        return self._patterns.above_chance(self._vectors @ text.vector)

    def _exact(self, need: str) -> Vectors:
        """2 for the name as a caller types it. 1 for its words, with or without the house prefix, or a team's alias."""
        exact = np.zeros(len(self._components), dtype=np.float32)
        for row in self._rows_named.get(name_key(words(need)), ()):
            name = self._components.rows[row].component.name
            exact[row] = 2 if name == need else 1.5 if folded(name) == folded(need) else 1
        return exact
