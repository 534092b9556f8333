"""The design system's indexed guidelines, as further guides to choose from."""

from dataclasses import dataclass

from ds_catalog.catalog import Snapshot
from ds_catalog.guidelines import guidelines
from ds_workflow.names import caseless


@dataclass(frozen=True, slots=True)
class Page:
    topic: str
    title: str
    project: str
    file: str

    def is_named(self, topic: str) -> bool:
        return caseless(topic) in map(caseless, (self.topic, self.title, self.file, self.file.rpartition(".")[0]))


@dataclass(frozen=True, slots=True)
class Pages:
    pages: list[Page]
    problems: list[str]


def indexed_pages(index: Snapshot, project: str | None) -> Pages:
    """A page that several projects share is listed once."""
    pages: dict[object, Page] = {}
    problems = [] if project else [f"{key} has no index: {why}" for key, why in index.failures.items()]
    for each in index.select(project):
        found = guidelines(index, each, None)
        problems += found.problems
        texts: dict[str, list[str]] = {}
        for section in each.sections.rows:
            texts.setdefault(section.file, []).append(section.text)
        for file, title in found.pages.items():
            pages.setdefault((file, *texts.get(file, ())), Page(f"{each.key}:{file}", title, each.key, file))
    return Pages([*pages.values()], problems)
