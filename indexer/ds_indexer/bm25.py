"""BM25, scaled so that scores of different queries and projects compare."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ds_indexer.embedding import Vectors

_K1 = 1.2
_B = 0.75


@dataclass(frozen=True, slots=True)
class Bm25:
    size: int
    postings: dict[str, str]
    """Each term's rows and weights in turn, as text: tens of thousands of terms then load in a few milliseconds."""

    @classmethod
    def of(cls, documents: Sequence[Sequence[str]]) -> Self:
        postings = defaultdict(list)
        average = sum(map(len, documents)) / max(len(documents), 1) or 1
        for row, document in enumerate(documents):
            damping = _K1 * (1 - _B + _B * len(document) / average)
            counts = Counter(document)
            entries = {count: f"{row} {count / (count + damping):.3f}" for count in set(counts.values())}
            for term, count in counts.items():
                postings[term].append(entries[count])
        return cls(len(documents), {term: " ".join(entries) for term, entries in postings.items()})

    def __contains__(self, term: str) -> bool:
        return term in self.postings

    def rarity(self, documents: int) -> float:
        """The weight of a term that this many documents have."""
        return math.log(1 + (self.size + 1) / (max(documents, 1) + 0.5))

    def scores(self, query: Sequence[str]) -> Vectors:
        """From 0 to 1: the share of the query, weighted by rarity, that each document has."""
        postings = [self.postings.get(term, "") for term in dict.fromkeys(query)]
        counts = [(text.count(" ") + 1) // 2 for text in postings]
        rarities = [self.rarity(count) for count in counts]
        numbers = np.fromstring(" ".join(filter(None, postings)), dtype=np.float32, sep=" ")
        weights = numbers[1::2] * np.repeat(rarities, counts) if postings else numbers
        return (np.bincount(numbers[::2].astype(int), weights, self.size) / (sum(rarities) or 1)).astype(np.float32)
