"""The design system's own source among a session's changes. The index knows only its public names, as last indexed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ds_catalog.check.findings import Finding, Report
from ds_catalog.project import Project
from ds_indexer.config import Config, ProjectConfig
from ds_indexer.refreshing import refresh
from ds_parsers.walk import walk
from ds_workflow.changes import Changes


@dataclass(frozen=True, slots=True)
class ChangedLibrary:
    folder: Path
    files: frozenset[Path]
    is_indexed_here: bool
    """False in a session's worktree, and with a shared store: the index then lacks these changes."""


def changed_library(config: Config, project: ProjectConfig, changes: Changes) -> ChangedLibrary | None:
    if project.git or project.package:
        return None
    indexed = folder = (config.folder / (project.path or ".")).resolve()
    if not folder.is_relative_to(changes.folder) and folder.is_relative_to(changes.home):
        folder = changes.folder / folder.relative_to(changes.home)
    files = frozenset(file for each in changes.files if (file := changes.folder / each.path).is_relative_to(folder))
    return ChangedLibrary(folder, files, folder == indexed and not config.settings.store.url) if files else None


def refresh_index(config: Config, changes: Changes) -> None:
    """A screen may use a component that the same session added to the library a moment ago."""
    libraries = {project.key: changed_library(config, project, changes) for project in config.settings.projects}
    if any(library and library.is_indexed_here for library in libraries.values()):
        refresh(config)


def with_allowances(
    reports: dict[str, Report], project: Project, library: ChangedLibrary, folder: Path
) -> dict[str, Report]:
    """An unknown name is only a warning where the library's source suggests that it exists after all."""
    suffixes = project.platform.suffixes

    @cache
    def internal() -> set[str]:
        files = walk(library.folder, lambda *_: None)
        return _words(file for file in files if file.name.endswith(suffixes) and file not in library.files)

    @cache
    def added() -> set[str]:
        return set() if library.is_indexed_here else _words(library.files)

    def weighed(finding: Finding, file: Path) -> Finding:
        if finding.severity != "error" or not finding.unknown:
            return finding
        if file in library.files:
            return finding.doubted("it is internal to the library") if finding.unknown in internal() else finding
        return finding.doubted("this session added it to the library") if finding.unknown in added() else finding

    return {
        name: replace(report, findings=tuple(weighed(finding, folder / name) for finding in report.findings))
        for name, report in reports.items()
        if report.project == project.key
    }


def _words(files: Iterable[Path]) -> set[str]:
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file() and not file.is_symlink())
    return {word for text in texts for word in re.findall(r"\w+|--[\w-]+", text)}
