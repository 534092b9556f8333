"""Times reading a React library's components beside react-docgen-typescript, as whole processes.

    python -m ds_eval.parse_benchmark SOURCE_FOLDER

Needs Node, with typescript and react-docgen-typescript installed at or above the folder.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from ds_eval.tables import table
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree

_ROUNDS = 5
_OURS = """
import gc, sys
from pathlib import Path
from ds_parsers.react import parse
from ds_parsers.tree import SourceTree
gc.disable()
parse(SourceTree(Path.cwd()), None)
"""
_DOCGEN = """
const propFilter = (prop) => !(prop.parent && prop.parent.fileName.includes('@types/react'));
const files = JSON.parse(require('fs').readFileSync(0, 'utf8'));
require('react-docgen-typescript').withCompilerOptions({jsx: 4, esModuleInterop: true}, {propFilter}).parse(files);
"""


def _seconds(command: list[str], folder: Path, given: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, input=given, text=True, check=True)
    return time.perf_counter() - started


def _compare(folder: Path) -> dict[str, float]:
    # It is given only the files that declare components, which it would otherwise have to find.
    files = json.dumps(sorted({c.file for c in PLATFORMS["react"].parser.parse(SourceTree(folder), None).components}))
    commands = ([sys.executable, "-P", "-c", _OURS], ["node", "-e", _DOCGEN])
    rounds = [[_seconds(command, folder, files) for command in commands] for _ in range(_ROUNDS)]
    ours, docgen = map(median, zip(*rounds, strict=True))
    return {"ds-mcp": ours, "react-docgen-typescript": docgen, "ratio": docgen / ours}


if __name__ == "__main__":
    print(table("Measure", {"parse and resolve, s": _compare(Path(sys.argv[1]).resolve())}))
