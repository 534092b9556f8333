"""What is embedded and stored for each kind of fact."""

from collections.abc import Sequence

import msgspec

from ds_indexer.entry import Entry
from ds_indexer.manifest import ShardKind
from ds_indexer.prose import for_model, opening
from ds_indexer.store import Row
from ds_parsers.model import Library, Section, Token
from ds_parsers.names import words

_SECTION_OPENING = 160
_TOKEN_DOC = 100
_DRAWINGS_PER_ROW = 100
"""They are never searched either, but one row of them all could be more than a Chroma server takes."""


def library_rows(library: Library, entries: Sequence[Entry]) -> dict[ShardKind, list[Row]]:
    shared = shared_prefix([token.name for token in library.tokens])
    return {
        "components": [Row(entry.description, _json(entry), _labels(entry)) for entry in entries],
        "tokens": [Row(_token_text(token, shared), _json(token)) for token in library.tokens],
        "icons": [Row(_plain(icon.name, {"icon", "icons", "ic"}), _json(icon)) for icon in library.icons],
        "bases": [Row(base.name, _json(base)) for base in library.bases],
        # These two are never searched, so each has one row and one vector.
        "namespaces": [Row("names", _json(library.namespaces))] if library.namespaces else [],
        "connections": [Row("connections", _json(library.connections))] if library.connections else [],
        "drawings": [
            Row("drawings", _json(library.drawings[start : start + _DRAWINGS_PER_ROW]))
            for start in range(0, len(library.drawings), _DRAWINGS_PER_ROW)
        ],
        "sections": [Row(section_text(section), _json(section)) for section in library.sections],
    }


def section_text(section: Section) -> str:
    headings = ", ".join(dict.fromkeys(section.headings[:1] + section.headings[-1:]))
    return for_model(f"{headings}. {opening(section.text, _SECTION_OPENING)}")


def shared_prefix(names: Sequence[str]) -> set[str]:
    """The leading words that nearly all of these names have, which therefore tell none apart."""
    shared: set[str] = set()
    for position in range(4):
        found = [parts[position] for parts in map(words, names) if len(parts) > position + 1]
        common = max(sorted(set(found)), key=found.count, default="")
        if found.count(common) < max(0.9 * len(names), 8):
            break
        shared.add(common)
    return shared


def _token_text(token: Token, shared: set[str]) -> str:
    name = _plain(token.name, shared)
    category = "" if token.category in (*name.split(), "other") else token.category
    return " ".join(filter(None, (name, category, opening(token.doc, _TOKEN_DOC, sentences=1))))


def _plain(name: str, noise: set[str]) -> str:
    """Without numbers, which mean nothing to the model; the steps of a scale then share one vector."""
    return " ".join(word for word in words(name) if word not in noise and not word.isdigit()) or name


def _labels(entry: Entry) -> dict[str, str]:
    component = entry.component
    return {"name": component.name, "platform": component.platform, "category": component.category}


def _json(record: object) -> str:
    return msgspec.json.encode(record).decode()
