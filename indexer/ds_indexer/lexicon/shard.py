"""The lexicon as an index holds it, ready for queries: a server then neither parses nor embeds it."""

from dataclasses import dataclass

import msgspec

from ds_indexer.lexicon import patterns
from ds_indexer.lexicon.assign import named_patterns
from ds_indexer.store import Row
from ds_indexer.terms import terms
from ds_parsers.names import words


@dataclass(frozen=True, slots=True)
class IndexedPattern:
    id: str
    names: dict[str, float]
    """Each folded name, with how surely it means this pattern."""
    name_words: str
    kind_of: str | None
    related: tuple[str, ...]
    keywords: str


def lexicon_rows() -> list[Row]:
    """In the order of `pattern_axes`: a row for each pattern, then one for the centre."""
    names: dict[str, dict[str, float]] = {pattern: {} for pattern in patterns()}
    for key, meanings in named_patterns().items():
        for pattern_id, weight in meanings.items():
            names[pattern_id][key] = weight
    rows = []
    for p in patterns().values():
        keywords = " ".join(terms(" ".join((*p.names, *p.purposes, *p.scenarios, *p.contexts, *p.ru, *p.ko))))
        name_words = " ".join(dict.fromkeys(word for name in p.names for word in words(name)))
        record = IndexedPattern(p.id, names[p.id], name_words, p.kind_of, p.related, keywords)
        rows.append(Row(p.id, msgspec.json.encode(record).decode()))
    return [*rows, Row("centre", "null")]
