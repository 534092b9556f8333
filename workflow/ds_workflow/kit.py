"""The components and tokens that a plan opens with."""

import re
from dataclasses import dataclass, replace

from ds_catalog.catalog import Snapshot
from ds_catalog.limits import MAX_NEEDS, checked_query
from ds_catalog.project import Project
from ds_catalog.search.query import split_needs
from ds_catalog.search.results import Answer, search
from ds_catalog.theme import Theme, TokenMatch, theme
from ds_indexer.errors import DsError
from ds_parsers.names import words

_HITS_PER_NEED = 2
_HITS_FOR_ONE_NEED = 5
_TOKENS_PER_NEED = 3
_TICKET = re.compile(r"\b[A-Z]+-\d+")
_SAYS_NO_NEED = frozenset("screen page view ui feature feat fix add new build create implement update the a".split())


@dataclass(frozen=True, slots=True)
class Kit:
    project: Project
    answers: list[Answer]
    tokens: Theme
    """Those that clearly fit a need."""
    theme: Theme


def needs_in(session_name: str) -> str:
    """`feature/ABC-12-delete-account-screen` needs "delete account"."""
    said = [word for word in words(_TICKET.sub("", session_name)) if not word.isdigit()]
    return " ".join(word for word in said if word not in _SAYS_NO_NEED) or session_name


def checked_needs(needs: str) -> str:
    if (count := len(split_needs(checked_query(needs, "needs")))) > MAX_NEEDS:
        raise DsError(f"needs lists {count} needs and the limit is {MAX_NEEDS}")
    return needs


def kit_for(index: Snapshot, project_name: str | None, needs: str) -> Kit:
    project, listed = index.one(project_name), split_needs(needs)
    answers = search(index, [project], needs, None, max(_HITS_PER_NEED * len(listed), _HITS_FOR_ONE_NEED))
    whole = theme(index, project, None, None, None)
    matches: dict[str, TokenMatch] = {}
    for need in listed:
        found = theme(index, project, need, None, None)
        current = [match.token for match in found.matches if found.confident and match.token.deprecated is None]
        matches |= {token.expression: TokenMatch(token) for token in current[:_TOKENS_PER_NEED]}
    return Kit(project, answers, replace(whole, matches=[*matches.values()], is_overview=False), whole)
