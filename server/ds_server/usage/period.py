"""The recorded calls of some days, as far as one reader may know of them."""

import time

from ds_catalog.catalog import Snapshot
from ds_indexer.config import Config
from ds_server.usage.calls import Call
from ds_server.usage.database import DAY_SECONDS, read_calls


def kept_days(config: Config, days: int) -> int:
    return min(days, config.settings.usage.keep_days)


def calls_of(config: Config, index: Snapshot, project: str | None, days: int, is_unscoped: bool) -> list[Call]:
    """Oldest first. A call is left out whole if any project that it was put to is hidden from the reader."""
    wanted = index.one(project).key if project else None
    visible = {*(each.key for each in index.projects), *index.failures}
    return [
        call
        for call in read_calls(config, time.time() - kept_days(config, days) * DAY_SECONDS)
        if (is_unscoped or (call.seen.projects and visible.issuperset(call.seen.projects)))
        and (wanted is None or wanted in call.seen.projects)
    ]
