"""Searches that led to a component in checked code, as cases for `ds-mcp eval`."""

from collections import Counter, defaultdict
from typing import Any

from ds_catalog.catalog import Snapshot
from ds_indexer.config import Config
from ds_server.usage.calls import Named
from ds_server.usage.period import calls_of
from ds_server.usage.searches import Followed, follow_searches, plain


def eval_cases(config: Config, index: Snapshot, project: str | None, days: int) -> list[dict[str, Any]]:
    """One for each need and project, with the most used component first. What the index no longer has is left out."""
    names = {each.key: each.by_name for each in (index.select(project) if project else index.projects)}
    wordings: dict[tuple[str, str, str], tuple[str, str]] = {}
    chosen: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for each in follow_searches(calls_of(config, index, project, days, is_unscoped=True)):
        query, context = each.need.query, each.call.seen.context
        if (answer := _answer(each)) and answer.name in names.get(answer.project, ()):
            key = answer.project, plain(query), plain(context)
            wordings.setdefault(key, (query, context))
            chosen[key][answer.name] += 1
    return [
        {"query": query, "relevant": [name for name, _ in chosen[key].most_common()], "project": key[0]}
        | ({"context": context} if context else {})
        for key, (query, context) in wordings.items()
    ]


def _answer(search: Followed) -> Named | None:
    """A screen's code uses much that was not searched for, so a lower or a doubtful result is there by chance."""
    taken = search.used if search.need.confident else search.used & search.opened
    return next((result for result in search.need.results if result in taken), None)
