"""Reads the XML outline that Figma sends in place of code."""

import re
from dataclasses import dataclass, field
from html import unescape

from ds_figma.node_ids import outermost

# Prose comes before and after it, and there may be several roots, so no XML parser would take it.
_TAG = re.compile(r'<(/?)([a-z][\w-]*)((?:\s+[\w-]+="[^"<]*")*+)\s*(/?)>')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


@dataclass(frozen=True, slots=True)
class Outline:
    id: str
    name: str
    kind: str
    width: str
    height: str
    children: list[Outline] = field(default_factory=list)


def read_outline(text: str) -> list[Outline]:
    """The roots, without hidden layers."""
    roots: list[Outline] = []
    siblings = [roots]
    for closing, kind, listed, empty in _TAG.findall(text):
        if closing:
            del siblings[max(1, len(siblings) - 1) :]
            continue
        given = {name: unescape(value) for name, value in _ATTRIBUTE.findall(listed)}
        layer = Outline(
            given.get("id", ""), given.get("name", ""), kind, given.get("width", ""), given.get("height", "")
        )
        if layer.id and given.get("hidden") != "true":
            siblings[-1].append(layer)
        if not empty:
            siblings.append(layer.children)
    return roots


def parts_to_ask_for(roots: list[Outline]) -> list[Outline]:
    """An only child would be too large again, so its children stand for it."""
    parts, level = roots if len(roots) > 1 else [], roots
    while len(level) == 1 and (level := [part for part in level[0].children if part.id == outermost(part.id)]):
        parts = level
    return parts
