"""Folders that may be libraries, parsed to see what they hold."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ds_indexer.parse_job import Parsed, ParseJob, parse_apart
from ds_parsers.model import Component
from ds_parsers.names import words

_CONTROLS = frozenset("button checkbox dialog field input modal radio select switch tabs tooltip".split())
_MIN_CONTROLS = 5
"""A router or a form library exports two or three of these names, and a design system nearly all."""


@dataclass(frozen=True, slots=True)
class Candidate:
    job: ParseJob
    parsed: Parsed
    package: str | None = None
    """Its name, if it is an installed package."""

    @property
    def root(self) -> Path:
        return Path(self.job.root)

    @property
    def components(self) -> tuple[Component, ...]:
        return self.parsed.library.components

    @property
    def is_design_system(self) -> bool:
        return have_controls([self])


def have_controls(candidates: Sequence[Candidate]) -> bool:
    said = {word for each in candidates for component in each.components for word in words(component.name)}
    return len(said & _CONTROLS) >= _MIN_CONTROLS


def parse_all(jobs: Sequence[ParseJob]) -> list[Candidate]:
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        return list(map(Candidate, jobs, pool.map(parse_apart, jobs), strict=True))
