"""Counts the tokens of replies, for the projects of a config.

python -m ds_eval.reply_sizes CONFIG PROJECT...
"""

import json
import sys
from pathlib import Path
from statistics import median, quantiles

import anyio
from huggingface_hub import hf_hub_download
from mcp import Client
from tokenizers import Tokenizer

from ds_catalog.catalog import open_catalog
from ds_eval.tables import table
from ds_indexer.config import load_config
from ds_server.backend import Backend
from ds_server.tools import create_server

_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
"""An open vocabulary of 49,000 tokens. Larger ones, as agents have, count fewer."""
_SCREEN = (
    "bar with the screen's title; tabs; profile photo; text field; choose one from a list; switch; checkbox; "
    "primary button; error message; confirm before deleting"
)


async def _measure(config: Path, projects: list[str]) -> dict[str, dict[str, float]]:
    tokenizer = Tokenizer.from_file(hf_hub_download(_TOKENIZER, "tokenizer.json"))
    catalog = open_catalog(load_config(config), lambda *_: None)
    names = catalog.read(lambda index: {project: list(index.one(project).by_name) for project in projects})
    rows: dict[str, dict[str, float]] = {}
    async with Client(create_server(Backend(catalog.config))) as client:

        async def ask(tool: str, **arguments: object) -> str:
            result = await client.call_tool(tool, arguments)
            return "".join(block.text for block in result.content if block.type == "text")

        async def size(tool: str, **arguments: object) -> int:
            """Of all pages."""
            pages = [await ask(tool, **arguments)]
            while pages[-1].endswith(f"page={len(pages) + 1}."):
                pages.append(await ask(tool, **arguments, page=len(pages) + 1))
            return sum(len(tokenizer.encode(page).ids) for page in pages)

        for project in projects:
            found = json.loads(await ask("searchComponents", query=_SCREEN, project=project, format="json"))
            ids = [result["id"] for result in found["results"]]
            screen = await size("searchComponents", query=_SCREEN, project=project) + await size(
                "getComponent", ids=ids
            )
            searches = [await size("searchComponents", query=need, project=project) for need in _SCREEN.split(";")]
            components = [await size("getComponent", ids=[name], project=project) for name in names[project]]
            rows[project] = {
                "search, most": max(searches),
                "getComponent, median": round(median(components)),
                "getComponent, 90th": round(quantiles(components, n=10)[-1]),
                "ten-component screen": screen,
            }
    return rows


if __name__ == "__main__":
    print(table("Tokens", anyio.run(_measure, Path(sys.argv[1]), sys.argv[2:])))
