"""Scores one project's components for one need."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ds_catalog.search.membership import assignments, coverage, membership
from ds_catalog.search.names import AS_TYPED, Names
from ds_catalog.search.patterns import PatternMatcher, softmax
from ds_catalog.search.weights import Weights
from ds_catalog.table import Table
from ds_indexer.embedding import Vectors
from ds_indexer.entry import Entry
from ds_indexer.terms import terms
from ds_parsers.model import Component
from ds_parsers.names import words

_USUAL_VARIANT = frozenset({"primary", "default", "standard", "filled"})
_PLAINNESS = 4
"""The power of a pattern's weight that leaves little to a component that is only partly that pattern."""
_PLAINLY_GENERAL = 0.5
"""A plain button is half a "download button"."""
_NO_PATTERN = 0.00001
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
    coverage: float
    """The chance that the project has a component of the pattern wanted."""


class Ranker:
    def __init__(self, components: Table[Entry], patterns: PatternMatcher) -> None:
        self.names = Names(components, patterns)
        self._components = components
        self._patterns = patterns
        # Membership needs every vector out of Chroma anyway, and with them at hand similarity is exact and quicker.
        self._vectors = components.vectors()
        self._memberships: dict[Weights, Vectors] = {}
        self._assigned = assignments(components.rows, patterns)
        self._is_plainly = patterns.with_kinds(self._assigned**_PLAINNESS, _PLAINLY_GENERAL)
        self._covered = coverage(components.rows, patterns)
        parents = {entry.component.parent for entry in components.rows}
        current = {entry.component.name for entry in components.rows if entry.component.deprecated is None}
        self._is_main = np.mean(
            [
                self._flags(lambda c: c.name in parents or not _USUAL_VARIANT.isdisjoint(words(c.name))),
                self._flags(lambda c: bool(c.page or c.examples)),
            ],
            axis=0,
        )
        self._is_unusual = np.array([1 - max(entry.patterns.values(), default=0) for entry in components.rows])
        self._is_modifier = self._flags(lambda c: c.kind != "component")
        self._is_part = self._flags(lambda c: c.parent is not None)
        self._is_deprecated = self._flags(lambda c: c.deprecated is not None)
        self._is_superseded = self._flags(lambda c: c.deprecated is not None and c.name in current) > 0
        self._is_alias = self._flags(lambda c: c.alias_of is not None) > 0

    def scores(self, need: Text, context: Text | None, weights: Weights) -> Scores:
        evidence = self._patterns.evidence(need.words, need.vector, weights)
        clarity, covered = float(evidence.max()), float(softmax(evidence) @ self._covered)
        total = self._likeness(need, weights)
        if context and weights.context:
            evidence += weights.context * self._patterns.evidence(context.words, context.vector, weights)
            total += weights.context * self._likeness(context, weights)
            # A part is the very thing when the context is its parent.
            said = set(terms(context.words))
            total += weights.part * self._flags(lambda c: c.parent is not None and said.issuperset(terms(c.parent)))
        wanted = softmax(evidence)
        total += weights.pattern * np.log(wanted @ self._membership(weights) + _NO_PATTERN)
        total += weights.synonym * (wanted * self._patterns.said(need.words)) @ self._is_plainly
        total += (
            weights.main * self._is_main
            + weights.unusual * self._is_unusual
            - weights.echo * self.names.echo(need.words)
        )
        total -= weights.part * self._is_part + weights.modifier * self._is_modifier
        total -= weights.deprecated * self._is_deprecated
        exact = self.names.exactness(need.words)
        # "popover" asks for the kind of thing, and only `Popover` for a deprecated component.
        total += weights.exact_name * exact * ((exact >= AS_TYPED) | (self._is_deprecated == 0))
        # A second name for a listed component is noise, unless it is the very name asked for.
        total[self._is_superseded | (self._is_alias & (exact < AS_TYPED))] = -np.inf
        return Scores(total, bool(exact.any()), clarity, covered)

    def wanted_patterns(self, need: Text, weights: Weights) -> dict[str, tuple[float, Vectors]]:
        """The chance that the need means each pattern, and how far each component is that pattern."""
        wanted = softmax(self._patterns.evidence(need.words, need.vector, weights))
        shares = self._membership(weights)
        return {pattern: (float(wanted[row]), shares[row]) for pattern, row in self._patterns.row.items()}

    def likeness_to(self, row: int) -> Vectors:
        """How alike each component's description and this one's are, from 0 for unrelated to 1."""
        return self._patterns.above_chance(self._vectors @ self._vectors[row])

    def _likeness(self, text: Text, weights: Weights) -> Vectors:
        likeness = weights.words * self._components.words.scores(terms(text.words))
        if text.vector is not None:
            likeness += weights.meaning * self._patterns.above_chance(self._vectors @ text.vector)
        return likeness

    def _membership(self, weights: Weights) -> Vectors:
        if weights not in self._memberships:
            self._memberships[weights] = membership(self._assigned, self._vectors, self._patterns, weights)
        return self._memberships[weights]

    def _flags(self, test: Callable[[Component], bool]) -> Vectors:
        return np.array([test(entry.component) for entry in self._components.rows], dtype=np.float32)
