"""The other ways to search a design system, over the same parsed components."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ds_catalog.lookup import Found, exported
from ds_catalog.project import Project
from ds_eval.recipe import MODEL, Recipe
from ds_indexer.bm25 import Bm25
from ds_indexer.embedding import Vectors, load_encoder
from ds_indexer.lexicon import patterns
from ds_indexer.lexicon.assign import mentions, named_patterns
from ds_indexer.terms import terms
from ds_parsers.model import Component
from ds_parsers.names import words

Searcher = Callable[[str, int], Sequence[str]]
"""A query and a limit, to component names."""

_SYNONYMS = 4


def bm25_with_synonyms(project: Project, scratch: Path) -> Searcher:
    """Over names, docs and props. A pattern's name in the query brings that pattern's commonest other names."""
    components = _components(project)
    props = ([param.name for signature in c.signatures for param in signature.params] for c in components)
    index = Bm25.of(
        [terms(" ".join([c.name] * 3 + [c.doc, *names])) for c, names in zip(components, props, strict=True)]
    )

    def search(query: str, limit: int) -> Sequence[str]:
        meant = [max(meanings, key=meanings.__getitem__) for _, _, meanings in mentions(words(query), named_patterns())]
        synonyms = " ".join(name for pattern in meant for name in patterns()[pattern].names[:_SYNONYMS])
        return _best(components, index.scores(terms(query)) + index.scores(terms(f"{query} {synonyms}")), limit)

    return search


def raw_source(project: Project, scratch: Path) -> Searcher:
    components, encoder = _components(project), load_encoder(MODEL, scratch)
    vectors = encoder.documents([component.source for component in components])
    return lambda query, limit: _best(components, vectors @ encoder.query(query), limit)


def published_recipe(project: Project, scratch: Path) -> Searcher:
    recipe = Recipe(scratch / project.key)
    recipe.index([exported(Found(project, entry)) for entry in project.components.rows])
    return lambda query, limit: [name for name, _ in recipe.search(query, limit)]


BASELINES = {"BM25 with synonyms": bm25_with_synonyms, "raw source": raw_source, "published recipe": published_recipe}


def _components(project: Project) -> list[Component]:
    return [entry.component for entry in project.components.rows]


def _best(components: Sequence[Component], scores: Vectors, limit: int) -> list[str]:
    return [components[row].name for row in np.argsort(-scores, kind="stable")[:limit] if scores[row]]
