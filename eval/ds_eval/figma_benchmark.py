"""Times an implementation-context call for a 500-node frame, and compares its size with what Figma sent.

    python -m ds_eval.figma_benchmark CONFIG PROJECT

The stand-in for Figma answers at once from this process, so the times include its work and the HTTP between the two.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import anyio
from mcp import Client

from ds_catalog.catalog import open_catalog
from ds_eval.figma_frames import Frame, make_frame
from ds_eval.figma_stand_in import stand_in
from ds_eval.tables import table
from ds_indexer.config import Config, load_config
from ds_indexer.errors import DsError
from ds_server.backend import Backend
from ds_server.tools import create_server

NODES = 500
_ROUNDS = 9
_ROWS = {"lists of five rows": 5, "no repeats": 1}


async def measure(config: Config, project: str, rounds: int = _ROUNDS) -> dict[str, dict[str, float]]:
    catalog = open_catalog(config, lambda *_: None)
    frames = catalog.read(lambda index: {name: make_frame(index.one(project), NODES, n) for name, n in _ROWS.items()})
    rows = {}
    with stand_in() as figma:
        local = config.settings.figma.model_copy(update={"url": figma.url})
        settings = config.settings.model_copy(update={"toolsets": ("figma",), "figma": local})
        async with Client(create_server(Backend(replace(config, settings=settings)))) as client:
            await client.call_tool("getProject", {"project": project})
            for name, frame in frames.items():
                figma.tools = {"get_design_context": frame.code, "get_variable_defs": frame.variables}
                rows[name] = await _measure_frame(client, project, frame, rounds)
    return rows


async def _measure_frame(client: Client, project: str, frame: Frame, rounds: int) -> dict[str, float]:
    async def ask(**arguments: object) -> str:
        result = await client.call_tool(
            "getFigmaImplementationContext", {"nodeId": "1:2", "project": project} | arguments
        )
        text = "".join(block.text for block in result.content if block.type == "text")
        if result.is_error:
            raise DsError(text)
        return text

    wall, cpu = [], []
    for _ in range(1 + rounds):
        started, worked = time.perf_counter(), time.process_time()
        pages = [await ask(refresh=True)]
        wall.append((time.perf_counter() - started) * 1000)
        cpu.append((time.process_time() - worked) * 1000)
    while pages[-1].endswith(f"page={len(pages) + 1}."):
        pages.append(await ask(page=len(pages) + 1))
    upstream, reply = len(frame.code) + len(frame.variables), sum(map(len, pages))
    return {
        "nodes": frame.nodes,
        "first call, ms": round(wall[0]),
        "call, ms": round(median(wall[1:])),
        "CPU, ms": round(median(cpu[1:])),
        "upstream characters": upstream,
        "reply, all pages": reply,
        "pages": len(pages),
        "ratio": reply / upstream,
    }


if __name__ == "__main__":
    print(table("Frame", anyio.run(measure, load_config(Path(sys.argv[1])), sys.argv[2])))
