"""Parses one project in a process of its own.

Projects then parse side by side and while the model loads, and a grammar that crashes costs one project, not a server.
"""

import gc
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from ds_parsers.model import Library, Skipped
from ds_parsers.platforms import PLATFORMS
from ds_parsers.stamps import file_stamp
from ds_parsers.walk import walk

MAX_SECONDS = 900
"""The largest public libraries take under a minute. A parse holds the lock of the index."""


@dataclass(frozen=True, slots=True)
class ParseJob:
    root: str
    platform: str | None = None
    import_from: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    icons: tuple[str, ...] = ()
    guidelines: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Parsed:
    platform: str = ""
    library: Library = field(default_factory=Library)
    skipped: tuple[Skipped, ...] = ()
    failure: str = ""
    """Why there is no component."""
    stamps: dict[str, str] = field(default_factory=dict)


def parse_apart(job: ParseJob, max_seconds: float = MAX_SECONDS) -> Parsed:
    # -P keeps the working directory, which is the indexed repository, off the import path.
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, input=msgspec.json.encode(job), capture_output=True, timeout=max_seconds)
    except subprocess.TimeoutExpired:
        return _stopped(job, f"it took over {max_seconds:g} seconds; narrow `path`, or `exclude` generated files")
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return _stopped(job, cause or f"exit status {done.returncode}")
    return msgspec.json.decode(done.stdout, type=Parsed)


def _stopped(job: ParseJob, cause: str) -> Parsed:
    """With no telling which file stopped the parser, a change to any is worth another try."""
    stamps = {str(file): file_stamp(file) for file in walk(Path(job.root), lambda *_: None)}
    return Parsed(failure=f"the parser stopped on {job.root}: {cause}", stamps=stamps)


def parse(job: ParseJob) -> Parsed:
    from ds_parsers.library import likely_platforms, read_library
    from ds_parsers.tree import SourceTree

    try:
        tree = SourceTree(
            Path(job.root),
            include=job.include,
            exclude=job.exclude,
            tokens=[*map(Path, job.tokens)],
            icons=[*map(Path, job.icons)],
            guidelines=[*map(Path, job.guidelines)],
        )
    except ValueError as error:
        return Parsed(failure=f"include or exclude: {error}")
    platforms = [PLATFORMS[job.platform]] if job.platform else likely_platforms(tree)
    for platform in platforms:
        library = read_library(tree, platform, job.import_from)
        if library.components:
            # An upgrade replaces this file, and may read more from the same sources.
            stamps = tree.stamps | {__file__: file_stamp(Path(__file__))}
            return Parsed(platform.name, library, tree.skipped, stamps=stamps)
    searches = "; ".join(
        f"{len(tree.sources(*platform.suffixes))} {platform.title} source files for {platform.looks_for}"
        for platform in platforms or PLATFORMS.values()
    )
    lost = "".join(f"; {skipped.file} {skipped.reason}" for skipped in tree.skipped[:3])
    failure = f"no components in {job.root}: searched {searches}{lost}. Check path, platform, include and exclude"
    return Parsed(skipped=tree.skipped, failure=failure, stamps=tree.stamps)


if __name__ == "__main__":
    gc.disable()  # Nearly all that a parse allocates lives to its end.
    sys.stdout.buffer.write(msgspec.json.encode(parse(msgspec.json.decode(sys.stdin.buffer.read(), type=ParseJob))))
    sys.stdout.buffer.flush()
    os._exit(0)
