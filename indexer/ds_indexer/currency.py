"""The published manifest, and whether it was made from the config at hand."""

import hashlib
from collections.abc import Callable

from ds_indexer.config import Config, ProjectConfig
from ds_indexer.manifest import DamagedIndex, Manifest, decode_manifest
from ds_indexer.secrets import without_credentials
from ds_indexer.store import Store

MANIFEST = "index.json"

Gate = Callable[[Store, Manifest], None]


def published(store: Store) -> Manifest | None:
    data = store.read(MANIFEST)
    try:
        return None if data is None else decode_manifest(data)
    except DamagedIndex:
        return None


def unindexed(config: Config, store: Store) -> list[str]:
    """The projects that no run has tried with their present settings. The sources of the others may have changed."""
    manifest = published(store)
    tried = manifest.settings if manifest and manifest.model.name == config.model else {}
    return [p.key for p in config.settings.projects if tried.get(p.key) != settings_digest(config, p)]


def settings_digest(config: Config, project: ProjectConfig) -> str:
    settings = without_credentials(project.model_dump_json(exclude_defaults=True, exclude={"default", "description"}))
    return hashlib.sha256(f"{settings}{config.settings.describe.method}".encode()).hexdigest()
