"""All of a project's components, by category."""

from collections import Counter

from ds_catalog.lookup import Found
from ds_parsers.names import folded
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

_PER_PAGE = 120


def page(visit: Visit) -> View:
    """Parts and second names can outnumber the rest, so only the filter lists them. Modifiers come last."""
    project, category, wanted = visit.project, visit.get("category"), folded(visit.get("q"))
    rows = project.components.rows
    if wanted:
        entries = [entry for entry in rows if wanted in folded(entry.component.name)]
    else:
        entries = [e for e in rows if (e.component.parent or e.component.alias_of) not in project.by_name]
    entries.sort(key=lambda entry: (entry.component.kind != "component", entry.component.name.lower()))
    chosen = [Found(project, entry) for entry in entries if category in ("", entry.component.category)]
    facts = {
        "project": project,
        "category": category,
        "categories": Counter(entry.component.category for entry in entries),
        "left_out": 0 if wanted else len(rows) - len(entries),
        "shown": visit.slice(chosen, _PER_PAGE),
    }
    return View("components.html", facts)
