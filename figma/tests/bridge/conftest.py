import socket
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from urllib.parse import urlencode

import anyio
import httpx
import msgspec
import pytest
from websockets.asyncio.client import connect as dial
from websockets.exceptions import ConnectionClosed

from ds_figma.bridge.election import Bridge
from ds_indexer.tables.bridge import BridgeConfig

UNDEFINED = msgspec.msgpack.Ext(0, b"\0")
IMAGES = {"PNG": b"\x89PNG\r\n\x1a\n", "JPG": b"\xff\xd8\xff", "SVG": b"<svg/>", "PDF": b"%PDF-"}


@pytest.fixture(autouse=True)
def port(monkeypatch):
    """A free port, so that no test meets a bridge that is really running."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        free = listener.getsockname()[1]
    monkeypatch.setenv("FIGMA_AGENT_MCP_PORT", str(free))
    return free


@pytest.fixture
def layer():
    def make(id, name, box=(0, 0, 10, 10), *children, type="FRAME", **fields):
        node = {"id": id, "name": name, "type": type, **dict(zip(("x", "y", "width", "height"), box, strict=True))}
        return node | {"visible": True, "opacity": 1} | fields | ({"children": list(children)} if children else {})

    return make


class Plugin:
    """The plugin's end of a socket, over a page of nodes."""

    def __init__(self, connection, page):
        self.socket, self.page, self.selection, self.requests = connection, page, page[:1], []

    async def receive(self):
        return msgspec.msgpack.decode(await self.socket.recv())

    async def send(self, message):
        await self.socket.send(msgspec.msgpack.encode(message))

    async def reply(self, request, data=UNDEFINED, error=UNDEFINED):
        await self.send({"requestId": request["requestId"], "ok": error is UNDEFINED, "data": data, "error": error})

    async def close_code(self):
        await self.socket.wait_closed()
        return self.socket.close_code

    async def answer_all(self):
        with suppress(ConnectionClosed):
            while True:
                self.requests.append(request := await self.receive())
                try:
                    await self.reply(request, self._answer(request))
                except LookupError as error:
                    await self.reply(request, error=error.args[0])

    def _answer(self, request):
        params = request.get("params", {})
        if request["type"] == "get_selection":
            return {"fileKey": "k", "selection": [self._cut(node, 1) for node in self.selection]}
        if request["type"] == "get_styles":
            return {"paintStyles": [{"id": "S:1", "name": "Brand", "key": "a"}], "textStyles": []}
        if request["type"] == "create_frame":
            return {"node": {"id": "9:9", "name": params["name"], "type": "FRAME"}}
        nodes = [self._find(id) for id in request.get("nodeIds", [])] or self.selection
        if not nodes:
            raise LookupError("nodeIds is required (or select nodes in Figma)")
        if request["type"] == "get_metadata":
            return {"nodes": [{key: node[key] for key in ("id", "name", "type")} for node in nodes]}
        if request["type"] == "get_node":
            return {"nodes": [self._cut(node, params.get("depth", 2)) for node in nodes]}
        if request["type"] == "get_screenshot":
            images = [(node, node.get("image", IMAGES[params["format"]] + node["id"].encode())) for node in nodes]
            return {"images": [{"nodeId": n["id"], "nodeName": n["name"], "data": data} for n, data in images]}
        return {"updated": request["nodeIds"]}

    def _find(self, id):
        pending = list(self.page)
        while pending:
            if (node := pending.pop())["id"] == id:
                return node
            pending += node.get("children", [])
        raise LookupError(f"Node not found: {id}")

    def _cut(self, node, depth):
        if "children" not in node:
            return node
        stub = {"id": "__truncated__", "name": f"…{len(node['children'])} more", "type": "TRUNCATED"}
        return node | {"children": [self._cut(child, depth - 1) for child in node["children"]] if depth else [stub]}


@pytest.fixture
async def plugin(port):
    """Connect a plugin. Given a page, it answers by itself."""
    async with anyio.create_task_group() as tasks, AsyncExitStack() as sockets:

        async def connected(key="local-a", name="Shop", *, page=None, host="127.0.0.1", origin="null"):
            url = f"ws://{host}:{port}/ws?{urlencode({'fileKey': key, 'fileName': name})}"
            peer = Plugin(await sockets.enter_async_context(dial(url, origin=origin, proxy=None)), page or [])
            if page is not None:
                tasks.start_soon(peer.answer_all)
            return peer

        yield connected
        tasks.cancel_scope.cancel()


@pytest.fixture
def start(port):
    @asynccontextmanager
    async def running(heartbeat_seconds=30, poll_seconds=4, **settings):
        config = BridgeConfig(**settings)
        bridge = Bridge(port, lambda: config, heartbeat_seconds=heartbeat_seconds, poll_seconds=poll_seconds)
        async with bridge.running():
            yield bridge

    return running


@pytest.fixture
async def leader(start):
    async with start() as bridge:
        yield bridge


@pytest.fixture
async def http(port):
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False) as client:
        yield client


@pytest.fixture
def rpc(http):
    """Post as the original's follower does, with undefined for what it leaves out."""

    async def post(tool, **fields):
        call = {"tool": tool, "nodeIds": UNDEFINED, "params": UNDEFINED, "fileKey": UNDEFINED} | fields
        response = await http.post("/rpc", content=msgspec.msgpack.encode(call))
        assert (response.status_code, response.headers["content-type"]) == (200, "application/msgpack")
        return msgspec.msgpack.decode(response.content)

    return post


@pytest.fixture
def bridged(harbor):
    """Harbor's config with the bridge on."""

    def config(toolsets=("bridge",), **settings):
        update = {"toolsets": toolsets, "bridge": BridgeConfig(**settings)}
        return replace(harbor, settings=harbor.settings.model_copy(update=update))

    return config
