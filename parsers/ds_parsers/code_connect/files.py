"""Finds Code Connect files, which often lie beside the library's folder, where figma.config.json says."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from pathspec import GitIgnoreSpec

from ds_parsers.json_text import decode_json
from ds_parsers.stamps import file_stamp
from ds_parsers.tree import SourceTree

CONFIG = "figma.config.json"
_MAX_ALTERNATIVES = 64
"""Of one pattern with braces. Real ones have a handful."""
_BRACES = re.compile(r"\{([^{}]*)\}")


class Settings(msgspec.Struct, frozen=True, rename="camel"):
    include: tuple[str, ...] = ("**",)
    exclude: tuple[str, ...] = ()
    document_url_substitutions: dict[str, str] = {}


class _Config(msgspec.Struct, rename="camel"):
    code_connect: Settings = Settings()


@dataclass(frozen=True, slots=True)
class Candidate:
    path: Path
    substitutions: dict[str, str] = field(default_factory=dict)


def is_connect_file(path: Path) -> bool:
    return ".figma." in path.name.lower()


def candidates(tree: SourceTree) -> list[Candidate]:
    """The files that may hold connections. Of two configs that include a file, the nearer has it."""
    above = [folder / CONFIG for folder in tree.ancestors()]
    for path in above:
        tree.stamps.setdefault(str(path), file_stamp(path))
    below = [path for path in tree.files if path.name == CONFIG and path not in above]
    configs = [*reversed(below), *[path for path in above if path.is_file()][:1]]
    found: dict[Path, Candidate] = {}
    for config in configs:
        settings = _settings(tree, config)
        for path in _included(tree, config, settings):
            found.setdefault(path, Candidate(path, settings.document_url_substitutions))
    # The config above an installed package is the app's, and does not speak for the package's files.
    if not configs or "node_modules" in tree.root.parts:
        # Kotlin and Swift may keep connections among the library's sources, which are the files read so far.
        for path in tree.files:
            if "figma" in tree.relative(path).lower() or str(path) in tree.stamps:
                found.setdefault(path, Candidate(path))
    return list(found.values())


def _settings(tree: SourceTree, config: Path) -> Settings:
    text = tree.read(config)
    try:
        return Settings() if text is None else msgspec.convert(decode_json(text), _Config).code_connect
    except (ValueError, RecursionError) as error:
        tree.skip(config, f"is not a Code Connect config: {error}")
        return Settings()


def _included(tree: SourceTree, config: Path, settings: Settings) -> Iterator[Path]:
    try:
        include, exclude = (_globs(tree, config.parent, each) for each in (settings.include, settings.exclude))
        wanted, unwanted = (GitIgnoreSpec.from_lines(f"/{each}" for each in globs) for globs in (include, exclude))
    except ValueError as error:
        tree.skip(config, f"has a pattern that cannot be used: {error}")
        return
    starts = {
        next(part for part in (Path(each), *Path(each).parents) if not glob.has_magic(str(part))) for each in include
    }
    folders = [tree.workspace / start for start in sorted(starts) if starts.isdisjoint(start.parents)]
    for folder in folders:
        if not folder.exists():
            tree.stamps.setdefault(str(folder), file_stamp(folder))
    for path in tree.files_under(folder for folder in folders if folder.exists() and tree.locate(folder)):
        name = os.path.relpath(path, tree.workspace)
        if wanted.match_file(name) and not unwanted.match_file(name):
            yield path


def _globs(tree: SourceTree, folder: Path, patterns: tuple[str, ...]) -> list[str]:
    """From the workspace and within it, without braces. A leading `/` is the config's folder."""
    paths = (Path(os.path.normpath(f"{folder}/{each}")) for pattern in patterns for each in _alternatives(pattern))
    return [path.relative_to(tree.workspace).as_posix() for path in paths if path.is_relative_to(tree.workspace)]


def _alternatives(pattern: str) -> list[str]:
    done, pending = [], [pattern]
    while pending:
        current = pending.pop()
        if braces := _BRACES.search(current):
            pending += [current[: braces.start()] + each + current[braces.end() :] for each in braces[1].split(",")]
        else:
            done.append(current)
        if len(done) + len(pending) > _MAX_ALTERNATIVES:
            raise ValueError(f"its braces give more than {_MAX_ALTERNATIVES} alternatives")
    return done
