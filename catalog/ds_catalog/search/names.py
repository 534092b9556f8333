"""A project's component names, as a query may spell them."""

from collections import defaultdict

import numpy as np

from ds_catalog.search.patterns import PatternMatcher
from ds_catalog.search.spelling import corrected
from ds_catalog.table import Table
from ds_indexer.embedding import Vectors
from ds_indexer.entry import Entry
from ds_indexer.terms import name_key, terms
from ds_parsers.names import folded, words

AS_TYPED = 2.0
_OTHER_CASE = 1.5
_SAME_WORDS = 1.0
"""With or without the house prefix, singular or plural, or a team's alias."""


class Names:
    def __init__(self, components: Table[Entry], patterns: PatternMatcher) -> None:
        self._components = components
        self._lexicon = patterns.vocabulary
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._shares: dict[str, dict[int, float]] = defaultdict(dict)
        spellings: dict[str, str] = {}
        for row, entry in enumerate(components.rows):
            for term in (name_terms := set(terms(entry.plain_name))):
                self._shares[term][row] = 1 / len(name_terms)
            for parts in dict.fromkeys(map(words, (entry.component.name, entry.plain_name, *entry.aliases))):
                self._rows[name_key(parts)].append(row)
                spellings |= {"".join(parts): " ".join(parts)} | {word: word for word in parts}
        # The project's own come first, and so win a tie.
        self._spellings = spellings | {
            name: name for name in (*self._lexicon.name_words, *self._lexicon.names) if name not in spellings
        }

    def corrected(self, need: str) -> str:
        def is_known(word: str) -> bool:
            return all(term in self._lexicon.words or term in self._components.words for term in terms(word))

        return need if name_key(words(need)) in self._rows else corrected(need, is_known, self._spellings)

    def echo(self, need: str) -> Vectors:
        """The share of each name's words that the need says."""
        echo = np.zeros(len(self._components), dtype=np.float32)
        for term in set(terms(need)) & self._shares.keys():
            echo[list(self._shares[term])] += list(self._shares[term].values())
        return echo

    def exactness(self, need: str) -> Vectors:
        exact = np.zeros(len(self._components), dtype=np.float32)
        for row in self._rows.get(name_key(words(need)), ()):
            name = self._components.rows[row].component.name
            exact[row] = AS_TYPED if name == need else _OTHER_CASE if folded(name) == folded(need) else _SAME_WORDS
        return exact
