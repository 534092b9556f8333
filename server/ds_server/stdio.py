"""Serves one client on standard input and output."""

import logging
import os
import sys
from typing import NoReturn

from ds_indexer.config import Config
from ds_server.backend import Backend
from ds_server.tools import create_server


def serve_stdio(config: Config) -> NoReturn:
    logging.basicConfig(stream=sys.stderr, format="ds-mcp: %(message)s")
    logging.getLogger("ds_server").setLevel(logging.INFO)
    create_server(Backend(config)).run("stdio")
    # A first index may still be building in native code, which a normal exit would pull the interpreter from under.
    # An interrupted build loses nothing.
    sys.stdout.flush()
    os._exit(0)
