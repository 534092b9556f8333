"""Which UI patterns a text is about."""

import msgspec
import numpy as np

from ds_catalog.search.weights import Weights
from ds_indexer.embedding import Vectors
from ds_indexer.lexicon.assign import mentions
from ds_indexer.lexicon.shard import IndexedPattern, Vocabulary
from ds_indexer.store import ShardReader
from ds_indexer.terms import content_words, phrases, terms
from ds_parsers.names import words

_LONGEST_PHRASE = 4
_ENDS_PHRASE = frozenset("with for that which to of where when showing containing".split())
_BEGINS_OBJECT = frozenset("a an the my their your".split())
"""After the first word, one of these shows a sentence: "open the menu"."""


def softmax(logits: Vectors) -> Vectors:
    """Along the first axis."""
    odds = np.exp(logits - logits.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0), dtype=np.float32)


class PatternMatcher:
    def __init__(self, lexicon: ShardReader) -> None:
        *records, last = lexicon.records()
        known = [msgspec.json.decode(record, type=IndexedPattern) for record in records]
        self.vocabulary = msgspec.json.decode(last, type=Vocabulary)
        vectors = lexicon.vectors()
        self._axes, self._centre = vectors[:-1], vectors[-1]
        self.row = {pattern.id: row for row, pattern in enumerate(known)}
        self._kinds = [row for row, pattern in enumerate(known) if pattern.kind_of]
        self._generals = [self.row[pattern.kind_of] for pattern in known if pattern.kind_of]

    def affinity(self, vectors: Vectors) -> Vectors:
        """A row for each pattern: about 1 where a vector is typical of it, and 0 where it is unrelated."""
        return np.asarray(self._axes @ (vectors - self._centre).T)

    def above_chance(self, similarity: Vectors) -> Vectors:
        """Models differ in how alike they find unrelated texts. This puts those at 0 for all."""
        chance = float(self._centre @ self._centre)
        return (similarity - chance) / (1 - chance)

    def evidence(self, text: str, vector: Vectors | None, weights: Weights) -> Vectors:
        """Log-odds for each pattern. There is no vector for a text that the model cannot read."""
        logits = weights.pattern_words * self.vocabulary.words.scores(terms(text))
        logits += weights.pattern_phrases * self.vocabulary.phrases.scores(phrases(text))
        logits += weights.pattern_name * self._named(text) + weights.pattern_head * self._head(text)
        return logits if vector is None else logits + weights.pattern_meaning * self.affinity(vector)

    def said(self, text: str) -> Vectors:
        """How far the text names each pattern, as a whole or by its head noun."""
        return np.maximum(self._named(text), self._head(text))

    def _named(self, text: str) -> Vectors:
        """How much of the text is a name of each pattern."""
        shares = np.zeros(len(self.row), dtype=np.float32)
        size = max(len(content_words(text)), 1)
        for start, end, meanings in mentions(words(text), self.vocabulary.names):
            for pattern, weight in meanings.items():
                row = self.row[pattern]
                shares[row] = max(float(shares[row]), weight * min((end - start) / size, 1))
        return shares

    def _head(self, text: str) -> Vectors:
        """How surely the head noun of a short text names each pattern, or its general kind."""
        shares = np.zeros(len(self.row), dtype=np.float32)
        said = words(text)
        last = next((place for place, word in enumerate(said) if place and word in _ENDS_PHRASE), len(said))
        if len(said) > _LONGEST_PHRASE or _BEGINS_OBJECT.intersection(said[1:last]):
            return shares
        heads = (each for each in mentions(said, self.vocabulary.names) if each[0] < last <= each[1])
        start, end, meanings = next(heads, (0, 0, {}))
        if start and said[start:end] == ("field",):  # `Field` wraps a control, but an "email field" is typed into.
            meanings = self.vocabulary.names["textfield"]
        if end - start < len(said):  # A text that is all name has counted already.
            shares[[self.row[pattern] for pattern in meanings]] = list(meanings.values())
        return self.with_kinds(shares)

    def with_kinds(self, shares: Vectors, weight: float = 1.0) -> Vectors:
        """Each pattern's row, raised to so much of the row of the pattern that it is a kind of."""
        raised = shares.copy()
        raised[self._kinds] = np.maximum(shares[self._kinds], weight * shares[self._generals])
        return raised
