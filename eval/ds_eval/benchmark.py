"""Times ds-mcp beside the published recipe, as whole processes and through stdio.

    python -m ds_eval.benchmark LIBRARY CASES --path src

LIBRARY is copied, since one of its files is edited. The models must be downloaded already.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import anyio
import click
import psutil
from mcp import Client, StdioServerParameters

from ds_eval.cases import read_suite
from ds_eval.tables import table

_OURS = (sys.executable, "-m", "ds_cli")
_RECIPE = (sys.executable, "-m", "ds_eval.recipe")


@click.command()
@click.argument("library", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("cases", type=click.Path(exists=True, path_type=Path))
@click.option("--path", default=".", help="The folder to index, inside LIBRARY.")
@click.option("--rounds", default=3, help="Each figure is the median of this many.")
def benchmark(library: Path, cases: Path, path: str, rounds: int) -> None:
    searches = read_suite([cases]).searches.values()
    queries = [case.query for listed in searches for case in listed if case.query.isascii()]
    # Beside the original, the copy finds the same installed packages.
    with TemporaryDirectory(dir=library.resolve().parent, prefix="ds-mcp-benchmark-") as scratch:
        folder = Path(scratch)
        shutil.copytree(library, folder / "library", symlinks=True)
        (folder / "ds-mcp.toml").write_text(f'[[projects]]\nid = "library"\npath = "library/{path}"\n')
        measured = [_round(folder, folder / "library" / path, queries, number) for number in range(rounds)]
    rows = {}
    for name in measured[0]:
        ours, recipe = (median(one[name][side] for one in measured) for side in (0, 1))
        rows[name] = {"ds-mcp": ours, "recipe": recipe, "ratio": recipe / ours}
    click.echo(table("Measure", rows))


def _round(folder: Path, root: Path, queries: Sequence[str], number: int) -> dict[str, tuple[float, float]]:
    for index in (".ds-mcp", "recipe"):
        shutil.rmtree(folder / index, ignore_errors=True)
    cold, _ = _run(folder, *_OURS, "index")
    _, export = _run(folder, *_OURS, "export")
    (folder / "export.jsonl").write_bytes(export)
    rebuild, _ = _run(folder, *_RECIPE, "index", "export.jsonl", "recipe")
    _edit_one_component(root, export, number)
    again, report = _run(folder, *_OURS, "index", "--json")
    if not json.loads(report)["projects"][0]["embedded"]:
        raise click.ClickException("the edit changed no description, so the reindex would be timed doing less")
    ours = anyio.run(_session, folder, (*_OURS, "serve"), queries)
    recipe = anyio.run(_session, folder, (*_RECIPE, "serve", "recipe"), queries)
    return {"cold index, s": (cold, rebuild), "one-file reindex, s": (again, rebuild)} | {
        name: (ours[name], recipe[name]) for name in ours
    }


def _run(folder: Path, *command: str) -> tuple[float, bytes]:
    started = time.perf_counter()
    output = subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout
    return time.perf_counter() - started, output


def _edit_one_component(root: Path, export: bytes, number: int) -> None:
    """Rewrites a doc comment; failing that, adds one."""
    components = sorted(map(json.loads, export.splitlines()), key=lambda component: not component["doc"])
    file, doc, line = root / components[0]["file"], components[0]["doc"], components[0]["line"]
    text, addition = file.read_text(encoding="utf-8"), f"Revised wording {'again ' * number}here."
    if doc:
        text = text.replace(doc.partition("\n")[0], addition)
    else:
        lines = text.split("\n")
        text = "\n".join([*lines[: line - 1], f"/** {addition} */", *lines[line - 1 :]])
    file.write_text(text, encoding="utf-8")


async def _session(folder: Path, command: Sequence[str], queries: Sequence[str]) -> dict[str, float]:
    async def timed_search(client: Client, query: str) -> float:
        started = time.perf_counter()
        if (reply := await client.call_tool("searchComponents", {"query": query})).is_error:
            raise click.ClickException(str(reply.content))
        return time.perf_counter() - started

    launched = time.perf_counter()
    server = StdioServerParameters(command=command[0], args=list(command[1:]), cwd=folder, env=dict(os.environ))
    async with Client(server) as client:
        await timed_search(client, "confirm before deleting")
        first = time.perf_counter() - launched
        warm = median([await timed_search(client, query) for query in queries])
        memory = sum(process.memory_info().rss for process in psutil.Process().children(recursive=True))
    return {"launch to first answer, s": first, "warm search, ms": warm * 1000, "memory, MB": memory / 2**20}


if __name__ == "__main__":
    benchmark()
