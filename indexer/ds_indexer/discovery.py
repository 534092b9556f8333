"""Finds the component libraries of a repository."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ds_indexer.candidates import Candidate, parse_all
from ds_indexer.config import project_id
from ds_indexer.errors import DsError
from ds_indexer.language import is_english
from ds_indexer.npm_discovery import (
    MANIFEST,
    companions_of,
    installed_design_systems,
    is_npm,
    npm_libraries,
    unbuilt_companions,
)
from ds_indexer.parse_job import ParseJob
from ds_indexer.prose import opening
from ds_indexer.state import Progress
from ds_parsers.model import Library
from ds_parsers.platforms import PLATFORMS
from ds_parsers.walk import walk

_FEW = 3
_SAYS_NOTHING = frozenset({"core", "react", "components", "packages"})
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
    settings: dict[str, str | tuple[str, ...]]
    """Its table in the config, less the id."""
    unbuilt: tuple[str, ...] = ()
    """The packages beside it whose tokens only a build makes."""


def find_libraries(base: Path, only: Path | None, progress: Progress) -> list[FoundLibrary]:
    """The libraries below `base`, or the folder `only`, with paths relative to `base`."""
    progress("Looking for libraries", 0, 0)
    candidates = _usable(parse_all([ParseJob(str(only.resolve()))])) if only else _below(base)
    progress("Looking for their icons and tokens", 0, 0)
    found: dict[str, FoundLibrary] = {}
    for each in candidates:
        platform, library = each.parsed.platform, each.parsed.library
        name = next(name for name in _ids(each) if name not in found)
        path = Path(os.path.relpath(each.root, base)).as_posix()
        settings = ({"package": each.package} if each.package else {"path": path}) | {"platform": platform}
        companions = companions_of(each, base) if is_npm(each) else {}
        english = is_english(_docs(library))
        unbuilt = tuple(unbuilt_companions(each, base) if is_npm(each) else ())
        found[name] = FoundLibrary(
            name, path, platform, len(library.components), english, {**settings, **companions}, unbuilt
        )
    return list(found.values())


def _below(base: Path) -> list[Candidate]:
    names = {name for platform in PLATFORMS.values() for name in platform.manifests}
    manifests = [file for file in walk(base, lambda *_: None) if file.name in names]
    jobs = _jobs(base, manifests)
    packages = {file: job for file, job in jobs.items() if file.name == MANIFEST}
    others = [job for file, job in jobs.items() if file not in packages] if jobs else [ParseJob(str(base))]
    tried = [*npm_libraries(packages), *parse_all(others)]
    own = [each for each in tried if each.components]
    if not any(each.is_design_system and is_npm(each) for each in own):
        apps = [file for file in manifests if file.name == MANIFEST and not _is_aside(base, file)]
        own += installed_design_systems(base, apps)
    return [each for each in _usable(own or tried) if not _is_incidental(each, own)]


def _usable(candidates: list[Candidate]) -> list[Candidate]:
    if not any(each.components for each in candidates):
        advice = "Install the dependencies, or name the library's folder with `ds-mcp init --path DIR`"
        raise DsError(f"{candidates[0].parsed.failure}. {advice}")
    return candidates


def _jobs(base: Path, manifests: Sequence[Path]) -> dict[Path, ParseJob]:
    """Of each manifest whose folder may hold a library."""
    roots = {
        root: (file, platform.name)
        for file in manifests
        for platform in PLATFORMS.values()
        if file.name in platform.manifests and (root := platform.parser.library_root(file))
    }
    chosen = [root for root in roots if not _is_aside(base, root)] or list(roots)
    # A workspace's own manifest would index its packages a second time.
    outer = {(folder, roots[root][1]) for root in chosen for folder in root.parents}
    innermost = (root for root in chosen if (root, roots[root][1]) not in outer)
    return {roots[root][0]: ParseJob(str(root), roots[root][1]) for root in innermost}


def _is_aside(base: Path, path: Path) -> bool:
    return not _SIDE_FOLDERS.isdisjoint(os.path.relpath(path, base).lower().split(os.sep))


def _is_incidental(candidate: Candidate, everything: Sequence[Candidate]) -> bool:
    """Beside a real library, a module with a screen or two is a feature of the app."""
    largest = max(len(other.components) for other in everything if other.parsed.platform == candidate.parsed.platform)
    return len(candidate.components) <= _FEW < largest / _FEW


def _ids(candidate: Candidate) -> Iterator[str]:
    name, platform = project_id(candidate.root), candidate.parsed.platform
    if name in _SAYS_NOTHING and (package := candidate.parsed.library.package.name):
        name = re.sub(r"\W+", "-", package).strip("-").lower()
    yield name
    yield f"{name}-{platform}"
    yield from (f"{name}-{number}" for number in range(2, 10_000))


def _docs(library: Library) -> str:
    texts = [component.doc for component in library.components] + [section.text for section in library.sections]
    return " ".join(opening(text, 200) for text in texts)
