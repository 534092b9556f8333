"""The reference tables say what the code has."""

import re
from pathlib import Path

import click
import pytest
from mcp import Client

from ds_cli.main import cli
from ds_indexer import config
from ds_server.backend import Backend
from ds_server.tools import create_server

CHECKOUT = Path(__file__).parents[2]


def table(page, after=""):
    """The first table after a heading, as each cell's code spans."""
    text = (CHECKOUT / "docs" / page).read_text()
    rows = re.search(r"(?:^\|.*\n)+", text[text.index(after) :], re.MULTILINE)[0].splitlines()[2:]
    return [[re.findall(r"`([^`]+)`", cell) for cell in row.split("|")[1:-1]] for row in rows]


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield (
                prefix + name,
                {p.opts[0] for p in command.params if isinstance(p, click.Option)} - {"--config", "--path"},
            )


def test_the_commands_and_their_options():
    assert {name: set(options) for (name,), _, options in table("cli.md")} == dict(commands(cli))


@pytest.mark.parametrize(
    ("heading", "model"),
    [
        ("[[projects]]", config.ProjectConfig),
        ("[embedding]", config.EmbeddingConfig),
        ("[describe]", config.DescribeConfig),
        ("[store]", config.StoreConfig),
        ("[server]", config.ServerConfig),
    ],
)
def test_the_keys_of_the_config(heading, model):
    assert {
        key for keys, _ in table("configuration.md", f"## `{heading}`") for key in keys
    } == model.model_fields.keys()


@pytest.mark.anyio
async def test_the_tools_and_their_arguments(harbor):
    async with Client(create_server(Backend(harbor))) as client:
        tools = {tool.name: set(tool.input_schema["properties"]) for tool in (await client.list_tools()).tools}
    assert {name: {*arguments, "project", "format", "page"} for (name,), arguments, _ in table("tools.md")} == tools
