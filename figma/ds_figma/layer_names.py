"""What designers' names for layers mean, whatever the layer shows."""

import re
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from ds_catalog.project import Project
from ds_figma.design import Node
from ds_parsers.names import words

T = TypeVar("T")
Words = tuple[str, ...]

MAX_NAME = 300
"""A longer name is a text layer's content or a note, and names nothing."""

_DEFAULT = re.compile(
    r"(?:frame|group|rectangle|ellipse|vector|polygon|union|subtract|intersect|exclude|slice|mask group|auto layout"
    r"|component|instance|layer|shape|path|oval)(?: \d+)?|(?:line|arrow|star|section|image|text|table|slot) \d+"
)
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PROPERTY = re.compile(r"(?:^|[,/])([^,/=]+)=([^,/=]+)")
_STACK_WORDS = frozenset("react compose swift swiftui web android ios import com org io ui icon icons".split())


def is_default_name(name: str) -> bool:
    """Whether Figma, not a designer, chose it."""
    return _DEFAULT.fullmatch(name.strip().lower()) is not None


def segments(name: str) -> list[Words]:
    """`❖ Forms / Text field (new)` gives ("forms",) and ("text", "field"). A `Size=24` is a property, not a name."""
    if len(name) > MAX_NAME:
        return []
    bare = _REMARK.sub(" ", _PROPERTY.sub("", unicodedata.normalize("NFC", name)))
    return [found for part in bare.split("/") if (found := words(part))]


def properties_of(node: Node) -> dict[str, str]:
    """With those that a variant's own name lists. The plugin API ends some names in an id, as in `Label#12:3`."""
    named = _PROPERTY.findall(node.name[:MAX_NAME])
    return {name.partition("#")[0].strip(): value.strip() for name, value in (*named, *node.properties)}


def house_words(project: Project) -> frozenset[str]:
    """The words of the library's own name, which designers put before the names of its parts."""
    named = {*words(project.info.package.name), *words(project.config.id)}
    return frozenset(named | {word.removesuffix("ui") for word in named}) - _STACK_WORDS


def per_project(build: Callable[[Project], T]) -> Callable[[Project], T]:
    """Keeps a result for as long as its generation of the index lives. The result must not hold the project."""
    built: WeakKeyDictionary[Project, T] = WeakKeyDictionary()

    @wraps(build)
    def cached(project: Project) -> T:
        if project not in built:
            built[project] = build(project)
        return built[project]

    return cached
