"""The written rules: the list of pages, one page, or what getGuidelines finds."""

import posixpath
from urllib.parse import unquote

from ds_catalog.guidelines import guidelines
from ds_indexer.errors import DsError
from ds_server.web.markup import Resolve
from ds_server.web.rendering import View, url
from ds_server.web.visit import Visit

_PAGES_PER_PAGE = 120
_SECTIONS_PER_PAGE = 60


def page(visit: Visit) -> View:
    project, file, query = visit.project, visit.get("file"), visit.get("q")
    found = guidelines(visit.index, project, file or query)
    files = {section.file for section in project.sections.rows}

    def links_from(source: str) -> Resolve:
        def resolve(link: str) -> str | None:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(link.partition("#")[0])))
            return url("/guidelines", project=project.key, file=target) if target in files else None

        return resolve

    facts = {"project": project, "found": found, "links_from": links_from}
    if file:
        if not (sections := [section for section in found.sections if section.file == file]):
            raise DsError("; ".join([f'{project.key} has no guidelines page "{file}"', *found.problems]))
        return View("guideline.html", facts | {"shown": visit.slice(sections, _SECTIONS_PER_PAGE)})
    if query:
        return View("guidelines.html", facts | {"shown": visit.slice(found.sections, _SECTIONS_PER_PAGE)})
    pages = sorted(found.pages.items(), key=lambda page: page[1].lower())
    return View("guidelines.html", facts | {"shown": visit.slice(pages, _PAGES_PER_PAGE)})
