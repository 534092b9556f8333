"""Turns exported elements back into the layers that they stand for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby

from ds_figma.design import Fact, Kind, Node
from ds_figma.export.elements import Element
from ds_figma.export.expressions import MAX_DEPTH
from ds_figma.export.snippets import SNIPPET_TAG
from ds_figma.export.tailwind import Facts, read_facts
from ds_indexer.errors import DsError

MAX_LAYERS = 20_000
"""Figma itself sends no code for a node of a few thousand."""

_BLOCKS = ("p", "li", "h1", "h2", "h3", "h4", "h5", "h6")
_TEXT_TAGS = (*_BLOCKS, "span", "a", "br", "ul", "ol")
_INHERITED = re.compile("font-|color$|line-height|letter-spacing|white-space|text-(?:align|transform|decoration)")
"""Figma moves what several texts share up to their frame. Only CSS would pass it down again."""
_OF_TEXT_BOX = ("layout", "justify", "overflow")
"""These only make a browser place text as Figma does."""
_BEHIND = (Fact("position", "absolute"), Fact("inset", "0px"))
_ASSET = re.compile(r"(?:https?:|\.{0,2}/)\S*(?:/assets?/\S+|\.(?:svg|png|jpe?g|gif|webp))")


def read_layers(roots: list[Element]) -> tuple[Node, ...]:
    reader = _Reader()
    return tuple(node for root in roots for node in reader.layers(root, {}, 0))


class _Reader:
    def __init__(self) -> None:
        self._seen = count(1)

    def layers(self, element: Element, inherited: Facts, depth: int) -> list[Node]:
        """Nothing if it is hidden, and its children if it is a mere wrapper."""
        facts = inherited | self._facts(element, depth)
        if facts.get("display") == Fact("display", "none"):
            return []
        node = _identity(element)
        if _is_text(element, facts) and not element.component:
            return self._text(node, element, facts, depth)
        type_facts = {name: fact for name, fact in facts.items() if _INHERITED.match(name)}
        facts = {name: fact for name, fact in facts.items() if name not in type_facts}
        children = [] if element.tag == "svg" else self._children(element, facts, type_facts, depth)
        if "url(" in (backdrop := facts.get("background-image", Fact("", ""))).value:
            del facts[backdrop.name]
            children.insert(0, Node(kind=_asset_kind(backdrop.value), facts=_BEHIND))
        node = replace(node, facts=tuple(facts.values()), children=tuple(children))
        return list(node.children) if node == Node(children=node.children) else [_with_kind(_merged(node))]

    def _facts(self, element: Element, depth: int) -> Facts:
        """An element kept in a constant can be used many times over, so limits are checked here too."""
        if next(self._seen) > MAX_LAYERS or depth > MAX_DEPTH:
            raise DsError(f"this node has over {MAX_LAYERS} layers or {MAX_DEPTH} levels; ask for one of its children")
        style = element.attributes.get("style")
        declared = (
            {key: value for key, value in style.items() if isinstance(value, str)} if isinstance(style, dict) else {}
        )
        return read_facts(element.attribute("className"), declared)

    def _children(self, element: Element, facts: Facts, type_facts: Facts, depth: int) -> list[Node]:
        """An empty overlay is how Figma draws its parent's stroke, so that goes into `facts`."""
        children = []
        for child in element.children:
            inner = Element("p", children=(child,)) if isinstance(child, str) else child
            if "aria-hidden" in inner.attributes and inner.tag == "div" and not inner.children and not _is_layer(inner):
                drawn = self._facts(inner, depth)
                facts |= {name: fact for name, fact in drawn.items() if not name.startswith(("position", "inset"))}
            else:
                children += self.layers(inner, type_facts, depth + 1)
        return children

    def _text(self, node: Node, element: Element, facts: Facts, depth: int) -> list[Node]:
        runs = [
            ("".join(text for text, _ in same), own)
            for own, same in groupby(self._runs(element, {}, depth), key=lambda run: run[1])
        ]
        text = "".join(text for text, _ in runs).strip("\n")
        styles = [own for run, own in runs if run.strip()]
        if not styles:
            return []
        shared = {name: fact for name, fact in styles[0].items() if all(own.get(name) == fact for own in styles)}
        kept = {name: fact for name, fact in (facts | shared).items() if name not in _OF_TEXT_BOX}
        if "height" in kept and "justify" in facts:
            kept["vertical-align"] = replace(facts["justify"], name="vertical-align")
        spans = (
            Node(kind="text", text=run.strip("\n"), facts=tuple(f for name, f in own.items() if name not in shared))
            for run, own in runs
            if run.strip() and own != shared
        )
        return [replace(node, kind="text", text=text, facts=tuple(kept.values()), children=tuple(spans))]

    def _runs(self, element: Element, facts: Facts, depth: int) -> Iterator[tuple[str, Facts]]:
        if href := element.attribute("href"):
            facts = facts | {"link": Fact("link", href)}
        for child in element.children:
            if isinstance(child, str):
                yield child, facts
                continue
            own = facts | self._facts(child, depth)
            yield from self._runs(child, own, depth + 1)
            if child.tag in (*_BLOCKS, "br"):
                yield "\n", own


