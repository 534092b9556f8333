import json
from contextlib import asynccontextmanager

import pytest
from mcp import Client

from ds_server.backend import Backend
from ds_server.tools import create_server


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
