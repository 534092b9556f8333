"""All of a project's components, by category."""

from ds_catalog.lookup import Found
from ds_parsers.names import folded
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

_PER_PAGE = 120


def page(visit: Visit) -> View:
    project, category, wanted = visit.project, visit.get("category"), folded(visit.get("q"))
    entries = [
        entry
        for entry in project.components.rows
        if category in ("", entry.component.category) and wanted in folded(entry.component.name)
    ]
    entries.sort(key=lambda entry: entry.component.name.lower())
    shown = visit.slice([Found(project, entry) for entry in entries], _PER_PAGE)
    return View("components.html", {"project": project, "category": category, "shown": shown})
