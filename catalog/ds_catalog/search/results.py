"""Searches components: each need of a query, in every project that it may mean."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ds_catalog.catalog import Snapshot
from ds_catalog.limits import MAX_NEEDS, MAX_RESULTS, checked_query
from ds_catalog.lookup import Found
from ds_catalog.project import Project
from ds_catalog.search.confidence import is_confident
from ds_catalog.search.query import is_readable, split_needs
from ds_catalog.search.ranking import Scores
from ds_catalog.search.weights import Weights
from ds_indexer.entry import SURE, Entry
from ds_indexer.errors import DsError

_FAMILY_SIZE = 3
"""Further variants and parts of one thing wait behind the other candidates."""
_SPARE_CANDIDATES = 20
_SCORE_SCALE = 4.0
_DEFAULT_WEIGHTS = Weights()


@dataclass(frozen=True, slots=True)
class Hit:
    found: Found
    score: float
    """From 0 to 1, and never above that of the hit before."""


@dataclass(frozen=True, slots=True)
class Answer:
    need: str
    hits: list[Hit]
    confident: bool
    readable: bool
    """False when the model cannot read the need's language."""


def search(
    index: Snapshot,
    projects: Sequence[Project],
    query: str,
    context: str | None,
    limit: int,
    weights: Weights = _DEFAULT_WEIGHTS,
) -> list[Answer]:
    """The needs share `limit` between them, and each gets at least one hit."""
    needs = split_needs(checked_query(query))
    if len(needs) > MAX_NEEDS:
        raise DsError(f"query lists {len(needs)} needs and the limit is {MAX_NEEDS}")
    if limit > MAX_RESULTS:
        raise DsError(f"limit is at most {MAX_RESULTS}")

    read = cache(index.read_text)
    setting = read(checked_query(context, "context")) if context and context.strip() else None
    answers = []
    for position, need in enumerate(needs):
        scored = []
        for project in projects:
            ranker = index.ranker(project)
            text = read(ranker.names.corrected(need) if weights.spelling else need)
            scored.append((project, ranker.scores(text, setting, weights)))
        share = max(limit // len(needs) + (position < limit % len(needs)), 1)
        readable = is_readable(need, index.multilingual)
        confident = any(is_confident(scores, readable) for _, scores in scored)
        answers.append(Answer(need, _best(scored, share), confident, readable))
    return answers


def _best(scored: Sequence[tuple[Project, Scores]], limit: int) -> list[Hit]:
    listed: Counter[tuple[str, str]] = Counter()
    first: list[Hit] = []
    later: list[Hit] = []
    for hit in heapq.merge(*(_hits(*each) for each in scored), key=lambda hit: -hit.score):
        family = hit.found.project.key, _family(hit.found)
        listed[family] += 1
        (first if listed[family] <= _FAMILY_SIZE else later).append(hit)
        if len(first) == limit or len(later) == limit + _SPARE_CANDIDATES:
            break
    return [*first, *(replace(hit, score=min(hit.score, first[-1].score)) for hit in later)][:limit]


def _hits(project: Project, scores: Scores) -> Iterator[Hit]:
    for row in np.argsort(-scores.total, kind="stable"):
        if (total := float(scores.total[row])) > -math.inf:
            yield Hit(Found(project, project.components.rows[row]), 1 / (1 + math.exp(-total / _SCORE_SCALE)))


def _family(found: Found) -> str:
    entry: Entry = found.entry
    if parents := found.project.by_name.get(entry.component.parent or ""):
        entry = parents[0]
    return next((pattern for pattern, weight in entry.patterns.items() if weight >= SURE), entry.component.name)
