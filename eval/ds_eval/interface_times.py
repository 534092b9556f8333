"""Times each tool on a warm server, through stdio and HTTP, and each command as a whole process.

python -m ds_eval.interface_times LIBRARY_FOLDER...
"""

import json
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import anyio
from mcp import Client, StdioServerParameters

from ds_eval.tables import table

_COMMAND = (sys.executable, "-m", "ds_cli")
_ROUNDS = 30
_CHECKED_LINES = 500


def _measure(library: Path) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        Path(scratch, "ds-mcp.toml").write_text(f'[[projects]]\nid = "library"\npath = {json.dumps(str(library))}\n')

        def run(*arguments: str) -> tuple[float, bytes]:
            started = time.perf_counter()
            output = subprocess.run([*_COMMAND, *arguments], cwd=scratch, check=True, capture_output=True).stdout
            return time.perf_counter() - started, output

        times = {"index, first, s": run("index")[0], "index, no change, s": run("index")[0]}
        name = json.loads(run("search", "button", "--json")[1])["results"][0]["name"]
        for arguments in (["search", "confirm before deleting"], ["show", name], ["theme", "15px"], ["export"]):
            times[f"{arguments[0]}, s"] = run(*arguments)[0]
        code = _sample(run("export")[1])
        stdio = StdioServerParameters(
            command=_COMMAND[0], args=[*_COMMAND[1:], "serve"], cwd=scratch, env=dict(os.environ)
        )
        times |= anyio.run(_tools, stdio, name, code, "stdio")
        with subprocess.Popen(
            [*_COMMAND, "serve", "--http", "--port=0"], cwd=scratch, stderr=subprocess.PIPE
        ) as server:
            try:
                assert server.stderr
                times |= anyio.run(_tools, server.stderr.readline().split()[-1].decode(), name, code, "HTTP")
            finally:
                server.terminate()
    return times


def _sample(export: bytes) -> str:
    """A long file that is dense with uses of the library: its own examples and sources, end to end."""
    components = [json.loads(line) for line in export.splitlines()]
    pieces = [example["code"] for component in components for example in component.get("examples", ())[:1]]
    lines: list[str] = []
    for piece in cycle([*pieces, *(component["source"] for component in components)]):
        if len(lines) >= _CHECKED_LINES:
            break
        lines += piece.split("\n")
    return "\n".join(lines)


async def _tools(server: StdioServerParameters | str, name: str, code: str, interface: str) -> dict[str, float]:
    calls: dict[str, dict[str, object]] = {
        "searchComponents": {"query": "let the user pick one of three delivery options"},
        "getComponent": {"ids": [name]},
        "getTheme": {"query": "error text"},
        "searchIcons": {"query": "delete"},
        "getGuidelines": {"query": "when to use a dialog"},
        "getProject": {},
        "checkCode": {"code": code},
    }
    times = {}
    async with Client(server) as client:
        for tool, arguments in calls.items():
            rounds = []
            for _ in range(_ROUNDS):
                started = time.perf_counter()
                if (result := await client.call_tool(tool, arguments)).is_error:
                    raise SystemExit(str(result.content))
                rounds.append(time.perf_counter() - started)
            times[f"{tool}, {interface}, ms"] = median(rounds) * 1000
    return times


if __name__ == "__main__":
    _measured = {"/".join(Path(folder).parts[-2:]): _measure(Path(folder).resolve()) for folder in sys.argv[1:]}
    _names = next(iter(_measured.values()))
    print(table("Time", {name: {library: times[name] for library, times in _measured.items()} for name in _names}))