def _is_layer(element: Element) -> bool:
    return bool(element.attribute("data-node-id") or element.attribute("data-name") or element.component)


def _is_text(element: Element, facts: Facts) -> bool:
    """A text layer of several lines is an unnamed element around paragraphs that are no layers."""
    inner = [child for child in element.children if isinstance(child, Element)]
    if not element.children or not all(child.tag in _TEXT_TAGS and not _is_layer(child) for child in inner):
        return False
    is_box = element.attribute("data-name") or any(name.startswith(("gap", "padding", "background")) for name in facts)
    return element.tag in _BLOCKS or not is_box


def _identity(element: Element) -> Node:
    kind: Kind = "frame"
    if element.component or element.tag == SNIPPET_TAG:
        kind = "instance"
    elif element.tag in ("img", "svg"):
        kind = "vector" if element.tag == "svg" else _asset_kind(element.attribute("src"))
    return Node(
        id="" if element.is_borrowed else element.attribute("data-node-id"),
        name=element.attribute("data-name") or element.component,
        kind=kind,
        component=element.component,
        component_id=element.component_id,
        properties=tuple(
            (name, str(value).lower() if isinstance(value, bool) else value)
            for name, value in element.properties.items()
            if isinstance(value, str | bool)
            and not (name.startswith(("className", "data-")) or _ASSET.fullmatch(str(value)))
        ),
        snippet=element.snippet,
        note="; ".join(element.attribute(name) for name in element.attributes if name.endswith("annotations")),
    )


def _asset_kind(source: str) -> Kind:
    return "vector" if ".svg" in source or "image/svg" in source else "image"


def _with_kind(node: Node) -> Node:
    """Figma writes most instances out in place, and then only the ids of their layers tell."""
    inside = f"I{node.id.removeprefix('I')};"
    is_instance = node.kind == "frame" and any(child.id.startswith(inside) for child in node.children)
    return replace(node, kind="instance") if is_instance else node


def _merged(node: Node) -> Node:
    """One layer may be exported as several elements: a box around its picture, or around its component."""
    if len(node.children) != 1 or node.kind != "frame":
        return node
    (only,) = node.children
    if only.kind in ("vector", "image") and not (only.id or only.name):
        fit = (fact for fact in only.facts if fact.name == "fit")
        return replace(node, kind=only.kind, facts=(*node.facts, *fit), children=())
    if only.kind == "instance" and not only.id and only.name == node.name:
        facts = {fact.name: fact for fact in (*only.facts, *node.facts)}
        return replace(only, id=node.id, facts=tuple(facts.values()), note=node.note or only.note)
    return node
