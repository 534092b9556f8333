import json
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import asynccontextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from textwrap import dedent
from threading import Thread

import httpx
import pytest
from huggingface_hub.constants import HF_HOME
from hypothesis import HealthCheck, settings
from mcp import Client

from ds_indexer.config import load_config
from ds_indexer.pipeline import build_index
from ds_server.backend import Backend
from ds_server.tools import create_server

settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path):
    """Write {relative path: text or bytes} below a temporary folder, and return that folder."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return tmp_path

    return write_files


EXAMPLES = Path(__file__).parent / "examples"


def copy_examples(folder):
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".ds-mcp"))
    return folder


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    """`--path` indexes go to the user's cache; the models stay where they are."""
    monkeypatch.setenv("HF_HOME", HF_HOME)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def examples(tmp_path):
    """A copy of the example design system, not indexed."""
    return copy_examples(tmp_path)


@pytest.fixture(scope="session")
def harbor(tmp_path_factory):
    """The config of an indexed copy of the example design system. Tests do not change it."""
    config = load_config(copy_examples(tmp_path_factory.mktemp("harbor")) / "ds-mcp.toml")
    assert [report.failure for report in build_index(config)] == ["", "", ""]
    return config


@pytest.fixture
def project(write):
    """Write a library into ui/ with a config for it, and return the config."""

    def write_project(files, settings=""):
        files = {f"ui/{name}": content for name, content in files.items()}
        root = write(files | {"ds-mcp.toml": f'[[projects]]\nid = "ui"\npath = "ui"\n{settings}\n'})
        return load_config(root / "ds-mcp.toml")

    return write_project


@pytest.fixture
def http_server():
    """Start a loopback server that answers with `respond(request) -> (status, headers, body)`."""
    servers = []

    def start(respond):
        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
                server.requests.append(self)
                status, headers, body = respond(self)
                self.send_response(status)
                for name, value in (headers | {"content-length": str(len(body.encode()))}).items():
                    self.send_header(name, value)
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.write(body.encode())

            do_GET = do_POST = do_PUT = do_DELETE = answer

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(url).is_success


@pytest.fixture
def eventually():
    return wait_until


class ChromaServer:
    """A real `chroma run` on loopback."""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder = folder

    def start(self):
        command = [Path(sys.executable).with_name("chroma"), "run", "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen([*command, "--path", self._folder], stdout=subprocess.DEVNULL)
        wait_until(lambda: answers(f"{self.url}/api/v2/heartbeat"))

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def chroma_server(tmp_path_factory):
    server = ChromaServer(tmp_path_factory.mktemp("chroma"))
    server.start()
    yield server
    server.stop()


@pytest.fixture
def remote_store(chroma_server):
    """The [store] table of a database that no other test uses."""
    return f'[store]\nurl = "{chroma_server.url}"\ntenant = "team"\ndatabase = "db{uuid.uuid4().hex}"\n'


@pytest.fixture(params=["embedded", "remote"])
def any_store(request):
    return request.getfixturevalue("remote_store") if request.param == "remote" else ""


@pytest.fixture
def serve_http():
    """Start `ds-mcp serve --http` in a folder, on a free port; the process has the `url` that it listens at."""
    processes = []

    def start(folder, *arguments, ready=True):
        command = [sys.executable, "-m", "ds_cli", "serve", "--http", *arguments, "--port", str(port := free_port())]
        log = folder / f"serve-{port}.log"
        with log.open("w") as stream:
            processes.append(process := subprocess.Popen(command, cwd=folder, stderr=stream))
        process.url, process.log = f"http://127.0.0.1:{port}", log
        wait_until(lambda: process.poll() is not None or answers(f"{process.url}/{'readyz' if ready else 'healthz'}"))
        assert process.poll() is None, log.read_text()
        return process

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def commit():
    """Commit all of a folder, making it a repository if need be, and return the commit."""

    def commit_all(folder, *then):
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Change"], *then):
            subprocess.run([*git, *arguments], cwd=folder, check=True, capture_output=True)
        return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=folder, text=True).strip()

    return commit_all


class Agent:
    def __init__(self, client):
        self.client = client

    async def text(self, tool, *, error=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error == error, result.content
        assert result.structured_content is None
        return result.content[0].text

    async def data(self, tool, **arguments):
        return json.loads(await self.text(tool, format="json", **arguments))


@pytest.fixture
def connect():
    @asynccontextmanager
    async def connected(config, **options):
        async with Client(create_server(Backend(config, **options))) as client:
            yield Agent(client)

    return connected


@pytest.fixture
async def agent(connect, harbor):
    async with connect(harbor) as connected:
        yield connected
