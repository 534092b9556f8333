"""Writes a design as an indented tree that says each repeated thing once."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from ds_figma.design import Node
from ds_figma.icons.pictures import Picture
from ds_figma.instances import Instance
from ds_figma.layer_names import is_default_name
from ds_figma.node_ids import outermost
from ds_figma.styling import Style

_SHORT_LOOK = 16
"""Characters. A name for a shorter look would save nothing."""
_MAX_NAME = 120
_NAME_FROM_TEXT = 12


@dataclass(frozen=True, slots=True)
class Layer:
    node: Node
    match: Picture | Instance | None
    style: Style
    children: tuple[Layer, ...]
    inside: int
    """The same for two layers whose insides differ only in their content."""


@dataclass(frozen=True, slots=True)
class Layout:
    lines: tuple[str, ...]
    styles: dict[str, str]
    """Each long token and each look that several lines share, by the name that the lines use for it."""


@dataclass(frozen=True, slots=True)
class _Row:
    layer: Layer
    depth: int
    count: int
    is_folded: bool


def content_of(node: Node, match: Picture | Instance | None) -> str:
    """What one row of a list has and the next has not: its text, picture or props."""
    if isinstance(match, Picture):
        said = f"icon {match.code}" if match.icon else f"TODO {match.kind}"
        said += f" {_quoted(node.name)}" if node.name else ""
    elif match:
        said = _instance(node, match)
    else:
        said = _quoted(node.text) if node.text else ""
    return " ".join(filter(None, (said, node.note and f"note {_quoted(node.note)}", "(cut off)" * node.is_cut)))


def write_layout(roots: Sequence[Layer], short_names: Mapping[str, str]) -> Layout:
    rows = list(_rows(roots, 0, set()))
    looks = Counter(row.layer.style.look for row in rows if len(row.layer.style.look) > _SHORT_LOOK)
    shared = (look for look, uses in looks.items() if uses > 1)
    styles = {look: f"s{number}" for number, look in enumerate(shared, 1)}
    repeated = dict.fromkeys(row.layer.inside for row in rows if row.is_folded)
    patterns = {inside: f"p{number}" for number, inside in enumerate(repeated, 1)}
    meanings = {name: meaning for meaning, name in (*short_names.items(), *styles.items())}
    return Layout(tuple(_line(row, styles, patterns) for row in rows), meanings)


def _rows(layers: Sequence[Layer], depth: int, written: set[int]) -> Iterator[_Row]:
    for _, twins in groupby(layers, key=lambda layer: (layer.style, layer.inside, _title(layer), *_contents(layer))):
        layer, *others = twins
        is_folded = layer.inside in written
        yield _Row(layer, depth, 1 + len(others), is_folded)
        if not is_folded:
            yield from _rows(layer.children, depth + 1, written)
            if layer.children[1:] or any(child.children for child in layer.children):
                written.add(layer.inside)


def _line(row: _Row, styles: dict[str, str], patterns: dict[int, str]) -> str:
    layer, pattern = row.layer, patterns.get(row.layer.inside)
    # An id from inside an instance cannot be asked for.
    node_id = f"#{layer.node.id}" if layer.node.id and outermost(layer.node.id) == layer.node.id else ""
    head = " ".join(filter(None, (f"{row.count}×" if row.count > 1 else "", _title(layer), node_id)))
    facts = ", ".join(filter(None, (layer.style.placement, styles.get(layer.style.look, layer.style.look))))
    line = "  " * row.depth + (f"{head}: {facts}" if facts else head)
    if not row.is_folded:
        return f"{line}; inside is {pattern}" if pattern else line
    contents = " | ".join(_contents(layer))
    return f"{line}; inside as {pattern}" + (f" with {contents}" if contents else "")


def _title(layer: Layer) -> str:
    node, content = layer.node, content_of(layer.node, layer.match)
    if layer.match:
        return content
    if node.text:  # Figma names a text layer after its text, unless the designer has named it.
        is_named = not node.text.startswith(node.name[:_NAME_FROM_TEXT])
        return f"{content} named {_quoted(node.name[:_MAX_NAME])}" if is_named else content
    name = "" if not node.name or is_default_name(node.name) else _quoted(node.name[:_MAX_NAME])
    return " ".join(filter(None, (node.kind, name, content)))


def _contents(layer: Layer) -> Iterator[str]:
    pending = list(reversed(layer.children))
    while pending:
        inner = pending.pop()
        if content := content_of(inner.node, inner.match):
            yield content
        pending.extend(reversed(inner.children))


def _instance(node: Node, match: Instance) -> str:
    component = match.found.entry.component.name if match.found and match.via != "suggestion" else ""
    props = ", ".join(f"{name}={value}" for name, value in match.props)
    others = ", ".join(f"{name}={_quoted(value)}" for name, value in match.unmapped)
    said = (
        f"component {component}" + (f"({props})" if props else "") if component else "instance",
        _quoted(node.name[:_MAX_NAME]) if node.name not in ("", component) else "",
        f"[in Figma: {others}]" if others else "",
        "snippet " + " ".join(map(str.strip, node.snippet.splitlines())) if node.snippet else "",
    )
    return " ".join(filter(None, said))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
