"""The questions that the tools and the command line both ask, each from a snapshot to a reply."""

from collections.abc import Collection, Sequence

from ds_catalog import guidelines, icons, lookup, theme
from ds_catalog.catalog import Snapshot
from ds_catalog.search.results import search
from ds_parsers.model import TokenCategory
from ds_server.replies import Include, Reply
from ds_server.replies.component import component_reply
from ds_server.replies.guidelines import guidelines_reply
from ds_server.replies.project import project_reply, projects_reply
from ds_server.replies.search import search_reply
from ds_server.replies.theme import icons_reply, theme_reply


def search_components(
    index: Snapshot, project: str | None, query: str, context: str | None, platform: str | None, limit: int
) -> Reply:
    answers = search(index, index.select(project, platform), query, context, limit)
    return search_reply(answers, several_projects=not project and len(index.projects) > 1)


def get_component(index: Snapshot, project: str | None, ids: Sequence[str], include: Collection[Include]) -> Reply:
    return component_reply(*lookup.look_up(index, ids, project), include)


def get_theme(
    index: Snapshot, project: str | None, query: str | None, category: TokenCategory | None, mode: str | None
) -> Reply:
    return theme_reply(theme.theme(index, index.one(project), query, category, mode))


def search_icons(index: Snapshot, project: str | None, query: str, limit: int) -> Reply:
    return icons_reply(icons.search_icons(index, index.one(project), query, limit))


def get_guidelines(index: Snapshot, project: str | None, query: str | None) -> Reply:
    return guidelines_reply(guidelines.guidelines(index, index.one(project), query))


def get_project(index: Snapshot, project: str | None) -> Reply:
    if project or len(index.projects) + len(index.failures) == 1:
        return project_reply(index.one(project))
    return projects_reply(index.projects, index.failures)
