"""Makes projects of npm packages, of which one design system may have a hundred."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ds_indexer.candidates import Candidate, have_controls, parse_all
from ds_indexer.parse_job import ParseJob, parse_apart
from ds_parsers.model import Library
from ds_parsers.platforms import PLATFORMS
from ds_parsers.react.related_packages import Companions, Related, installed_libraries, most_dependent

MANIFEST = "package.json"

_MANY_PACKAGES = 6
"""So many small libraries in one folder are one library, published a component at a time."""
_OWN_SET = 60
"""A library with fewer icons or tokens has only those that its components need."""
_MIN_GAIN = 5
"""A companion that adds fewer is a helper with a similar name."""
_MAX_TRIES = 3
"""Each companion that is tried costs a parse."""


def is_npm(candidate: Candidate) -> bool:
    return bool(candidate.components) and MANIFEST in PLATFORMS[candidate.parsed.platform].manifests


def npm_libraries(jobs: dict[Path, ParseJob]) -> list[Candidate]:
    """One candidate for each library, from the job of each manifest."""
    if not jobs:
        return []
    hub = most_dependent([*jobs])
    [first] = parse_all([jobs[hub]])
    # A package that gathers the others is the one to import from, and they need not be parsed.
    files = [Path(os.path.normpath(first.root / item.file)) for item in first.components if first.is_design_system]
    gathered = {folder for file in files for folder in file.parents} if not _holds_own_files(first) else set()
    others = [job for manifest, job in jobs.items() if manifest != hub and Path(job.root) not in gathered]
    parsed = sorted([first, *parse_all(others)], key=lambda each: each.root)
    kept = _joined(parsed, {Path(job.root): manifest for manifest, job in jobs.items()})
    if any(each.is_design_system and _is_importable(each) for each in kept):
        # Beside a design system, an app is its docs site or one of its users.
        return [each for each in kept if _is_importable(each)]
    return kept


def installed_design_systems(base: Path, manifests: Iterable[Path]) -> list[Candidate]:
    """The libraries of one scope are one design system."""
    places = {
        each.folder: (each.name, _link_to(each.name, manifest.parent))
        for manifest in manifests
        for each in installed_libraries(manifest.parent)
    }
    by_maker: dict[Path, list[Candidate]] = {}
    for each in parse_all([ParseJob(str(folder)) for folder in places]):
        name, link = places[each.root]
        if each.components:
            by_maker.setdefault(link.parent if "/" in name else link, []).append(_installed(each, link, base))
    alone = [members[0] for members in by_maker.values() if len(members) == 1 and members[0].is_design_system]
    scopes = {scope: members for scope, members in by_maker.items() if members[1:] and have_controls(members)}
    wholes = parse_all([ParseJob(str(scope), members[0].parsed.platform) for scope, members in scopes.items()])
    return [*alone, *(_installed(whole, whole.root, base) for whole in wholes if whole.components)]


def unbuilt_companions(candidate: Candidate, base: Path) -> list[str]:
    return Companions(candidate.root, base).unbuilt()


def companions_of(candidate: Candidate, base: Path) -> dict[str, tuple[str, ...]]:
    """The config's `icons` and `tokens`, for a library that keeps them in other packages."""
    companions = Companions(candidate.root, base)
    job = candidate.job
    chosen = {
        "icons": _first_useful(
            candidate, companions.icons(), lambda paths: replace(job, icons=paths), lambda found: len(found.icons)
        ),
        "tokens": _first_useful(
            candidate, companions.tokens(), lambda paths: replace(job, tokens=paths), lambda found: len(found.tokens)
        ),
    }
    return {key: _entries(base, related) for key, related in chosen.items() if related}


def _holds_own_files(candidate: Candidate) -> bool:
    """Whether most of its components are defined in it, and not passed on from other packages."""
    return sum(not item.file.startswith("../") for item in candidate.components) * 2 > len(candidate.components)


def _is_importable(candidate: Candidate) -> bool:
    """An app's components are imported by a path or an alias."""
    return not all(item.module.startswith((".", "@/", "~", "#")) for item in candidate.components)


def _joined(candidates: Sequence[Candidate], manifests: dict[Path, Path]) -> list[Candidate]:
    by_folder: dict[Path, list[Candidate]] = {}
    for candidate in filter(_is_importable, candidates):
        by_folder.setdefault(manifests[candidate.root].parent.parent, []).append(candidate)
    groups = {
        folder: members
        for folder, members in by_folder.items()
        if len(members) >= _MANY_PACKAGES and not any(member.is_design_system for member in members)
    }
    outermost = [folder for folder in groups if groups.keys().isdisjoint(folder.parents)]
    jobs = [ParseJob(str(folder), groups[folder][0].parsed.platform) for folder in outermost]
    wholes = [whole for whole in parse_all(jobs) if whole.components]
    parts = {each.root for each in filter(_is_importable, candidates) for w in wholes if w.root in each.root.parents}
    return [*wholes, *(each for each in candidates if each.root not in parts)]


def _first_useful(
    candidate: Candidate,
    packages: Iterable[Related],
    job_with: Callable[[tuple[str, ...]], ParseJob],
    count: Callable[[Library], int],
) -> Related | None:
    own = count(candidate.parsed.library)
    for package in islice(packages, _MAX_TRIES if own < _OWN_SET else 0):
        paths = tuple(map(str, package.files or [package.folder]))
        if count(parse_apart(job_with(paths)).library) >= own + _MIN_GAIN:
            return package
    return None


def _entries(base: Path, package: Related) -> tuple[str, ...]:
    """An installed package goes by its name, which outlasts an upgrade as its folder may not."""
    is_installed = "node_modules" in package.folder.parts
    start = package.name if is_installed else Path(os.path.relpath(package.folder, base)).as_posix()
    return tuple(f"{start}/{file.relative_to(package.folder).as_posix()}" for file in package.files) or (start,)


def _link_to(package: str, app: Path) -> Path:
    """Its place in node_modules, which outlasts an upgrade as the folder behind it may not."""
    places = [folder / "node_modules" / package for folder in (app, *app.parents)]
    return next(filter(Path.exists, places), places[0])


def _installed(candidate: Candidate, link: Path, base: Path) -> Candidate:
    """It goes by its name, unless only an app further down has it installed."""
    name = link.as_posix().rpartition("/node_modules/")[2]
    return replace(
        candidate, job=replace(candidate.job, root=str(link)), package=name if _link_to(name, base) == link else None
    )
