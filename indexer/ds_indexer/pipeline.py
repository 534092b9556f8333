"""One indexing run: take the lock, start the parsers, and publish what they find."""

from ds_indexer.config import Config
from ds_indexer.parsing import parsing
from ds_indexer.report import ProjectReport
from ds_indexer.sources import checkout_folder
from ds_indexer.state import Progress, remove_others, writing


def build_index(
    config: Config, progress: Progress = lambda *_: None, *, rebuild: bool = False, ask_llm: bool = False
) -> list[ProjectReport]:
    """A project that fails keeps its last good index; the others are published all the same."""
    with writing(config.state, progress), parsing(config) as projects:
        from ds_indexer.generation import publish_generation  # slow to import, so it waits for the parsers to start

        reports = publish_generation(config, projects, progress, rebuild, ask_llm)
        checkouts = {checkout_folder(config, project).name for project in config.settings.projects if project.git}
        remove_others(config.state / "sources", checkouts)
        return reports
