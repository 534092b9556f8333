"""Picks from an answer what may be kept of it: queries and names, never code or messages."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from ds_catalog.check.advice import suggested
from ds_catalog.check.findings import Report, Rule
from ds_catalog.lookup import Found, UnknownComponent
from ds_catalog.project import Project
from ds_catalog.search.results import Answer
from ds_indexer.errors import DsError
from ds_indexer.secrets import without_credentials
from ds_server.replies.markdown import shortened
from ds_server.usage.calls import Invention, Named, NameKind, Need, Observation

_QUERY_CHARACTERS = 300
_RESULTS = 10
_INVENTIONS = 50
"""Of one call. Code with more was not written for this design system."""
_NAME = re.compile(r"[\w$.:-]{1,80}")
_KEY = re.compile(r"\b(?:dsm|figd|gh[oprsu]|glpat|sk|xox.)[-_][\w-]{16,}|\b(?=\d*(?:[^\W\d]+\d+){3})\w{20,}")
"""A well-known kind of access token, or a long word with digits strewn through it, as other keys are."""
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What could drive a terminal, start a line or reverse one; and lone surrogates, which cannot be stored."""
_KINDS: dict[Rule, NameKind] = {
    "unknown-component": "component",
    "wrong-import": "component",
    "unknown-prop": "prop",
    "no-overload": "prop",
    "unknown-token": "token",
    "unknown-icon": "icon",
    "unknown-name": "name",
}


def of_search(projects: Sequence[Project], answers: Sequence[Answer], context: str | None) -> Observation:
    needs = (Need(_kept(a.need), a.confident, _components(hit.found for hit in a.hits)) for a in answers)
    return Observation(tuple(project.key for project in projects), tuple(needs), _kept(context or ""))


def of_query(project: Project, query: str | None, confident: bool, results: Iterable[str]) -> Observation:
    """Of tokens, icons or guidelines. Without a query it is a listing, and no need."""
    if not query:
        return Observation((project.key,))
    need = Need(_kept(query), confident, tuple(Named(project.key, name) for name in islice(results, _RESULTS)))
    return Observation((project.key,), (need,))


def of_look_up(found: Sequence[Found], problems: Sequence[DsError]) -> Observation:
    unknown = [problem for problem in problems if isinstance(problem, UnknownComponent)]
    projects = {*(each.project.key for each in found), *(key for each in unknown for key in each.projects)}
    invented = (
        Invention(each.name, "component", nearest=each.nearest) for each in unknown if each.nearest != each.name
    )
    return Observation(tuple(sorted(projects)), opened=_components(found), invented=_names_only(invented))


def of_check(report: Report) -> Observation:
    assert report.project
    invented = (
        Invention(finding.unknown, _KINDS[finding.rule], finding.owner, suggested(finding.unknown, finding.fix))
        for finding in report.findings
        if finding.unknown
    )
    used = tuple(Named(report.project, name) for name in report.used)
    return Observation((report.project,), used=used, invented=_names_only(invented))


def _components(found: Iterable[Found]) -> tuple[Named, ...]:
    """A component that is exported under two names counts as one."""
    named = (Named(each.project.key, each.entry.component.alias_of or each.entry.component.name) for each in found)
    return tuple(dict.fromkeys(named))


def _names_only(invented: Iterable[Invention]) -> tuple[Invention, ...]:
    distinct = {(each.name, each.kind, each.owner): each for each in invented}.values()
    return tuple(each for each in distinct if _NAME.fullmatch(each.name) and not _KEY.search(each.name))[:_INVENTIONS]


def _kept(query: str) -> str:
    text = _NOT_TEXT.sub(" ", query).strip()
    return shortened(_KEY.sub("***", without_credentials(text)), _QUERY_CHARACTERS)
