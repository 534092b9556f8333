"""Measures what recording adds to a warm search, through stdio.

    python -m ds_eval.usage_benchmark LIBRARY CASES

Two servers run side by side, one recording and one not. Each query goes to both in turn, so they meet the same load.
"""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import anyio
import click
import psutil
import tomlkit
from mcp import Client, StdioServerParameters

from ds_eval.cases import read_suite
from ds_eval.tables import table
from ds_indexer.config import CONFIG_NAME, load_config
from ds_indexer.pipeline import build_index
from ds_server.usage.database import read_calls

_SIDES = ("off", "on")


@click.command()
@click.argument("library", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("cases", type=click.Path(exists=True, path_type=Path))
@click.option("--searches", default=500, help="For each server, in each round.")
@click.option("--rounds", default=5, help="Each starts new servers; each figure is the median of this many.")
def benchmark(library: Path, cases: Path, searches: int, rounds: int) -> None:
    known = [case.query for listed in read_suite([cases]).searches.values() for case in listed]
    queries = [known[number % len(known)] for number in range(searches)]
    with TemporaryDirectory(prefix="ds-mcp-benchmark-") as scratch:
        files = {side: _indexed(library, Path(scratch, side), record=side == "on") for side in _SIDES}
        measured = [anyio.run(_round, files, queries) for _ in range(rounds)]
        recorded = {side: len(read_calls(load_config(file), 0)) for side, file in files.items()}
    if recorded["off"] or recorded["on"] < searches * rounds:
        raise click.ClickException(f"the servers recorded {recorded} calls, so this is no comparison of on and off")
    rows = {
        name: {side: median(one[side][name] for one in measured) for side in _SIDES}
        | {"added, %": median(100 * (one["on"][name] / one["off"][name] - 1) for one in measured)}
        for name in measured[0]["on"]
    }
    click.echo(table("Warm search", rows))


def _indexed(library: Path, folder: Path, record: bool) -> Path:
    folder.mkdir()
    settings = {"projects": [{"id": "library", "path": str(library)}], "usage": {"record": record}}
    (file := folder / CONFIG_NAME).write_text(tomlkit.dumps(settings), encoding="utf-8")
    build_index(load_config(file))
    return file


async def _round(files: dict[str, Path], queries: Sequence[str]) -> dict[str, dict[str, float]]:
    async with AsyncExitStack() as running:
        clients, processes = {}, {}
        for side, file in files.items():
            others = set(psutil.Process().children())
            arguments = ["-m", "ds_cli", "serve", "--no-watch", "--config", str(file)]
            server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
            clients[side] = await running.enter_async_context(Client(server))
            (processes[side],) = set(psutil.Process().children()) - others
            for query in dict.fromkeys(queries):
                await _timed_search(clients[side], query)
        before = {side: _cpu_seconds(process) for side, process in processes.items()}
        times: dict[str, list[float]] = {side: [] for side in _SIDES}
        for number, query in enumerate(queries):
            for side in _SIDES[:: 1 if number % 2 else -1]:
                times[side].append(await _timed_search(clients[side], query))
        return {
            side: {
                "median, ms": 1000 * median(times[side]),
                "mean, ms": 1000 * fmean(times[side]),
                "server's CPU, ms": 1000 * (_cpu_seconds(processes[side]) - before[side]) / len(queries),
            }
            for side in _SIDES
        }


async def _timed_search(client: Client, query: str) -> float:
    started = time.perf_counter()
    if (reply := await client.call_tool("searchComponents", {"query": query})).is_error:
        raise click.ClickException(str(reply.content))
    return time.perf_counter() - started


def _cpu_seconds(process: psutil.Process) -> float:
    """Of all its threads, so the writing of the record too."""
    times = process.cpu_times()
    return times.user + times.system


if __name__ == "__main__":
    benchmark()
