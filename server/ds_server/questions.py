"""The questions that the tools and the command line both ask, each from a snapshot to a reply."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from ds_catalog import guidelines, icons, lookup, theme
from ds_catalog.catalog import Snapshot
from ds_catalog.hints import project_for
from ds_catalog.project import Project
from ds_catalog.search.results import search
from ds_catalog.versions import compare_versions
from ds_indexer.errors import DsError
from ds_parsers.model import TokenCategory
from ds_server.replies import Include, Reply
from ds_server.replies.component import component_reply
from ds_server.replies.guidelines import guidelines_reply
from ds_server.replies.project import project_reply, projects_reply
from ds_server.replies.search import search_reply
from ds_server.replies.theme import icons_reply, theme_reply
from ds_server.replies.versions import versions_reply
from ds_server.usage import observing


def search_components(
    index: Snapshot, project: str | None, query: str, context: str | None, platform: str | None, limit: int
) -> Reply:
    projects = index.select(project, platform)
    answers = search(index, projects, query, context, limit)
    reply = search_reply(answers, several_projects=not project and len(index.select()) > 1)
    return replace(reply, seen=lambda: observing.of_search(projects, answers, context))


def get_component(index: Snapshot, project: str | None, ids: Sequence[str], include: Collection[Include]) -> Reply:
    found, problems = lookup.look_up(index, ids, project)
    reply = component_reply(found, [str(problem) for problem in problems], include)
    return replace(reply, seen=lambda: observing.of_look_up(found, problems))


def get_theme(
    index: Snapshot, project: str | None, query: str | None, category: TokenCategory | None, mode: str | None
) -> Reply:
    found = theme.theme(index, index.one(project), query, category, mode)
    names = (match.token.name for match in found.matches)
    return replace(theme_reply(found), seen=lambda: observing.of_query(found.project, query, found.confident, names))


def search_icons(index: Snapshot, project: str | None, query: str, limit: int) -> Reply:
    found = icons.search_icons(index, index.one(project), query, limit)
    names = (icon.name for icon in found.icons)
    return replace(icons_reply(found), seen=lambda: observing.of_query(found.project, query, found.confident, names))


def get_guidelines(index: Snapshot, project: str | None, query: str | None) -> Reply:
    found = guidelines.guidelines(index, index.one(project), query)
    titles = (section.headings[-1] for section in found.sections)
    return replace(
        guidelines_reply(found), seen=lambda: observing.of_query(found.project, query, found.confident, titles)
    )


def get_project(
    index: Snapshot, project: str | None, hint: str | None, compare: str | None, workspace: Path | None
) -> Reply:
    if hint:
        project = project_for(index, hint, project, workspace).key
    if compare:
        return versions_reply(compare_versions(*_versions(index, project, compare)))
    if project or len(index.projects) + len(index.failures) == 1:
        chosen = index.one(project)
        return project_reply(chosen, index.versions(chosen.config.id))
    return projects_reply(index)


def check_code(index: Snapshot, project: str | None, code: str, filename: str | None) -> Reply:
    from ds_catalog.check import checking  # loaded on first use, like the grammars
    from ds_server.replies.check import check_reply

    report = checking.check_code(index, project, code, filename)
    return replace(check_reply(report), seen=lambda: observing.of_check(report))


def _versions(index: Snapshot, project: str | None, compare: str) -> tuple[Project, Project]:
    """`compare` is `id@version`, or a version of the project."""
    new = index.one(project or (compare.partition("@")[0] if "@" in compare else None))
    old = index.one(compare if "@" in compare else f"{new.config.id}@{compare}")
    if old is new:
        known = ", ".join(version.key for version in index.versions(new.config.id))
        raise DsError(f"`project` and `compare` are both {new.key}; name two of: {known}")
    return old, new
