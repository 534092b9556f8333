"""What designers' names for layers mean, whatever the layer shows."""

import re
import unicodedata
from functools import lru_cache

from ds_catalog.project import Project
from ds_figma.design import Node
from ds_parsers.names import folded, words

Words = tuple[str, ...]

MAX_NAME = 300
"""A longer name is a text layer's content or a note, and names nothing."""

_DEFAULT = re.compile(
    r"(?:frame|group|rectangle|ellipse|vector|polygon|union|subtract|intersect|exclude|slice|mask group|auto layout"
    r"|component|instance|layer|shape|path|oval)(?: \d+)?|(?:line|arrow|star|section|image|text|table|slot) \d+"
)
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SEPARATOR = re.compile(r"/| [-|>\N{EN DASH}\N{EM DASH}] ")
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
    return tuple(filter(None, map(words, _SEPARATOR.split(bare))))


def own_name(node: Node) -> str:
    """A renamed layer says what it is for, and its component's name what it is. Exported code drops the separators."""
    name = node.name if folded(node.component) in ("", folded(node.name)) else node.component
    return "" if is_default_name(name) else name


def properties_of(node: Node) -> dict[str, str]:
    """With those that a variant's own name lists. The plugin API ends some names in an id, as in `Label#12:3`."""
    named = _PROPERTY.findall(node.name[:MAX_NAME]) if "=" in node.name else []
    return {name.partition("#")[0].strip(): value.strip() for name, value in (*named, *node.properties)}


def house_words(project: Project) -> frozenset[str]:
    """The words of the library's own name, which designers put before the names of its parts."""
    return brand_words(f"{project.info.package.name} {project.config.id}")


def brand_words(names: str) -> frozenset[str]:
    return frozenset(form for word in words(names) for form in (word, word.removesuffix("ui"))) - _COMMON_WORDS
