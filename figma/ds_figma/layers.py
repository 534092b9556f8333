"""What each layer of a design is in the library: an icon, an image, a component, or none of them."""

from collections.abc import Mapping
from dataclasses import replace

from ds_catalog.lookup import Found
from ds_catalog.project import Project
from ds_catalog.snapshot import Snapshot
from ds_figma.code_connect import Link
from ds_figma.design import Node
from ds_figma.framework import Framework
from ds_figma.icons.pictures import Picture, Pictures, is_named_icon
from ds_figma.instances.matching import Instance, Instances
from ds_figma.layer_names import properties_of
from ds_parsers.names import folded, words

_SMALL_CONTROLS = frozenset("avatar badge checkbox divider loader radio rating spinner switch toggle".split())
"""These are drawn like icons, and a library may have an icon of the same name."""
_NAMELESS = "connected, but Figma's map does not say to which component; getFigmaDesignContext may have its snippet"


class LayerMapper:
    """For one design, as it bounds the searches that it makes. `links` are by node id."""

    def __init__(
        self,
        snapshot: Snapshot,
        project: Project,
        framework: Framework,
        links: Mapping[str, Link] | None = None,
        file_key: str | None = None,
    ) -> None:
        self._links = links or {}
        self._pictures = Pictures(project, framework)
        self._instances = Instances(snapshot, project, file_key)

    def map(self, node: Node) -> Picture | Instance | None:
        """None for plain layout and text. The layers inside a picture need no mapping."""
        connected = self._connected(node)
        if connected and connected.icon:
            return self._pictures.of_icon(node, connected.icon)
        if connected and connected.found:
            return self._shown_by_wrapper(node, connected.found) or connected
        if node.kind == "text":
            return connected
        mapped = self._by_name(node)
        if connected and isinstance(mapped, Instance) and mapped.found:
            return replace(mapped, note="; ".join(filter(None, (connected.note, mapped.note))))
        return mapped if isinstance(mapped, Picture) else connected or mapped

    def resolve(self, link: Link) -> Instance:
        """What a link alone leads to."""
        return self._instances.linked(Node(), link) or Instance("", "none", note=_NAMELESS)

    def _connected(self, node: Node) -> Instance | None:
        link = self._links.get(node.id, Link())
        linked = self._instances.linked(node, replace(link, snippet=link.snippet or node.snippet))
        if linked and linked.via == "code-connect":
            return linked
        # Figma's reply may be for another of the team's platforms, while the files are this project's.
        return self._instances.in_repository(node) or linked

    def _shown_by_wrapper(self, node: Node, found: Found) -> Picture | None:
        """Where one component shows every icon, the layer's name says which, unless a snippet does."""
        if words(found.entry.plain_name) != ("icon",):
            return None
        has_snippet = node.snippet or self._links.get(node.id, Link()).snippet
        return self._pictures.known_icon(node) or (None if has_snippet else self._pictures.unknown_picture(node))

    def _by_name(self, node: Node) -> Picture | Instance | None:
        if image := self._pictures.named_image(node):
            return image
        named = self._instances.named(node)
        name = words(named.found.entry.plain_name) if named and named.found else ()
        only_has_size = [*map(folded, properties_of(node))] == ["size"]
        is_control = not (
            _SMALL_CONTROLS.isdisjoint(name) or only_has_size or node.kind == "image" or is_named_icon(node)
        )
        if not is_control and (icon := self._pictures.known_icon(node)):
            return icon
        # `Icon/Calendar` is a missing icon and `Icon Button` a component; a bitmap called `Image` is still a bitmap.
        is_picture = node.kind in ("image", "vector") or (
            is_named_icon(node) and ("icon" not in name or len(name) == 1)
        )
        if named and (is_control or not is_picture):
            return named
        if picture := self._pictures.unknown_picture(node):
            return picture
        if node.kind != "instance" or (is_picture and named):
            return None
        return self._instances.suggested(node)
