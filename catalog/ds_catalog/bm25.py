"""BM25, scaled so that scores of different queries and projects compare."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ds_indexer.embedding import Vectors

_K1 = 1.2
_B = 0.75


class Bm25:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._size = len(documents)
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        average = sum(map(len, documents)) / max(self._size, 1) or 1
        for row, document in enumerate(documents):
            damping = _K1 * (1 - _B + _B * len(document) / average)
            for term, count in Counter(document).items():
                self._postings[term][row] = count / (count + damping)

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def rarity(self, documents: int) -> float:
        """The weight of a term that this many documents have."""
        return math.log(1 + (self._size + 1) / (max(documents, 1) + 0.5))

    def scores(self, query: Sequence[str]) -> Vectors:
        """From 0 to 1: the share of the query, weighted by rarity, that each document has."""
        scores = np.zeros(self._size, dtype=np.float32)
        total = 0.0
        for term in dict.fromkeys(query):
            rows = self._postings.get(term, {})
            rarity = self.rarity(len(rows))
            total += rarity
            if rows:
                scores[list(rows)] += rarity * np.fromiter(rows.values(), np.float32)
        return scores / (total or 1)
