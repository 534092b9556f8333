"""One request for a page: what it asks for, the part of the index that it may see, and the wait for that index."""

import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import anyio
from starlette.requests import Request
from starlette.responses import Response

from ds_catalog.catalog import Snapshot
from ds_catalog.project import Project
from ds_indexer.errors import DsError, StoreUnavailable
from ds_indexer.manifest import DamagedIndex
from ds_server.access import AccessToken
from ds_server.backend import Backend
from ds_server.web.rendering import View, problem, respond, url

_PATIENCE_SECONDS = 3.0
"""How long a page waits for an index before it shows how far that is."""
PAGES_AT_ONCE = 2
"""Pages share the interpreter and its threads with tool calls. With two, one slow page does not stop the rest."""
_CLIENT_LEFT = 499


@dataclass(frozen=True, slots=True)
class Slice[T]:
    items: Sequence[T]
    number: int
    pages: int
    total: int
    parameter: str
    """What holds its page number in the address."""


@dataclass(frozen=True, slots=True)
class Visit:
    request: Request
    backend: Backend
    index: Snapshot
    project_name: str | None

    def get(self, name: str) -> str:
        return self.request.query_params.get(name, "").strip()

    @property
    def project(self) -> Project:
        """The one asked for, or else the first."""
        return self.index.select(self.project_name)[0]

    @property
    def chosen(self) -> Project | None:
        """The one asked for, if it exists, or the only one."""
        is_named = self.project_name or len(self.index.projects) == 1
        try:
            return self.project if is_named else None
        except DsError:
            return None

    @property
    def signed_in(self) -> AccessToken | None:
        return getattr(self.request.state, "signed_in", None)

    def here(self, **changes: object) -> str:
        """This address with other parameters, back at the first page unless `page` is among them."""
        asked = self.request.query_params
        return url(self.request.scope["path"], **{name: asked.getlist(name) for name in asked} | {"page": 0} | changes)

    def page_number(self, pages: int, parameter: str = "page") -> int:
        """A page that is not there gives the nearest one."""
        asked = self.get(parameter)[:9]
        return min(max(int(asked) if asked.isdecimal() else 1, 1), pages)

    def slice[T](self, items: Sequence[T], size: int, parameter: str = "page") -> Slice[T]:
        pages = max(math.ceil(len(items) / size), 1)
        number = self.page_number(pages, parameter)
        return Slice(items[(number - 1) * size : number * size], number, pages, len(items), parameter)


Page = Callable[[Visit], View]


class _StillBuilding(Exception):
    pass


def endpoint(backend: Backend, turns: anyio.Semaphore, page: Page) -> Callable[[Request], Awaitable[Response]]:
    async def show(request: Request) -> Response:
        def answer(index: Snapshot) -> Response:
            # A component's id names its project.
            named = request.query_params.get("id", "").rpartition(":")[0] or request.query_params.get("project")
            return _answer(Visit(request, backend, index, named or None), page)

        try:
            async with turns:
                if await request.is_disconnected():  # As when the next key was typed meanwhile.
                    return Response(status_code=_CLIENT_LEFT)
                return await backend.read(answer, _give_up_soon, request.state.projects)
        except _StillBuilding as building:
            # The next request waits in turn, so a failure is seen before the backend tries again.
            view = View("building.html", {"stage": str(building)}, 503)
            return respond(view, {"Refresh": "0", "Retry-After": "5"})
        except DsError as error:
            return respond(View("no_index.html", {"message": str(error)}, 503))

    return show


async def _give_up_soon(waited: float, _: float | None, stage: str | None) -> None:
    if waited >= _PATIENCE_SECONDS:
        raise _StillBuilding(stage)


def _answer(visit: Visit, page: Page) -> Response:
    try:
        view = page(visit)
    except DamagedIndex, StoreUnavailable:
        raise
    except DsError as error:
        view = problem("Nothing to show here", str(error), 404)
    return respond(view, visit=visit)
