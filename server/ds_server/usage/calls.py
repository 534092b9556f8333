"""All that is kept of a tool call. These shapes are the stored format."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

SEARCH = "searchComponents"

NameKind = Literal["component", "prop", "token", "icon", "name"]


class Named(NamedTuple):
    project: str
    name: str


@dataclass(frozen=True, slots=True)
class Need:
    query: str
    confident: bool
    results: tuple[Named, ...]


@dataclass(frozen=True, slots=True)
class Invention:
    name: str
    kind: NameKind
    owner: str = ""
    """The component of a prop, or what a member was looked for in."""
    nearest: str = ""


@dataclass(frozen=True, slots=True)
class Observation:
    """What a tool was asked, and what it found."""

    projects: tuple[str, ...]
    """The keys of those that it was put to."""
    needs: tuple[Need, ...] = ()
    context: str = ""
    opened: tuple[Named, ...] = ()
    used: tuple[Named, ...] = ()
    invented: tuple[Invention, ...] = ()


@dataclass(frozen=True, slots=True)
class Call:
    at: float
    """When it ended, in seconds since 1970."""
    caller: str
    tool: str
    seconds: float
    failed: bool
    seen: Observation


def is_in_scope(key: str, scope: Collection[object] | None) -> bool:
    """A scope lists projects by key, or by id for all of their versions."""
    return scope is None or key in scope or key.partition("@")[0] in scope
