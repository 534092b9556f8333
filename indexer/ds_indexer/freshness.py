"""Which local projects have changed since they were last parsed on this machine."""

from collections.abc import Mapping

import msgspec

from ds_indexer.config import Config
from ds_indexer.state import replace_file
from ds_parsers.stamps import has_changed

_Stamps = dict[str, dict[str, str]]


def changed_projects(config: Config) -> list[str]:
    """A git source changes only by being fetched, and a shared index only by `ds-mcp index`, so neither counts."""
    if config.settings.store.url:
        return []
    stamps = _read(config)
    return [
        project.key
        for project in config.settings.projects
        if not project.git
        and (project.key not in stamps or any(has_changed(*stamp) for stamp in stamps[project.key].items()))
    ]


def record_stamps(config: Config, stamps: Mapping[str, dict[str, str]]) -> None:
    listed = {project.key for project in config.settings.projects}
    kept = {key: value for key, value in {**_read(config), **stamps}.items() if key in listed}
    replace_file(config.state / "stamps.json", msgspec.json.encode(kept))


def _read(config: Config) -> _Stamps:
    try:
        return msgspec.json.decode((config.state / "stamps.json").read_bytes(), type=_Stamps)
    except OSError, msgspec.DecodeError:
        return {}  # Only a cache: without it every project counts as changed.
