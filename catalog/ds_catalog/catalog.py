"""The way in: every question is answered from one whole generation of the index."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from ds_catalog.project import Project
from ds_catalog.search.patterns import PatternMatcher
from ds_catalog.search.ranking import Ranker
from ds_indexer.config import Config
from ds_indexer.currency import is_indexed
from ds_indexer.embedding import Encoder, load_encoder
from ds_indexer.errors import DsError, suggest
from ds_indexer.manifest import Manifest, decode_manifest, manifest_bytes
from ds_indexer.model_check import is_same_model
from ds_indexer.state import Progress
from ds_indexer.store import Store

T = TypeVar("T")


class Snapshot:
    """One generation, as far as the config still lists it. Everything in it loads on first use."""

    def __init__(self, config: Config, manifest: Manifest) -> None:
        self._config = config
        self._manifest = manifest
        self._store = Store(config.state)
        self._rankers: dict[str, Ranker] = {}
        self.multilingual = manifest.model.multilingual
        self.projects = [
            Project(project, manifest.projects[project.key], self._store, manifest.failures.get(project.key, ""))
            for project in config.settings.projects
            if project.key in manifest.projects
        ]
        self.failures = {
            project.key: manifest.failures.get(project.key, "it is not indexed yet; run `ds-mcp index`")
            for project in config.settings.projects
            if project.key not in manifest.projects
        }
        """The projects that have no index, and why."""

    @cached_property
    def encoder(self) -> Encoder:
        encoder = load_encoder(self._config.model, self._config.folder)
        if not is_same_model(self._manifest.model, encoder):
            raise DsError(
                f'the index was built with another model than "{self._config.model}" is now '
                f'(it recorded "{self._manifest.model.name}"); run `ds-mcp index`'
            )
        return encoder

    @cached_property
    def patterns(self) -> PatternMatcher:
        return PatternMatcher(self._store.open(self._manifest.lexicon))

    def ranker(self, project: Project) -> Ranker:
        if project.key not in self._rankers:
            self._rankers[project.key] = Ranker(project.components, self.patterns)
        return self._rankers[project.key]

    def select(self, project: str | None = None, platform: str | None = None) -> list[Project]:
        """The named project, or else the first listed version of every project."""
        chosen = [self._named(project)] if project else [*{p.config.id: p for p in reversed(self.projects)}.values()]
        matching = [p for p in self.projects if p in chosen and platform in (None, p.platform.name)]
        if not matching:
            known = [f"{p.key} is {p.platform.name}" for p in chosen] + [*map(self._failure, self.failures)]
            raise DsError(f"no {platform or 'indexed'} project: {'; '.join(known)}")
        return matching

    def one(self, project: str | None) -> Project:
        """For replies that must speak of one stack."""
        first, *others = self.select(project)
        if others:
            listed = ", ".join(f"{p.key} ({p.platform.title})" for p in (first, *others))
            raise DsError(f"there are several projects, so `project` is needed: {listed}")
        return first

    def _named(self, name: str) -> Project:
        for project in self.projects:
            if name.lower() in (project.config.id.lower(), f"{project.config.id}@{project.version}".lower()):
                return project
        if name in self.failures:
            raise DsError(self._failure(name))
        raise DsError(f'there is no project "{name}"; {suggest(name, [p.key for p in self.projects])}')

    def _failure(self, key: str) -> str:
        return f"{key} has no index: {self.failures[key]}"


def open_catalog(config: Config, progress: Progress) -> "Catalog":
    """Builds the index first if there is none for this config. That never calls an LLM."""
    if not is_indexed(config):
        from ds_indexer.pipeline import build_index  # most launches find an index

        reports = build_index(config, progress)
        if not is_indexed(config):
            raise DsError("\n".join(f"{report.project}: {report.failure}" for report in reports if report.failure))
    return Catalog(config)


class Catalog:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._current: tuple[bytes, Snapshot] | None = None

    def read(self, question: Callable[[Snapshot], T]) -> T:
        """A writer removes a generation only after publishing the next, so an answer stands if the manifest does."""
        while True:
            data, snapshot = self._latest()
            try:
                answer = question(snapshot)
            except DsError:
                if manifest_bytes(self._config.state) == data:
                    raise
            else:
                if manifest_bytes(self._config.state) == data:
                    return answer

    def _latest(self) -> tuple[bytes, Snapshot]:
        data = manifest_bytes(self._config.state)
        if data is None:
            raise DsError("there is no index; run `ds-mcp index`")
        current = self._current
        if current is None or current[0] != data:
            self._current = current = (data, Snapshot(self._config, decode_manifest(data)))
        return current
