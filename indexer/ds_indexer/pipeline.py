"""One indexing run: take the lock, start the parsers, and publish what they find."""

from collections.abc import Callable, Collection

from ds_indexer.config import Config
from ds_indexer.currency import Gate
from ds_indexer.parsing import parsing
from ds_indexer.report import ProjectReport
from ds_indexer.sources import checkout_folder
from ds_indexer.state import Progress, remove_others, writing
from ds_indexer.store import open_store


def build_index(
    config: Config,
    progress: Progress = lambda *_: None,
    *,
    rebuild: bool = False,
    ask_llm: bool = False,
    only: Callable[[], Collection[str]] | None = None,
    gate: Gate | None = None,
) -> list[ProjectReport]:
    """A project that fails keeps its last good index; the others are published all the same.

    `only` gives the keys of the projects to read. It is asked once the lock is held, as a run that was waited for may
    have done the work. `gate` sees the new generation before anyone else does, and stops it by raising a DsError.
    """
    store = open_store(config)
    with writing(config.state, progress), store.lock("index", progress):
        keys = only() if only else [project.key for project in config.settings.projects]
        if not keys:
            return []
        with parsing(config, keys) as projects:
            from ds_indexer.generation import publish_generation  # slow to import, so the parsers start first

            reports = publish_generation(config, store, projects, progress, rebuild, ask_llm, gate)
        checkouts = {checkout_folder(config, project).name for project in config.settings.projects if project.git}
        remove_others(config.state / "sources", checkouts)
        return reports
