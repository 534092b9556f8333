"""The reference tables say what the code has."""

import re
from dataclasses import replace
from pathlib import Path

import click
import pytest

from ds_cli.main import cli
from ds_indexer import config, manifest
from ds_indexer.describe import ledger
from ds_server import access
from ds_server.backend import Backend
from ds_server.tools import create_server
from ds_server.usage import database

CHECKOUT = Path(__file__).parents[2]
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def table(page, after=""):
    """The first table after a heading, or with that in its first row, as each cell's code spans."""
    text = (CHECKOUT / "docs" / page).read_text()
    start = re.search(rf"(?m)^(#.*|\| Key.*)?{re.escape(after)}", text).start()
    rows = re.search(r"(?:^\|.*\n)+", text[start:], re.MULTILINE)[0].splitlines()[2:]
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


TABLES = {
    "projects": ("configuration.md", config.ProjectConfig),
    "embedding": ("configuration.md", config.EmbeddingConfig),
    "describe": ("configuration.md", config.DescribeConfig),
    "store": ("configuration.md", config.StoreConfig),
    "server": ("configuration.md", config.ServerConfig),
    "usage": ("usage.md", config.UsageConfig),
    "figma": ("figma.md", config.FigmaConfig),
    "bridge": ("figma.md", config.BridgeConfig),
}


@pytest.mark.parametrize("name", sorted(config.Settings.model_fields.keys() - {"toolsets"}))
def test_the_keys_of_the_config(name):
    page, model = TABLES[name]
    heading = "`[[projects]]`" if name == "projects" else f"`[{name}]`"
    assert {key for keys, *_ in table(page, heading) for key in keys} == model.model_fields.keys()


def test_the_toolsets():
    assert tuple(name for (name,), _ in table("configuration.md", "## `toolsets`")) == config.TOOLSETS


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("toolset", "page", "heading", "unlisted"),
    [
        ("", "tools.md", "", {"project", "format", "page"}),
        ("workflow", "workflow.md", "## Tools", {"format", "page"}),
    ],
)
async def test_the_tools_and_their_arguments(harbor, toolset, page, heading, unlisted):
    served = await tools_of(harbor, toolset)
    core = await tools_of(harbor, "") if toolset else {}
    assert {name: set(arguments) for (name,), arguments, *_ in table(page, heading)} == {
        name: arguments - unlisted for name, arguments in served.items() if name not in core
    }


async def tools_of(harbor, toolset):
    settings = harbor.settings.model_copy(update={"toolsets": (toolset,)})
    tools = await create_server(Backend(replace(harbor, settings=settings))).list_tools()
    return {tool.name: set(tool.input_schema["properties"]) for tool in tools}


def test_the_versions_of_the_stored_formats():
    text = (CHECKOUT / "docs/architecture.md").read_text()
    assert dict(re.findall(r"(?m)^\| ([\w ]+) \| (\d+) \|", text)) == {
        "Index": str(manifest.FORMAT),
        "Access tokens": str(access.FORMAT),
        "LLM descriptions": str(ledger.FORMAT),
        "Usage": str(database.FORMAT),
    }


def test_every_link_leads_to_a_page_and_heading_and_the_readme_lists_every_page():
    pages = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *CHECKOUT.glob("docs/*.md")]
    links = [(page, *link) for page in pages for link in LINK.findall(page.read_text())]
    targets = [((page.parent / file).resolve() if file else page, anchor) for page, file, anchor in links]
    assert [(file, anchor) for file, anchor in targets if not file.exists() or anchor not in anchors(file)] == []
    assert set(pages[1:]) <= {(CHECKOUT / file).resolve() for page, file, _ in links if page == pages[0]}


def anchors(file):
    headings = re.findall(r"(?m)^#+ (.*)", file.read_text()) if file.suffix == ".md" else []
    names = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return {"", *names, *(f"{name}-1" for name in names if names.count(name) > 1)}
