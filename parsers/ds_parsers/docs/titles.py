"""Gives each page a title that tells it from the others."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ds_parsers.model import Section
from ds_parsers.names import folded, words

_SHARED_BY = 3
"""A title that this many pages have is a tab's label, such as "Android" or "Usage"."""


def with_distinct_titles(sections: Sequence[Section]) -> tuple[Section, ...]:
    files = defaultdict(set)
    for section in sections:
        files[section.headings[0]].add(section.file)
    return tuple(_retitled(s) if len(files[s.headings[0]]) >= _SHARED_BY else s for s in sections)


def _retitled(section: Section) -> Section:
    path = PurePosixPath(section.file)
    name = path.parent.name if folded(path.stem) in ("readme", "index", folded(section.headings[0])) else path.stem
    title = " ".join(word for word in words(name) if not word.isdigit()).capitalize()
    return (
        section
        if folded(title) in ("", folded(section.headings[0]))
        else replace(section, headings=(title, *section.headings))
    )
