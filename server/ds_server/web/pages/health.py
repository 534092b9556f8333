"""Whether the index is fresh and whole, and what in the library hides from agents."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ds_catalog.health import health
from ds_catalog.project import Project
from ds_catalog.search.reasons import pattern_name
from ds_indexer.config import Config
from ds_indexer.freshness import changed_projects
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

Freshness = Literal["indexing", "failed", "stale", "fresh", "unknown"]

_PER_PAGE = 25


def page(visit: Visit) -> View:
    config, runs, index = visit.backend.config(), visit.backend.reindexer, visit.index
    is_overview = not visit.project_name and len(index.projects) + len(index.failures) > 1
    # Whoever wrote a shared store read the sources, which this machine may not even have.
    changed = [] if config.settings.store.url else _changed(config, index.projects if is_overview else [visit.project])

    def failure(project: Project) -> str:
        return project.failure or (runs.last[project.key].failure if project.key in runs.last else "")

    def freshness(project: Project) -> Freshness:
        if project.key in runs.queued | runs.running:
            return "indexing"
        if failure(project):
            return "failed"
        if config.settings.store.url or project.config.git:
            return "unknown"
        return "stale" if project.key in changed else "fresh"

    facts = {"freshness": freshness, "failure": failure, "health": health, "failures": index.failures}
    if is_overview:
        return View("health_overview.html", facts)
    project = visit.project
    found = health(project)
    lists = {
        "thin": visit.slice(found.thin, _PER_PAGE, "thin"),
        "skipped": visit.slice(project.info.skipped, _PER_PAGE, "skipped"),
    }
    return View("health.html", facts | lists | {"project": project, "found": found, "pattern_name": pattern_name})


def _changed(config: Config, projects: Sequence[Project]) -> list[str]:
    """Looks at these projects' files alone, since each project may have thousands."""
    settings = config.settings.model_copy(update={"projects": tuple(project.config for project in projects)})
    return changed_projects(replace(config, settings=settings))
