"""Joins a design to one stack of the library."""

from collections.abc import Iterator
from dataclasses import dataclass

from ds_catalog.snapshot import Snapshot
from ds_figma.design import Design, Node
from ds_figma.export.snippets import names_in
from ds_figma.framework import Stack
from ds_figma.icons.pictures import Picture
from ds_figma.instances import Instance
from ds_figma.layers import LayerMapper
from ds_figma.layout import Layer, Layout, content_of, write_layout
from ds_figma.named_styles import NamedStyles
from ds_figma.styling import SameValue, Stylist
from ds_figma.variables import Mapper, VariableMap
from ds_indexer.tables.figma import FigmaConfig

_WITHOUT_COMPONENTS = ("web",)
"""These frameworks take a React library's tokens, but cannot use its components."""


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
    layout = write_layout([joiner.layer(root) for root in design.roots], stylist.short_names)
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

    def layer(self, node: Node) -> Layer:
        match = self._layers.map(node)
        if isinstance(match, Instance) and not self._has_components:
            match = None
        if match:
            self.matches += [match, *self._inside_snippet(node, match)]
        elif node.kind == "instance":
            match = Instance(node.name, "none", unmapped=node.properties)
        style = self._stylist.style(node.facts)
        children = () if isinstance(match, Picture) else tuple([self.layer(child) for child in node.children])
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
