"""Reads what Figma's Code Connect says of instances: the reply of `get_code_connect_map`."""

from dataclasses import dataclass, field
from json import JSONDecodeError

from ds_indexer.errors import DsError
from ds_parsers.json_text import decode_json

_QUOTED_REPLY = 120


@dataclass(frozen=True, slots=True)
class Link:
    """Any of these may be empty."""

    name: str = ""
    source: str = ""
    """The component's file, as a path or a URL."""
    snippet: str = ""
    label: str = ""
    """The stack that the connection was published for, in the team's words."""
    imports: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CodeConnectMap:
    links: dict[str, Link] = field(default_factory=dict)
    """By node id. The node that was asked about may be absent while its descendants are there."""
    timed_out: bool = False
    """Figma gave up, so a node without a link may still be connected."""


def read_map(text: str) -> CodeConnectMap:
    """Prose may stand before and after the JSON."""
    start = max(text.find("{"), 0)
    try:
        entries, after = _leading_json(text[start:])
    except ValueError:
        entries, after = None, text[start:]
    timed_out = "timed out" in f"{text[:start]} {after}".lower()
    if isinstance(entries, dict):
        links = {key.replace("-", ":"): _link(entry) for key, entry in entries.items() if isinstance(entry, dict)}
        return CodeConnectMap(links, timed_out)
    if timed_out:
        return CodeConnectMap(timed_out=True)
    raise DsError(f"Figma's Code Connect map is not a JSON object: {text.strip()[:_QUOTED_REPLY]!r}")


def _leading_json(text: str) -> tuple[object, str]:
    """The value that the text starts with, and the rest."""
    try:
        return decode_json(text), ""
    except JSONDecodeError as error:
        return decode_json(text[: error.pos]), text[error.pos :]


def _link(entry: dict[str, object]) -> Link:
    def text(*keys: str) -> str:
        return next((value.strip() for key in keys if isinstance(value := entry.get(key), str) and value), "")

    imports = entry.get("snippetImports")
    return Link(
        name=text("componentName", "codeConnectName"),
        source=text("source", "codeConnectSrc"),
        snippet=text("snippet"),
        label=text("label"),
        imports=tuple(line for line in imports if isinstance(line, str)) if isinstance(imports, list) else (),
    )
