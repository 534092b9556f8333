"""Runs the server as a process, on stdio or HTTP."""

import logging
import os
import sys
from typing import NoReturn

from ds_indexer.config import Config
from ds_server.backend import Backend
from ds_server.tools import create_server


def serve(config: Config, address: tuple[str, int] | None, watch: bool) -> NoReturn:
    logging.basicConfig(stream=sys.stderr, format="ds-mcp: %(message)s")
    logging.getLogger("ds_server").setLevel(logging.INFO)
    backend = Backend(config, watch=watch)
    if address:
        from ds_server.http.serving import serve_http

        serve_http(backend, *address)
    else:
        create_server(backend).run("stdio")
    # An index may still be building in native code, which a normal exit would pull the interpreter from under.
    # An interrupted build loses nothing.
    sys.stdout.flush()
    os._exit(0)
