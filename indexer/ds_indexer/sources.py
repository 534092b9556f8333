"""Turns a project's config into paths on this machine: a folder, an installed package or a git checkout."""

import glob
import hashlib
import os
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ds_indexer import git
from ds_indexer.config import Config, ProjectConfig
from ds_indexer.errors import DsError, nearest
from ds_indexer.parse_job import ParseJob
from ds_indexer.secrets import scrubbed, with_variables


@dataclass(frozen=True, slots=True)
class Source:
    job: ParseJob
    commit: str


def checkout_folder(config: Config, project: ProjectConfig) -> Path:
    return config.state / "sources" / hashlib.sha256(project.key.encode()).hexdigest()[:16]


def open_source(config: Config, project: ProjectConfig) -> Source:
    base = config.folder
    if project.git:
        base = _checked_out(config, project, project.git)
    elif project.package:
        installed = _installed(project.package, config.folder)
        if installed is None:
            raise DsError(f'package: "{project.package}" is not in a node_modules folder at or above {config.folder}')
        base = installed
    root = (base / os.path.expanduser(project.path or ".")).resolve()
    if project.git and not root.is_relative_to(base):
        raise DsError(f'path: "{project.path}" leads outside the repository')
    if not root.is_dir():
        raise DsError(f"path: {root} is not a folder{_near_path(root)}")

    def paths(key: str, patterns: tuple[str, ...]) -> tuple[str, ...]:
        bases = list(dict.fromkeys((base, config.folder, root)))
        return tuple(str(path) for pattern in patterns for path in _find(key, pattern, bases))

    job = ParseJob(
        root=str(root),
        platform=project.platform,
        import_from=project.import_from,
        include=_from_root(project.include, project.path),
        exclude=_from_root(project.exclude, project.path),
        tokens=paths("tokens", project.tokens),
        icons=paths("icons", project.icons),
        guidelines=paths("guidelines", tuple(entry for entry in project.guidelines if entry not in project.docs_sites)),
    )
    # The commit around an installed package is the app's, not the library's.
    commit = "" if "node_modules" in root.parts else git.commit_of(root)
    return Source(job, commit)


def _checked_out(config: Config, project: ProjectConfig, address: str) -> Path:
    folder = checkout_folder(config, project).resolve()
    with _reaching(config, address, project.ref) as (url, ref):
        git.check_out(url, ref, folder)
    return folder


def newest_commit(config: Config, project: ProjectConfig) -> str | None:
    """Where a git project's ref points now. None for other sources, and for a ref that is itself a commit."""
    if not project.git:
        return None
    with _reaching(config, project.git, project.ref) as (url, ref):
        listed = git.run_git(config.folder, "ls-remote", "--end-of-options", url, ref, f"{ref}^{{}}")
    commits = {name: commit for commit, name in map(str.split, listed.decode(errors="replace").splitlines())}
    # Git's own order; an annotated tag's commit is listed with ^{}.
    names = (
        f"{prefix}{ref}{peeled}" for prefix in ("", "refs/", "refs/tags/", "refs/heads/") for peeled in ("^{}", "")
    )
    return next((commits[name] for name in names if name in commits), None)


@contextmanager
def _reaching(config: Config, address: str, ref: str | None) -> Iterator[tuple[str, str]]:
    local, ref = config.folder / address, ref or "HEAD"
    url = str(local) if "://" not in address and local.exists() else with_variables(address, "git")
    try:
        yield url, ref
    except DsError as error:
        raise DsError(scrubbed(f'cannot fetch "{ref}" from {url}: {error}', address)) from None


def _installed(package: str, start: Path) -> Path | None:
    folders = (folder / "node_modules" / package for folder in (start, *start.parents))
    return next((folder for folder in folders if folder.exists()), None)


def _find(key: str, pattern: str, bases: list[Path]) -> list[Path]:
    """A path or a glob from the first base where it exists, or else a path in an installed package."""
    fixed = next(part for part in (Path(pattern), *Path(pattern).parents) if not glob.has_magic(str(part)))
    for base in bases:
        if (base / pattern).exists():
            return [base / pattern]
        # A wildcard must not pick up a symlink to somewhere that the config never named.
        inside = (base / fixed).resolve()
        matches = [base / name for name in sorted(glob.glob(pattern, root_dir=base, recursive=True))]
        if matches := [path for path in matches if path.resolve().is_relative_to(inside)]:
            return matches
    for base in bases:
        if installed := _installed(pattern, base):
            return [installed]
    raise DsError(f'{key}: "{pattern}" matches nothing in {bases[0]}{_near_path(bases[0] / pattern)}')


def _from_root(patterns: tuple[str, ...], path: str | None) -> tuple[str, ...]:
    """Patterns start at the project's folder; one written from the config's folder means the same."""
    prefix = posixpath.normpath(path or ".")
    stripped = (pattern.removeprefix("./") for pattern in patterns)
    return tuple(
        spelling
        for pattern in stripped
        for spelling in ((pattern, pattern.removeprefix(prefix)) if pattern.startswith(f"{prefix}/") else (pattern,))
    )


def _near_path(missing: Path) -> str:
    existing = next(folder for folder in missing.parents if folder.is_dir())
    close = nearest(missing.relative_to(existing).parts[0], (path.name for path in existing.iterdir()))
    return f'; did you mean "{close[0]}"?' if close else ""
