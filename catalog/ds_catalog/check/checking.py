"""Chooses the project that code is written for, and checks the code against it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from ds_catalog.catalog import Snapshot
from ds_catalog.check.findings import Report, Unchecked
from ds_catalog.check.references import References
from ds_catalog.check.styling import check_styling
from ds_catalog.project import Project
from ds_indexer.errors import DsError
from ds_parsers.platforms import PLATFORMS, Platform
from ds_parsers.usage import Usage

MAX_CODE_CHARACTERS = 400_000
"""About 10,000 lines. A longer file is generated or bundled."""


@dataclass(frozen=True, slots=True)
class _Read:
    projects: Sequence[Project]
    usage: Usage
    filename: str


def check_code(snapshot: Snapshot, project: str | None, code: str, filename: str | None = None) -> Report:
    """Check one file or fragment. Without `project`, its name and what it uses choose one."""
    if not code.strip():
        raise DsError("code is empty; pass the text of a file, or a part of one")
    return _check(_read(snapshot.select(project), code, filename or ""), ())


def check_files(snapshot: Snapshot, project: str | None, files: Mapping[str, str]) -> dict[str, Report]:
    """Check files of one app, by name. What one of them declares is not taken for a mistake in another."""
    projects = snapshot.select(project)
    reports, read = {}, {}
    for name, code in files.items():
        try:
            read[name] = _read(projects, code, name)
        except DsError as error:
            reports[name] = Report(None, unchecked=(Unchecked(str(error)),))
    declared: dict[str, set[str]] = {}
    for each in read.values():
        declared.setdefault(each.projects[0].platform.name, set()).update(each.usage.exposed)
    reports |= {name: _check(each, declared[each.projects[0].platform.name]) for name, each in read.items()}
    return {name: reports[name] for name in files}


def check_example(project: Project, code: str) -> Report:
    platform = project.platform
    filename = f"example{platform.suffixes[0]}"
    # Raw values and primitives only give warnings, and would load the colour library and the lexicon.
    usage = replace(platform.parser.read_usage(code, filename), raw_values=(), primitives=())
    return _check(_Read([project], usage, filename), ())


def _read(projects: Sequence[Project], code: str, filename: str) -> _Read:
    if len(code) > MAX_CODE_CHARACTERS:
        raise DsError(f"the code has {len(code)} characters and the limit is {MAX_CODE_CHARACTERS}")
    filename = filename.replace("\\", "/")
    platform = _platform(code, filename, [project.platform for project in projects])
    fitting = [project for project in projects if project.platform is platform]
    if not fitting:
        others = ", ".join(f"{project.key} is {project.platform.title}" for project in projects)
        raise DsError(f"this is {platform.title} code, and {others}")
    filename = filename if filename.lower().endswith(platform.suffixes) else f"code{platform.suffixes[0]}"
    # A lone surrogate, which JSON can carry, cannot be encoded for a grammar.
    text = code.removeprefix("\ufeff").replace("\r\n", "\n").encode(errors="replace").decode()
    return _Read(fitting, platform.parser.read_usage(text, filename), filename)


def _platform(code: str, filename: str, indexed: Sequence[Platform]) -> Platform:
    if suffix := PurePath(filename).suffix.lower():
        for platform in PLATFORMS.values():
            if suffix in platform.suffixes:
                return platform
        known = " ".join(suffix for platform in dict.fromkeys(indexed) for suffix in platform.suffixes)
        raise DsError(f"{suffix} files cannot be checked, only {known}")
    signs = {platform: len(re.findall(platform.signs, code)) for platform in PLATFORMS.values()}
    likeliest = max(indexed, key=signs.__getitem__)
    if signs[likeliest]:
        return likeliest
    if any(signs.values()):
        return max(signs, key=signs.__getitem__)
    if len(set(indexed)) > 1:
        raise DsError("the language of this code is unclear; pass `filename` or `project`")
    return likeliest


def _project(read: _Read) -> Project:
    def affinity(project: Project) -> tuple[int, int]:
        api, usage = project.api, read.usage
        roots = (*api.modules, *(paths.key for paths in api.paths))
        imports = sum((reference.module or "").startswith(roots) for reference in usage.imports)
        return imports, sum(each.module is None and each.path[0] in api.homes for each in usage.references)

    return max(read.projects, key=affinity) if len(read.projects) > 1 else read.projects[0]


def _check(read: _Read, elsewhere: Collection[str]) -> Report:
    project = _project(read)
    api, usage = project.api, read.usage
    references = References(api, usage, read.filename, elsewhere)
    references.check()
    findings = [*references.findings, *check_styling(api, usage, elsewhere)]
    unchecked = [*(Unchecked(gap.text, gap.line) for gap in usage.gaps), *references.unchecked]
    if not project.namespaces:
        unchecked.append(Unchecked("imports, tokens and icons, as the index has no list of their names"))
    variables = sum(each.text.startswith(tuple(names.key for names in api.variables)) for each in usage.variables)
    return Report(
        project=project.key,
        findings=tuple(sorted(dict.fromkeys(findings), key=lambda finding: (finding.severity, finding.line))),
        unchecked=tuple(unchecked),
        checked=references.checked + variables,
        used=tuple(dict.fromkeys(component.alias_of or component.name for component in references.used)),
    )
