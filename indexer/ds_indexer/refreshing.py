"""Brings an embedded index up to its local sources, for a caller that is about to rely on it."""

from ds_indexer.config import Config
from ds_indexer.freshness import changed_projects
from ds_indexer.report import ProjectReport
from ds_indexer.state import Progress, is_being_written


def refresh(config: Config, progress: Progress = lambda *_: None, *, wait: bool = True) -> list[ProjectReport]:
    """Without `wait`, the work is left to a run that is under way."""
    if not changed_projects(config) or (not wait and is_being_written(config.state)):
        return []
    from ds_indexer.pipeline import build_index  # most callers find nothing changed

    return build_index(config, progress, only=lambda: changed_projects(config))
