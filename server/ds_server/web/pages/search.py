"""Search, as an agent's searchComponents answers it, and why."""

from ds_catalog.search.reasons import explain
from ds_catalog.search.results import search
from ds_indexer.errors import DsError
from ds_server import questions
from ds_server.toolbox import render
from ds_server.web.rendering import View
from ds_server.web.visit import Visit

_HITS = 5
"""As many as an agent gets unless it asks for more."""


def page(visit: Visit) -> View:
    index, query = visit.index, visit.get("q")
    projects = index.select(visit.project_name)
    facts = {"query": query, "projects": projects, "answers": [], "reply": "", "complaint": ""}
    if not query:
        return View("search.html", facts)
    try:
        answers = search(index, projects, query, None, _HITS)
    except DsError as error:
        if type(error) is not DsError:
            raise
        return View("search.html", facts | {"complaint": str(error)}, 400)
    explained = [(answer, list(zip(answer.hits, explain(index, answer), strict=True))) for answer in answers]
    reply = render(questions.search_components(index, visit.project_name, query, None, None, _HITS), "markdown", 1)
    return View("search.html", facts | {"answers": explained, "reply": reply})
