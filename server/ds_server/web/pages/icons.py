"""A project's icons, drawn where the index has their picture."""

from base64 import b64encode

from ds_catalog.icons import search_icons
from ds_parsers.drawings import typed
from ds_parsers.model import Icon
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

_PER_PAGE = 120
_MATCHES = 24


def page(visit: Visit) -> View:
    project, query = visit.project, visit.get("q")
    found = search_icons(visit.index, project, query, _MATCHES) if query else None

    def drawn_first(icon: Icon) -> tuple[bool, str]:
        return typed(icon) not in project.drawings, icon.name.rpartition(".")[2].lower()

    shown = visit.slice(found.icons if found else sorted(project.icons.rows, key=drawn_first), _PER_PAGE)
    facts = {"project": project, "found": found, "shown": shown, "drawings": project.drawings}
    return View("icons.html", facts | {"typed": typed, "as_image": _as_image})


def _as_image(svg: str) -> str:
    """As an image, an SVG can neither run nor load anything, and as data it has no address on this server."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
