"""Fetches and parses every project of a config, side by side."""

import os
from collections.abc import Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from ds_indexer.config import Config, ProjectConfig
from ds_indexer.errors import DsError
from ds_indexer.parse_job import Parsed, parse_apart
from ds_indexer.sources import open_source
from ds_parsers.stamps import file_stamp


@dataclass(frozen=True, slots=True)
class ParsedProject:
    project: ProjectConfig
    parsed: Parsed
    commit: str = ""


@contextmanager
def parsing(config: Config, keys: Container[str] | None = None) -> Iterator[Iterator[ParsedProject]]:
    """Starts at once, and gives the results in the config's order. The caller holds the index lock."""

    def parse(project: ProjectConfig) -> ParsedProject:
        try:
            source = open_source(config, project)
        except DsError as error:
            # Worth another try once the folder appears.
            missing = config.folder / (project.path or f"node_modules/{project.package}")
            return ParsedProject(project, Parsed(failure=str(error), stamps={str(missing): file_stamp(missing)}))
        return ParsedProject(project, parse_apart(source.job), source.commit)

    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        yield pool.map(parse, [project for project in config.settings.projects if keys is None or project.key in keys])
    finally:
        pool.shutdown(cancel_futures=True)
