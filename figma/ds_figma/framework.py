"""The stack that a design is to be built in: a project, and the way its tokens are written."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from ds_catalog.project import Project
from ds_catalog.snapshot import Snapshot
from ds_indexer.errors import DsError
from ds_parsers.model import Token

Framework = Literal["react", "web", "compose", "swiftui"]
Syntax = Literal["code", "css", "sass", "file"]
"""An expression in the platform's language, a custom property, a Sass variable, or a path in a token file."""

_FRAMEWORKS: dict[str, tuple[Framework, ...]] = {
    "react": ("react", "web"),
    "compose": ("compose",),
    "swiftui": ("swiftui",),
}
"""What a project of each platform can serve, its default first."""
SYNTAXES: dict[Framework, tuple[Syntax, ...]] = {
    "react": ("code", "css", "sass", "file"),
    "web": ("css", "sass", "file"),
    "compose": ("code", "file"),
    "swiftui": ("code", "file"),
}
"""What each framework can use, best first."""


@dataclass(frozen=True, slots=True)
class Stack:
    project: Project
    framework: Framework


def syntax_of(token: Token) -> Syntax:
    if token.expression.startswith("var("):
        return "css"
    if token.expression.startswith("{"):
        return "file"
    return "sass" if token.name.startswith("$") else "code"


def choose_stack(
    snapshot: Snapshot, project: str | None, framework: Framework | None, legacy: Collection[str] = ()
) -> Stack:
    """The named project, or else the only one that serves the framework. A `legacy` one must be asked for by name."""
    listed = snapshot.select(project)
    listed = [each for each in listed if each.config.id not in legacy] or listed
    serving = [each for each in listed if framework is None or _serves(each, framework)]
    if not serving:
        raise DsError(f'no project here serves framework="{framework}": {"; ".join(map(_offer, listed))}')
    if len(serving) > 1:
        raise DsError(f"there are several projects, so `project` is needed: {'; '.join(map(_offer, serving))}")
    return Stack(serving[0], framework or _FRAMEWORKS[serving[0].platform.name][0])


def _serves(project: Project, framework: Framework) -> bool:
    default, *others = _FRAMEWORKS[project.platform.name]
    if framework in others:
        return any(syntax_of(token) in SYNTAXES[framework] for token in project.tokens.rows)
    return framework == default


def _offer(project: Project) -> str:
    possible = _FRAMEWORKS[project.platform.name]
    served = [framework for framework in possible if _serves(project, framework)]
    lack = "" if len(served) == len(possible) else " (it has no CSS variables)"
    return f"{project.key} serves {' and '.join(served)}{lack}"
