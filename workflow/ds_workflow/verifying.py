"""Runs the code check over a session's changed files, and says which of them it could not be run on."""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ds_catalog.catalog import Snapshot
from ds_catalog.check.checking import MAX_CODE_CHARACTERS, check_files
from ds_catalog.check.findings import Finding, Report, Severity
from ds_catalog.hints import project_for
from ds_indexer.config import Config
from ds_indexer.errors import DsError
from ds_indexer.state import read_text
from ds_parsers.platforms import PLATFORMS, Platform
from ds_workflow.changes import Change, Changes
from ds_workflow.checkout import Checkout
from ds_workflow.library import changed_library, with_allowances

_MAX_CODE_BYTES = 4 * MAX_CODE_CHARACTERS


@dataclass(frozen=True, slots=True)
class Verdict:
    reports: dict[str, Report] = field(default_factory=dict)
    missed: dict[str, str] = field(default_factory=dict)
    """Files that should have been checked and were not, each with the reason."""
    notes: list[str] = field(default_factory=list)

    def findings(self, severity: Severity) -> list[tuple[str, Finding]]:
        return [(name, f) for name, report in self.reports.items() for f in report.findings if f.severity == severity]


def code_among(changes: Changes) -> dict[Change, Platform]:
    """A symlink is no code: what it leads to is either among the changes or not the session's."""
    return {
        change: platform
        for change in changes.files
        for platform in PLATFORMS.values()
        if change.path.lower().endswith(platform.suffixes)
        and change.kind != "deleted"
        and not (changes.folder / change.path).is_symlink()
    }


def nested_repositories(changes: Changes) -> list[str]:
    """git lists a submodule as one entry."""
    return [
        f"{change.path}: it is a repository of its own, whose files are not followed"
        for change in changes.files
        if os.path.lexists(changes.folder / change.path / ".git")
    ]


def unverified(changes: Changes, reason: str) -> Verdict:
    return Verdict(missed={change.path: reason for change in code_among(changes)})


def verify(index: Snapshot, config: Config, project: str | None, changes: Changes) -> Verdict:
    """`project` settles the files of its own platform; the others are checked all the same."""
    named = index.one(project) if project else None
    indexed = {each.platform.name for each in index.projects}
    groups: dict[str | None, dict[str, str]] = defaultdict(dict)
    missed, doubts = {}, {}
    for change, platform in code_among(changes).items():
        name = change.path
        chosen = named.key if named and named.platform is platform else None
        if not chosen and (failure := _failure_for(index, config, platform)):
            doubts[name] = failure
        if platform.name in indexed:
            try:
                groups[chosen or _version_for(index, changes.folder, name)][name] = _code(changes.folder, change)
            except DsError as error:
                missed[name] = str(error)
    reports = {name: each for key, files in groups.items() for name, each in check_files(index, key, files).items()}
    missed |= {name: report.unchecked[0].reason for name, report in reports.items() if report.project is None}
    # A file that uses none of the indexed projects may be written for the one that failed.
    missed |= {name: why for name, why in doubts.items() if not (name in reports and reports[name].checked)}
    used = {report.project for report in reports.values()}
    notes = nested_repositories(changes)
    for each in (each for each in index.projects if each.key in used):
        if each.failure:
            notes.append(f"{each.key} was checked as it was last indexed, since indexing it now fails: {each.failure}")
        if library := changed_library(config, each.config, changes):
            reports |= with_allowances(reports, each, library, changes.folder)
            if not library.is_indexed_here:
                notes.append(f"the index of {each.key} does not have this session's changes to the library")
    kept = {name: reports[name] for name in sorted(reports) if name not in missed or reports[name].findings}
    return Verdict(kept, missed, notes)


def _failure_for(index: Snapshot, config: Config, platform: Platform) -> str:
    """Of a project with no index, the platform is known only if the config gives it."""
    possible = (p.key for p in config.settings.projects if p.platform in (None, platform.name))
    return next((f"{key} has no index: {index.failures[key]}" for key in possible if key in index.failures), "")


def _version_for(index: Snapshot, folder: Path, name: str) -> str | None:
    """Where several versions are indexed, the one that the file's app depends on."""
    if any(len(index.versions(project.config.id)) > 1 for project in index.projects):
        with suppress(DsError):  # The file's own imports then choose among the default versions.
            return project_for(index, name, None, folder).key
    return None


def _code(folder: Path, change: Change) -> str:
    if not change.branch:
        return read_text(folder / change.path, _MAX_CODE_BYTES)
    try:
        return Checkout(folder).content(change.branch, change.path).decode()
    except UnicodeDecodeError:
        raise DsError("it is not UTF-8") from None
