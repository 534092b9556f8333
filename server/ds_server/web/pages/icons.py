"""A project's icons, drawn where the index has their picture."""

from base64 import b64encode

from ds_catalog.icons import search_icons
from ds_catalog.limits import MAX_RESULTS
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

_PER_PAGE = 120


def page(visit: Visit) -> View:
    project, query = visit.project, visit.get("q")
    found = search_icons(visit.index, project, query, MAX_RESULTS) if query else None
    shown = visit.slice(found.icons if found else project.icons.rows, _PER_PAGE)
    facts = {"project": project, "found": found, "shown": shown, "drawings": project.drawings, "as_image": _as_image}
    return View("icons.html", facts)


def _as_image(svg: str) -> str:
    """As an image, an SVG can neither run nor load anything, and as data it has no address on this server."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
