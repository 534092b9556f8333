"""Ranks tokens and icons, which are little more than their names."""

from collections.abc import Sequence

import numpy as np

from ds_catalog.catalog import Snapshot
from ds_catalog.table import Table
from ds_indexer.bm25 import Bm25
from ds_indexer.embedding import Vectors
from ds_indexer.terms import terms
from ds_parsers.model import Icon, Token
from ds_parsers.names import folded, words

_CANDIDATES = 100
_WORDS = 1.4
_SYNONYM = 0.85
"""A synonym counts for nearly as much as the word itself."""
_PER_WORD = 0.01
"""The plainer of two names wins: `color-text` before `color-text-hover`."""
_DEPRECATED = 0.2
_EXACT = 10.0
_CONFIDENT = 0.55


def rank_named[Named: (Token, Icon)](
    snapshot: Snapshot, table: Table[Named], query: str, synonyms: Sequence[str]
) -> tuple[Vectors, bool]:
    """Each row's score, and whether the best is a real match. `synonyms` are groups of words, space-separated."""
    scores = _WORDS * _shared_words(table.words, terms(query), synonyms)
    if (vector := snapshot.read_text(query).vector) is not None:
        scores += table.similarity(vector, _CANDIDATES)
    key = folded(query)
    for row, fact in enumerate(table.rows):
        if key and key in (folded(fact.name), folded(fact.expression)):
            scores[row] += _EXACT
        scores[row] -= _PER_WORD * len(words(fact.name)) + _DEPRECATED * (fact.deprecated is not None)
    return scores, bool(scores.max() >= _CONFIDENT)


def _shared_words(index: Bm25, asked: Sequence[str], synonyms: Sequence[str]) -> Vectors:
    """As BM25, with each word and its synonyms as one term."""
    groups = [terms(group) for group in synonyms]
    scores, total = np.zeros(index.size, dtype=np.float32), 0.0
    for term in asked:
        worth = {word: _SYNONYM for group in groups if term in group for word in group} | {term: 1.0}
        found = np.max([index.scores([word]) * weight for word, weight in worth.items()], axis=0)
        rarity = index.rarity(int(np.count_nonzero(found)))
        scores += rarity * found
        total += rarity
    return scores / (total or 1)
