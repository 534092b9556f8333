"""What designers' names for layers mean, whatever the layer shows."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, wraps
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
_COMMON_WORDS = frozenset(
    "react compose swift web android ios com org io ui icon icons app apps design system mobile library".split()
)
"""In the names of packages these name no brand."""


def is_default_name(name: str) -> bool:
    """Whether Figma, not a designer, chose it."""
    return _DEFAULT.fullmatch(name.strip().lower()) is not None


@lru_cache(maxsize=4096)
def segments(name: str) -> tuple[Words, ...]:
    """`❖ Forms / Text field (new)` gives ("forms",) and ("text", "field"). A `Size=24` is a property, not a name."""
    if len(name) > MAX_NAME:
        return ()
    bare = _REMARK.sub(" ", _PROPERTY.sub("", unicodedata.normalize("NFC", name)))
    return tuple(filter(None, map(words, bare.split("/"))))


def properties_of(node: Node) -> dict[str, str]:
    """With those that a variant's own name lists. The plugin API ends some names in an id, as in `Label#12:3`."""
    named = _PROPERTY.findall(node.name[:MAX_NAME]) if "=" in node.name else []
    return {name.partition("#")[0].strip(): value.strip() for name, value in (*named, *node.properties)}


def house_words(project: Project) -> frozenset[str]:
    """The words of the library's own name, which designers put before the names of its parts."""
    named = {*words(project.info.package.name), *words(project.config.id)}
    return frozenset(named | {word.removesuffix("ui") for word in named}) - _COMMON_WORDS


def per_project(build: Callable[[Project], T]) -> Callable[[Project], T]:
    """Keeps a result for as long as its generation of the index lives. The result must not hold the project."""
    built: WeakKeyDictionary[Project, T] = WeakKeyDictionary()

    @wraps(build)
    def cached(project: Project) -> T:
        if project not in built:
            built[project] = build(project)
        return built[project]

    return cached
