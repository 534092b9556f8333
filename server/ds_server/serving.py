"""Runs the server as a process, on stdio or HTTP."""

import logging
import os
import signal
import sys
import threading
from typing import NoReturn

from ds_indexer.config import Config
from ds_server.backend import Backend
from ds_server.tools import create_server
from ds_server.usage.tracing import start_export


def serve(config: Config, address: tuple[str, int] | None, watch: bool) -> NoReturn:
    logging.basicConfig(stream=sys.stderr, format="ds-mcp: %(message)s")
    logging.getLogger("ds_server").setLevel(logging.INFO)
    backend = Backend(config, watch=watch)
    finish_export = start_export(config.settings.usage)
    ending = threading.Lock()

    def end() -> NoReturn:
        with ending:
            try:
                backend.recorder.flush()
                finish_export()
                sys.stdout.flush()
            finally:
                # An index may still be building in native code, which a normal exit would pull the interpreter from
                # under. An interrupted build loses nothing.
                os._exit(0)

    if address:
        from ds_server.http.serving import serve_http

        serve_http(backend, *address)
    else:
        # On a thread, since the code that a signal interrupts may hold a lock that ending needs.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: threading.Thread(target=end).start())
        create_server(backend).run("stdio")
    end()
