"""Picks the project and version that a file path, an import or a dependency line belongs to."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from ds_catalog.limits import checked_query
from ds_catalog.project import Project
from ds_catalog.snapshot import Snapshot
from ds_indexer.errors import DsError

_NUMBER = r"\d+(?:\.\d+)*"
_MAX_MANIFEST_BYTES = 1024 * 1024


def project_for(index: Snapshot, hint: str, project: str | None, workspace: Path | None) -> Project:
    """`workspace` is where the caller's files are, if that is on this machine; their manifests are then read too."""
    hint = checked_query(hint, "hint").replace("\\", "/")
    if project and "@" in project:
        return index.one(project)
    candidates = [version for chosen in index.select(project) for version in index.versions(chosen.config.id)]
    if inside := [p for p in candidates if _holds(p, hint)]:
        return max(inside, key=lambda p: len(p.config.path or ""))
    fitting = [p for p in candidates if hint.lower().endswith(p.platform.suffixes)] or candidates
    text = _manifest_above(hint, fitting, workspace) or hint
    lengths = {p: max((len(name) for name in _names(p) if _mention(name, text)), default=0) for p in fitting}
    named = [p for p in fitting if lengths[p] == max(lengths.values())]
    ids = list(dict.fromkeys(p.config.id for p in named))
    if len(ids) != 1:
        listed = ", ".join(f"{p.key} ({p.info.package.name or p.platform.title})" for p in named)
        raise DsError(f"the hint does not tell these apart; pass `project`, an import or a dependency: {listed}")
    return _version([p for p in index.versions(ids[0]) if p in named], text)


def _holds(project: Project, hint: str) -> bool:
    """Whether the hint is a path inside the library's own folder."""
    folder = posixpath.normpath(project.config.path or ".").strip("./")
    is_local = not project.config.git and not project.config.package
    return is_local and bool(folder) and not re.search(r"[\s'\"]", hint) and f"/{folder}/" in f"/{hint}/"


def _names(project: Project) -> set[str]:
    modules = {entry.component.module for entry in project.components.rows}
    return {name for name in (project.config.id, project.info.package.name, *modules) if name[:1] not in ("", ".")}


def _mention(name: str, text: str) -> re.Match[str] | None:
    """The name, and the version that follows it on its line."""
    return re.search(rf"(?<![\w@-]){re.escape(name)}(?![\w-])(?:[^\w\n]+(?:v|from\W+|exact\W+)?({_NUMBER}))?", text)


def _manifest_above(hint: str, projects: Sequence[Project], workspace: Path | None) -> str:
    """The nearest build manifest above a path that depends on one of the projects."""
    if workspace is None or re.search(r"['\"\n\0]", hint) or max(map(len, hint.encode().split(b"/"))) > 255:
        return ""
    path = (workspace / hint).resolve()
    packages = [p.info.package.name for p in projects if p.info.package.name]
    manifests = dict.fromkeys(name for p in projects for name in p.platform.manifests)
    is_path = path.exists() or hint.lower().endswith(tuple(s for p in projects for s in p.platform.suffixes))
    for folder in (path, *path.parents) if is_path else ():
        for file in (folder / name for name in manifests if folder.is_relative_to(workspace)):
            if file.is_file() and file.stat().st_size <= _MAX_MANIFEST_BYTES:
                text = file.read_text(encoding="utf-8-sig", errors="replace")
                if lines := [line for line in text.split("\n") if any(_mention(name, line) for name in packages)]:
                    return "\n".join(lines)
    return ""


def _version(versions: Sequence[Project], text: str) -> Project:
    """Of one project's versions, the default first."""
    mentions = (_mention(name, text) for name in sorted(_names(versions[0]), key=len, reverse=True))
    alone = re.fullmatch(rf"[~^<>=v ]*({_NUMBER})\S*", text)
    wanted = next((found[1] for found in (*mentions, alone) if found and found[1]), None)
    if wanted is None:
        # An import of something that only one version has names that version.
        said = set(re.findall(r"\w+", text))
        return max(versions, key=lambda project: len(said & project.by_name.keys()))

    def agreement(project: Project) -> int:
        numbers = (project.version, project.info.package.version)
        return max(
            len(posixpath.commonprefix([wanted.split("."), number.lstrip("v").split(".")])) for number in numbers
        )

    best = max(versions, key=agreement)
    if not agreement(best) and all(project.version for project in versions):
        indexed = ", ".join(f"{project.config.id}@{project.version}" for project in versions)
        raise DsError(f"version {wanted} is not indexed; there is {indexed}")
    return best
