"""Joins a design to one stack of the library."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ds_catalog.snapshot import Snapshot
from ds_figma.design import Design, Node
from ds_figma.export.snippets import names_in
from ds_figma.framework import Stack
from ds_figma.icons.pictures import Picture, is_named_icon
from ds_figma.instances import Instance
from ds_figma.layers import LayerMapper
from ds_figma.layout import Layer, Layout, content_of, write_layout
from ds_figma.named_styles import NamedStyles
from ds_figma.styling import SameValue, Stylist
from ds_figma.variables import Mapper, VariableMap
from ds_indexer.tables.figma import FigmaConfig
from ds_parsers.names import words

_WITHOUT_COMPONENTS = ("web",)
"""These frameworks take a React library's tokens, but cannot use its components."""
_SELF_DRAWN = ("checkbox", "radio", "radiobutton", "switch", "toggle", "spinner", "loader", "rating")
"""A tick, a thumb or an arc inside one of these is the component's to draw."""


@dataclass(frozen=True, slots=True)
class DesignContext:
    stack: Stack
    design: Design
    layout: Layout
    instances: tuple[Instance, ...]
    pictures: tuple[Picture, ...]
    variables: VariableMap
    same_values: tuple[SameValue, ...]


def build_context(
    snapshot: Snapshot, stack: Stack, config: FigmaConfig, design: Design, file_key: str | None = None
) -> DesignContext:
    mapper = Mapper(snapshot, stack, config)
    variables = mapper.map(design.variables)
    stylist = Stylist(mapper, variables, NamedStyles(design.variables))
    joiner = _Joiner(LayerMapper(snapshot, stack.project, stack.framework, file_key=file_key), stylist, stack)
    layout = write_layout(joiner.layers(design.roots), stylist.short_names)
    return DesignContext(
        stack=stack,
        design=design,
        layout=layout,
        instances=tuple(match for match in joiner.matches if isinstance(match, Instance)),
        pictures=tuple(dict.fromkeys(match for match in joiner.matches if isinstance(match, Picture))),
        variables=variables,
        same_values=tuple(stylist.same_values()),
    )


class _Joiner:
    def __init__(self, layers: LayerMapper, stylist: Stylist, stack: Stack) -> None:
        self._layers = layers
        self._stylist = stylist
        self._has_components = stack.framework not in _WITHOUT_COMPONENTS
        self._insides: dict[tuple[object, ...], int] = {}
        self.matches: list[Picture | Instance] = []

    def layers(self, nodes: Sequence[Node], in_control: bool = False) -> tuple[Layer, ...]:
        mapped = [(node, self._layers.map(node)) for node in nodes]
        kept = [(node, match) for node, match in mapped if not (in_control and _is_mere_drawing(node, match))]
        return tuple([self._layer(node, match, in_control) for node, match in kept])

    def _layer(self, node: Node, match: Picture | Instance | None, in_control: bool) -> Layer:
        if isinstance(match, Instance) and not self._has_components:
            match = None
        if match:
            self.matches += [match, *self._inside_snippet(node, match)]
        elif node.kind == "instance":
            match = Instance(node.name, "none", unmapped=node.properties)
        style = self._stylist.style(node.facts)
        children = () if isinstance(match, Picture) else self.layers(node.children, in_control or _is_self_drawn(match))
        shapes = tuple((c.node.kind, c.style, bool(content_of(c.node, c.match)), c.inside) for c in children)
        return Layer(node, match, style, children, self._insides.setdefault(shapes, len(self._insides)))

    def _inside_snippet(self, node: Node, outer: Picture | Instance) -> Iterator[Picture | Instance]:
        """The other components and icons that a snippet uses need their imports too."""
        if isinstance(outer, Picture):
            return
        for name in names_in(node.snippet):
            inner = self._layers.map(Node(name=name, kind="instance", snippet=f"<{name} />"))
            is_other = isinstance(inner, Instance) and inner.via == "code-connect" and inner.found != outer.found
            if inner and (is_other or (isinstance(inner, Picture) and inner.icon)):
                yield inner


def _is_self_drawn(match: Instance | None) -> bool:
    if not (match and match.found) or match.via == "suggestion":
        return False
    return "".join(words(match.found.entry.plain_name)).endswith(_SELF_DRAWN)


def _is_mere_drawing(node: Node, match: Picture | Instance | None) -> bool:
    return isinstance(match, Picture) and match.kind == "icon" and not match.icon and not is_named_icon(node)
