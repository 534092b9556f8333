"""From a template and its facts to a response in which nothing but our own script and stylesheet can act."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from ds_indexer.plurals import counted
from ds_indexer.prose import opening
from ds_server.replies.markdown import shortened
from ds_server.replies.params import is_folded
from ds_server.web.markup import breakable, highlighted, inline, prose

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    # With no-referrer, browsers send "Origin: null" with our own forms, which the guard refuses.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_SPANS = (("day", 86400), ("hour", 3600), ("minute", 60))


@dataclass(frozen=True, slots=True)
class View:
    template: str
    facts: Mapping[str, Any]
    status: int = 200


def problem(title: str, message: str, status: int) -> View:
    return View("problem.html", {"title": title, "message": message[:1].upper() + message[1:]}, status)


def respond(view: View, headers: Mapping[str, str] | None = None, **frame: Any) -> Response:
    html = _TEMPLATES.get_template(view.template).render({"visit": None, "project": None, **frame, **view.facts})
    return HTMLResponse(html, view.status, {**HEADERS, **(headers or {})})


def url(path: str, /, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value}, doseq=True, safe=":@/")
    return f"{path}?{query}" if query else path


def _ago(moment: str) -> str:
    seconds = int((datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds())
    return next((f"{counted(seconds // size, unit)} ago" for unit, size in _SPANS if seconds >= size), "just now")


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["url"] = url
_TEMPLATES.tests["folded"] = is_folded
_TEMPLATES.filters |= {
    "ago": _ago,
    "breakable": breakable,
    "counted": counted,
    "highlighted": highlighted,
    "inline": inline,
    "number": "{:,}".format,
    "opening": opening,
    "prose": prose,
    "shortened": shortened,
}
