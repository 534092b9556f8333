"""One generation of the index, and the part of it that one caller sees."""

from collections.abc import Collection
from functools import cached_property

from ds_catalog.project import Project
from ds_catalog.search.patterns import PatternMatcher
from ds_catalog.search.query import is_readable
from ds_catalog.search.ranking import Ranker, Text
from ds_indexer.config import Config, ProjectConfig
from ds_indexer.embedding import Encoder, load_encoder
from ds_indexer.errors import DsError, suggest
from ds_indexer.manifest import Manifest
from ds_indexer.model_check import is_same_model
from ds_indexer.store import Store


class Generation:
    """As far as the config still lists it. Everything in it loads on first use."""

    def __init__(self, config: Config, store: Store, manifest: Manifest) -> None:
        self.config = config
        self.manifest = manifest
        self._store = store
        self._rankers: dict[str, Ranker] = {}
        self.projects = [
            Project(project, manifest.projects[project.key], store, manifest.failures.get(project.key, ""))
            for project in config.settings.projects
            if project.key in manifest.projects
        ]

    @cached_property
    def encoder(self) -> Encoder:
        encoder = load_encoder(self.config.model, self.config.folder)
        if not is_same_model(self.manifest.model, encoder):
            raise DsError(
                f'the index was built with another model than "{self.config.model}" is now '
                f'(it recorded "{self.manifest.model.name}"); run `ds-mcp index`'
            )
        return encoder

    @cached_property
    def patterns(self) -> PatternMatcher:
        return PatternMatcher(self._store.open(self.manifest.lexicon))

    def ranker(self, project: Project) -> Ranker:
        if project.key not in self._rankers:
            self._rankers[project.key] = Ranker(project.components, self.patterns)
        return self._rankers[project.key]


class Snapshot:
    """Questions reach projects only through this, so one outside the scope is exactly like one that does not exist."""

    def __init__(self, generation: Generation, scope: Collection[str] | None) -> None:
        def is_visible(project: ProjectConfig) -> bool:
            return scope is None or project.id in scope or project.key in scope

        manifest = generation.manifest
        self._generation = generation
        self.ranker = generation.ranker
        self.multilingual = manifest.model.multilingual
        self.projects = [project for project in generation.projects if is_visible(project.config)]
        self.failures = {
            project.key: manifest.failures.get(project.key, "it is not indexed yet; run `ds-mcp index`")
            for project in generation.config.settings.projects
            if project.key not in manifest.projects and is_visible(project)
        }
        """The projects that have no index, and why."""
        listed = sorted(
            filter(is_visible, generation.config.settings.projects), key=lambda project: not project.default
        )
        self._defaults = {project.id.lower(): project.key for project in reversed(listed)}

    @property
    def encoder(self) -> Encoder:
        return self._generation.encoder

    def read_text(self, text: str) -> Text:
        return Text(text, self.encoder.query(text) if is_readable(text, self.multilingual) else None)

    def versions(self, project_id: str) -> list[Project]:
        """The default first: the one marked so, or else the first listed."""
        found = (project for project in self.projects if project.config.id.lower() == project_id.lower())
        return sorted(found, key=lambda project: not project.config.default)

    def select(self, project: str | None = None, platform: str | None = None) -> list[Project]:
        """The named project, or else the default version of every project."""
        chosen = [self._named(project)] if project else [p for p in self.projects if p.key in self._defaults.values()]
        matching = [p for p in chosen if platform in (None, p.platform.name)]
        if not matching:
            known = [f"{p.key} is {p.platform.name}" for p in chosen] + [*map(self._failure, self.failures)]
            raise DsError(f"no {platform or 'indexed'} project: {'; '.join(known) or 'none is open to this caller'}")
        return matching

    def one(self, project: str | None) -> Project:
        """For replies that must speak of one stack."""
        first, *others = self.select(project)
        if others:
            listed = ", ".join(f"{p.key} ({p.platform.title})" for p in (first, *others))
            raise DsError(f"there are several projects, so `project` is needed: {listed}")
        return first

    def _named(self, name: str) -> Project:
        project_id, _, version = name.partition("@")
        versions = self.versions(project_id)
        # No other version stands in for one that has no index.
        if (key := name if version else self._defaults.get(project_id.lower(), name)) in self.failures:
            raise DsError(self._failure(key))
        for project in sorted(versions, key=lambda project: project.key != name):
            known = (project.version, project.info.package.version)
            if not version or any(f"{number}.".startswith(f"{version}.") for number in known):
                return project
        if versions:
            indexed = ", ".join(f"{p.config.id}@{p.version}" if p.version else p.key for p in versions)
            raise DsError(f"version {version} is not indexed; use one of: {indexed}")
        raise DsError(f'there is no project "{name}"; {suggest(name, [p.key for p in self.projects])}')

    def _failure(self, key: str) -> str:
        return f"{key} has no index: {self.failures[key]}"
