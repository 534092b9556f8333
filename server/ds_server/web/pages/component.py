"""One component: everything that the index has, and the part of it that an agent receives."""

from typing import get_args

from ds_catalog.check.checking import check_example
from ds_catalog.health import is_described
from ds_catalog.lookup import look_up
from ds_catalog.related import related, sure_patterns
from ds_catalog.search.reasons import pattern_name
from ds_parsers.model import Example
from ds_server import questions
from ds_server.replies import Include
from ds_server.toolbox import Format, render
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

_EXAMPLES = 12
_MAX_REPLY_PAGES = 1000
_LAST_WORDS = 20
"""A reply that goes on ends by naming its next page."""


def page(visit: Visit) -> View:
    index = visit.index
    (found,), _ = look_up(index, [visit.get("id")], visit.project_name)
    include = [name for name in get_args(Include) if name in visit.request.query_params.getlist("include")]
    format: Format = "json" if visit.get("format") == "json" else "markdown"
    reply_page = visit.page_number(_MAX_REPLY_PAGES)
    reply = render(questions.get_component(index, None, [found.id], include), format, reply_page)

    def errors_in(example: Example) -> list[str]:
        return [
            each.message for each in check_example(found.project, example.code).findings if each.severity == "error"
        ]

    return View(
        "component.html",
        {
            "project": found.project,
            "found": found,
            "component": found.component,
            "has_guide": any(section.file == found.entry.component.page for section in found.project.sections.rows),
            "is_described": is_described(found.entry),
            "patterns": [*map(pattern_name, sure_patterns(found.entry))],
            "examples": [(example, errors_in(example)) for example in found.entry.component.examples[:_EXAMPLES]],
            "related": related(index, found),
            "include": include,
            "format": format,
            "reply": reply,
            "reply_page": reply_page,
            "has_more": f"page={reply_page + 1}" in reply[-_LAST_WORDS:],
        },
    )
