"""How far each component is each UI pattern."""

from collections.abc import Sequence

import numpy as np

from ds_catalog.search.patterns import PatternMatcher, softmax
from ds_catalog.search.weights import Weights
from ds_indexer.embedding import Vectors
from ds_indexer.entry import SURE, Entry

_SHARPNESS = 2.5
"""Two half-sure clues are worth far less than one sure one."""
_RESEMBLANCE_SHARPNESS = 7.0
_DILUTION = 0.75
_UNASSIGNED = 0.3
"""Keeps a component with only faint clues from counting as wholly their pattern."""


def coverage(entries: Sequence[Entry], patterns: PatternMatcher) -> Vectors:
    """1 for each pattern that a whole component surely is, or is the general kind of."""
    whole = (entry for entry in entries if not entry.component.parent)
    sure = {pattern for entry in whole for pattern, weight in entry.patterns.items() if weight >= SURE}
    return patterns.with_kinds(np.array([pattern in sure for pattern in patterns.row], dtype=np.float32))


def assignments(entries: Sequence[Entry], patterns: PatternMatcher) -> Vectors:
    """A row for each pattern and a column for each component."""
    assigned = np.zeros((len(patterns.row), len(entries)), dtype=np.float32)
    for column, entry in enumerate(entries):
        for pattern, weight in entry.patterns.items():
            if pattern in patterns.row:  # A project that kept its old index may know other patterns.
                assigned[patterns.row[pattern], column] = weight
    return assigned


def membership(assigned: Vectors, vectors: Vectors, patterns: PatternMatcher, weights: Weights) -> Vectors:
    """The same, with what each component's description resembles."""
    resembled = softmax(_RESEMBLANCE_SHARPNESS * patterns.affinity(vectors))
    shares: Vectors = np.maximum(assigned**_SHARPNESS, weights.resemblance * resembled)
    # A component that is a little of everything is the best answer to nothing.
    shares /= (shares.sum(axis=0) + _UNASSIGNED) ** _DILUTION
    return patterns.with_kinds(shares, weights.general)
