"""Sets up an app that uses one library, and does the work in it."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import anyio
import httpx
import tomlkit
from mcp import Client, StdioServerParameters
from mcp.types import CallToolResult, ImageContent

from ds_catalog.catalog import open_catalog
from ds_eval.figma_stand_in import StandIn, stand_in
from ds_eval.interface_times import work
from ds_eval.interface_times.plugin import PICTURE, plugin_at
from ds_figma.bridge.port import PORT_VARIABLE
from ds_indexer.config import CONFIG_NAME, TOOLSETS, load_config
from ds_indexer.errors import DsError
from ds_indexer.git import run_git

_COMMAND = (sys.executable, "-m", "ds_cli")


def measure(library: Path, runs: int = 3, calls: int = 30) -> dict[str, float]:
    """The median of so many `runs` of each command in seconds, and `calls` of each tool and page in milliseconds."""
    with TemporaryDirectory() as scratch, stand_in() as figma:
        app = _App(Path(scratch), library, figma)
        app.run("index, first", "index")
        inputs = app.prepare()
        stdio = StdioServerParameters(command=_COMMAND[0], args=[*_COMMAND[1:], "serve"], cwd=scratch, env=app.env)
        anyio.run(app.call_tools, stdio, "stdio", inputs, calls)
        with app.serving() as address:
            anyio.run(app.call_tools, address, "HTTP", inputs, calls)
            app.open_pages(address, inputs, calls)
        for _ in range(runs):
            for name, arguments in work.commands(inputs).items():
                app.run(name, *arguments)
        app.run("init", "init", "--force", "--path", str(library))
    return {name: median(times) for name, times in app.times.items()}


class _App:
    def __init__(self, folder: Path, library: Path, figma: StandIn) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        self._folder, self._figma = folder, figma
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self._port = listener.getsockname()[1]
        self.env = os.environ | {PORT_VARIABLE: str(self._port), "AIDFLOW_ROOT": str(folder)}
        projects = {"projects": [{"id": "library", "path": str(library)}]}
        toolsets = {"toolsets": TOOLSETS, "figma": {"url": figma.url}, "bridge": {"allow_edits": True}}
        self._write(CONFIG_NAME, tomlkit.dumps(toolsets | projects))
        self._write(work.LLM_CONFIG, tomlkit.dumps(projects | {"describe": {"method": "llm", "model": "unasked"}}))
        run_git(folder, "init", "--quiet")

    def prepare(self) -> work.Inputs:
        component = json.loads(self._output("search", "button", "--json"))["results"][0]["name"]
        catalog = open_catalog(load_config(self._folder / CONFIG_NAME), lambda *_: None)
        inputs = catalog.read(lambda index: work.inputs_for(index.one(None), component))
        self._write(inputs.code_file, inputs.code)
        self._write(work.CASES_FILE, f"{json.dumps({'query': work.NEED, 'relevant': [component]})}\n" * 50)
        picture = ImageContent(data=b64encode(PICTURE).decode(), mime_type="image/png")
        self._figma.tools = {
            "get_design_context": inputs.frame.code,
            "get_variable_defs": inputs.frame.variables,
            "get_screenshot": CallToolResult(content=[picture]),
            "get_code_connect_map": json.dumps({"1:3": {"codeConnectName": component, "codeConnectSrc": "src"}}),
        }
        return inputs

    def run(self, name: str, *arguments: str) -> None:
        with self._timing(f"{name}, s", 1):
            self._output(*arguments)

    @contextmanager
    def serving(self) -> Iterator[str]:
        command = [*_COMMAND, "serve", "--http", "--port=0"]
        with subprocess.Popen(command, cwd=self._folder, env=self.env, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield next(found[0] for line in server.stderr or () if (found := re.search(r"http://\S+/mcp", line)))
            finally:
                server.terminate()

    async def call_tools(
        self, server: StdioServerParameters | str, interface: str, inputs: work.Inputs, rounds: int
    ) -> None:
        async with Client(server) as client, plugin_at(self._port):
            served = {tool.name for tool in (await client.list_tools()).tools}
            for tool, arguments in [call for call in work.calls(inputs) if call[0] in served] * rounds:
                name = f"{tool} {arguments['action']}" if "action" in arguments else tool
                with self._timing(f"{name}, {interface}, ms", 1000):
                    result = await client.call_tool(tool, arguments)
                if result.is_error:
                    raise DsError(f"{tool}: {result.content}")

    def open_pages(self, address: str, inputs: work.Inputs, rounds: int) -> None:
        with httpx.Client(base_url=address.removesuffix("/mcp"), trust_env=False, timeout=60) as browser:
            for path, query in [*work.pages(inputs).items()] * rounds:
                with self._timing(f"page {path}, ms", 1000):
                    browser.get(path, params=query).raise_for_status()

    @contextmanager
    def _timing(self, name: str, unit: int) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.times[name].append(unit * (time.perf_counter() - started))

    def _output(self, *arguments: str) -> str:
        done = subprocess.run([*_COMMAND, *arguments], cwd=self._folder, env=self.env, capture_output=True, text=True)
        # check and doctor exit with 1 when they have something to report.
        if done.returncode and not (done.stdout and arguments[0] in ("check", "doctor")):
            raise DsError(f"{arguments[0]}: {done.stderr}")
        return done.stdout

    def _write(self, name: str, text: str) -> None:
        (self._folder / name).write_text(text, encoding="utf-8")
