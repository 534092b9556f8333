"""Finds the component libraries of a repository."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ds_indexer.config import project_id
from ds_indexer.errors import DsError
from ds_indexer.language import is_english
from ds_indexer.parse_job import Parsed, ParseJob, parse_apart
from ds_indexer.prose import opening
from ds_indexer.state import Progress
from ds_parsers.model import Library
from ds_parsers.platforms import PLATFORMS
from ds_parsers.walk import walk

_FEW = 3
_SIDE_FOLDERS = frozenset(
    "example examples demo demos sample samples test tests __tests__ fixtures __fixtures__ e2e templates".split()
)


@dataclass(frozen=True, slots=True)
class FoundLibrary:
    id: str
    path: str
    platform: str
    components: int
    in_english: bool


def find_libraries(base: Path, only: Path | None, progress: Progress) -> list[FoundLibrary]:
    """The libraries below `base`, or the folder `only`, with paths relative to `base`."""
    progress("Looking for libraries", 0, 0)
    jobs = [ParseJob(str(only.resolve()))] if only else _candidates(base) or [ParseJob(str(base))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(parse_apart, jobs))
    found: dict[str, FoundLibrary] = {}
    for job, parsed in zip(jobs, results, strict=True):
        if not parsed.failure and not _is_incidental(parsed, results):
            name = next(name for name in _ids(Path(job.root), parsed.platform) if name not in found)
            path = Path(os.path.relpath(job.root, base)).as_posix()
            library = parsed.library
            found[name] = FoundLibrary(name, path, parsed.platform, len(library.components), is_english(_docs(library)))
    if not found:
        raise DsError(f"{results[0].failure}. `ds-mcp init --path DIR` names the library's folder")
    return list(found.values())


def _candidates(base: Path) -> list[ParseJob]:
    roots = {
        root: platform.name
        for file in walk(base, lambda *_: None)
        for platform in PLATFORMS.values()
        if file.name in platform.manifests and (root := platform.parser.library_root(file))
    }
    main = [root for root in roots if not _SIDE_FOLDERS & set(os.path.relpath(root, base).lower().split(os.sep))]
    chosen = main or list(roots)
    # A workspace's own manifest would index its packages a second time.
    innermost = [r for r in chosen if not any(r in other.parents and roots[r] == roots[other] for other in chosen)]
    return [ParseJob(str(root), roots[root]) for root in innermost]


def _is_incidental(parsed: Parsed, everything: Sequence[Parsed]) -> bool:
    """Beside a real library, a module with a screen or two is a feature of the app."""
    largest = max(len(other.library.components) for other in everything if other.platform == parsed.platform)
    return len(parsed.library.components) <= _FEW < largest / _FEW


def _ids(root: Path, platform: str) -> Iterator[str]:
    name = project_id(root)
    yield name
    yield f"{name}-{platform}"
    yield from (f"{name}-{number}" for number in range(2, 10_000))


def _docs(library: Library) -> str:
    texts = [component.doc for component in library.components] + [section.text for section in library.sections]
    return " ".join(opening(text, 200) for text in texts)
