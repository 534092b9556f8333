"""Finds guideline sections: an exact heading first, then a near one, then by meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from ds_catalog.catalog import Snapshot
from ds_catalog.limits import checked_query
from ds_catalog.project import Project, section_terms
from ds_catalog.search.ranking import Text
from ds_indexer.bm25 import Bm25
from ds_indexer.embedding import Encoder, Vectors
from ds_indexer.errors import DsError
from ds_indexer.rows import section_text
from ds_indexer.terms import terms
from ds_parsers.model import Section
from ds_parsers.names import folded

_SECTIONS = 4
_SITE_PAGES = 2
_CANDIDATES = 50
# Meaning and words add up to less than 2, so each of these outranks all that follow it.
_PAGE_NAMED = 9.0
_HEADING_NAMED = 6.0
_NEARLY_NAMED = 3.0
_NEAR_SPELLING = 85
_CONFIDENT = 0.5
_OUTDATED = 0.2
_OUTDATED_FOLDER = re.compile(r"(?:^|/)(?:deprecated|legacy)/", re.IGNORECASE)

_Scored = list[tuple[float, Section]]


@dataclass(frozen=True, slots=True)
class Guidelines:
    project: Project
    sections: list[Section] = field(default_factory=list)
    pages: dict[str, str] = field(default_factory=dict)
    """With no query: each page's file or URL, and its title."""
    confident: bool = True
    problems: list[str] = field(default_factory=list)
    """Why a docs site, or a page of it, is not in the answer."""


def guidelines(snapshot: Snapshot, project: Project, query: str | None) -> Guidelines:
    problems: list[str] = []
    if not query:
        sections = [*project.sections.rows, *_from_sites(snapshot, project, None, problems)]
        return Guidelines(project, pages={s.file: s.headings[0] for s in sections}, problems=problems)
    asked, table = snapshot.read_text(checked_query(query)), project.sections
    relevance = table.words.scores(terms(asked.words))
    if asked.vector is not None:
        relevance += table.similarity(asked.vector, _CANDIDATES)
    scored = _score(asked.words, table.rows, relevance)
    scored += _score_unindexed(snapshot, asked, _from_sites(snapshot, project, asked, problems))
    scored.sort(key=lambda pair: -pair[0])
    whole_page = [section for score, section in scored if score == scored[0][0] >= _PAGE_NAMED - _OUTDATED]
    best = whole_page or [section for _, section in scored[:_SECTIONS]]
    return Guidelines(project, best, confident=bool(scored) and scored[0][0] >= _CONFIDENT, problems=problems)


def _score(query: str, sections: Sequence[Section], relevance: Vectors) -> _Scored:
    key = folded(query)
    scored = []
    for section, score in zip(sections, relevance.tolist(), strict=True):
        title, heading = folded(section.headings[0]), folded(section.headings[-1])
        if query == section.file or (key and key == title):
            score = _PAGE_NAMED  # The same for all, so that the page stays in its order.
        elif key and key in (heading, title + heading):
            score += _HEADING_NAMED
        elif key and max(fuzz.ratio(key, heading), fuzz.ratio(key, title + heading)) >= _NEAR_SPELLING:
            score += _NEARLY_NAMED
        scored.append(
            (score - _OUTDATED * bool(_OUTDATED_FOLDER.search(section.file) and query != section.file), section)
        )
    return scored


def _score_unindexed(snapshot: Snapshot, query: Text, sections: Sequence[Section]) -> _Scored:
    if not sections:
        return []
    relevance = Bm25.of([section_terms(section) for section in sections]).scores(terms(query.words))
    if query.vector is not None:
        relevance += _vectors(snapshot.encoder, tuple(map(section_text, sections))) @ query.vector
    return _score(query.words, sections, relevance)


@lru_cache(maxsize=32)
def _vectors(encoder: Encoder, texts: tuple[str, ...]) -> Vectors:
    return np.asarray(encoder.documents(texts))


def _from_sites(snapshot: Snapshot, project: Project, query: Text | None, problems: list[str]) -> list[Section]:
    """The sections of the pages that best fit the query; with no query, a stub for every page."""
    sections: list[Section] = []
    for address in project.config.docs_sites:
        from ds_catalog.docs_site import DocsSite  # brings a Markdown parser, which most projects never need

        site = DocsSite(address)
        try:
            stubs = site.contents()
        except DsError as error:
            problems.append(str(error))
            continue
        if query is None:
            sections += stubs
            continue
        for _, stub in sorted(_score_unindexed(snapshot, query, stubs), key=lambda pair: -pair[0])[:_SITE_PAGES]:
            try:
                sections += site.page(stub)
            except DsError as error:
                problems.append(str(error))
    return sections
