"""Whether the index on disk was made from the config at hand."""

import hashlib

from ds_indexer.config import Config
from ds_indexer.manifest import DamagedIndex, Manifest, decode_manifest, manifest_bytes


def is_indexed(config: Config) -> bool:
    """The sources may have changed since."""
    manifest = published(config)
    if manifest is None or manifest.model.name != config.model:
        return False
    return settings_digests(config).items() <= manifest.settings.items()


def published(config: Config) -> Manifest | None:
    data = manifest_bytes(config.state)
    try:
        return None if data is None else decode_manifest(data)
    except DamagedIndex:
        return None


def settings_digests(config: Config) -> dict[str, str]:
    method = config.settings.describe.method
    return {
        project.key: hashlib.sha256(f"{project.model_dump_json(exclude_defaults=True)}{method}".encode()).hexdigest()
        for project in config.settings.projects
    }
