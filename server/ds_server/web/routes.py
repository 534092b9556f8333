"""The catalogue's addresses."""

from starlette.routing import BaseRoute

from ds_server.backend import Backend


def routes(backend: Backend) -> list[BaseRoute]:
    return []
