"""The lexicon as an index holds it, ready for queries: a server then neither parses nor embeds it."""

from dataclasses import dataclass

import msgspec

from ds_indexer.bm25 import Bm25
from ds_indexer.lexicon import Pattern, patterns
from ds_indexer.lexicon.assign import named_patterns
from ds_indexer.store import Row
from ds_indexer.terms import phrases, terms
from ds_parsers.names import words


@dataclass(frozen=True, slots=True)
class IndexedPattern:
    id: str
    kind_of: str | None


@dataclass(frozen=True, slots=True)
class Vocabulary:
    names: dict[str, dict[str, float]]
    """Each folded name, with how surely it means each pattern."""
    name_words: tuple[str, ...]
    words: Bm25
    phrases: Bm25


def lexicon_rows() -> list[Row]:
    """In the order of `pattern_axes`: a row for each pattern, then one for the centre, which holds the vocabulary."""
    known = patterns().values()
    vocabulary = Vocabulary(
        names=named_patterns(),
        name_words=tuple(dict.fromkeys(word for p in known for name in p.names for word in words(name))),
        words=Bm25.of([terms(" ".join(_texts(pattern))) for pattern in known]),
        phrases=Bm25.of([[phrase for text in _texts(pattern) for phrase in phrases(text)] for pattern in known]),
    )
    records = {p.id: IndexedPattern(p.id, p.kind_of) for p in known} | {"vocabulary": vocabulary}
    return [Row(name, msgspec.json.encode(record).decode()) for name, record in records.items()]


def _texts(pattern: Pattern) -> tuple[str, ...]:
    return (*pattern.names, *pattern.purposes, *pattern.scenarios, *pattern.contexts, *pattern.ru, *pattern.ko)
