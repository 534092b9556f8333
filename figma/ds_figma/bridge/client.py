"""What the tools ask of the plugin in one open file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from ds_figma.bridge import wire
from ds_figma.bridge.edits import checked_params
from ds_figma.bridge.election import Bridge
from ds_figma.bridge.nodes import MAX_DEPTH, Layer, read_design
from ds_figma.bridge.routing import route
from ds_figma.bridge.screenshots import Image, ImageFormat, is_image
from ds_figma.design import Design
from ds_figma.node_ids import read_target
from ds_indexer.errors import DsError

_TAKE_DEPTH = ("get_document", "get_node")
_TAKE_NODES = ("get_node", "get_metadata", "get_design_context", "get_node_motion")


class _Nodes(msgspec.Struct):
    nodes: list[Layer]


class _Images(msgspec.Struct):
    images: list[Image]


@dataclass(frozen=True, slots=True)
class OpenFile:
    bridge: Bridge
    file: wire.File
    node_ids: list[str]
    """Empty for the selection."""

    async def read(self, request: str, depth: int | None) -> dict[str, Any]:
        if depth is not None and request not in _TAKE_DEPTH:
            raise DsError(f"{request} takes no depth; {' and '.join(_TAKE_DEPTH)} do")
        if self.node_ids and request not in _TAKE_NODES:
            raise DsError(f"{request} takes no nodeIds; {', '.join(_TAKE_NODES)} do")
        node_ids = await self._chosen() if request in _TAKE_NODES else []
        if request == "get_node_motion" and len(node_ids) > 1:
            raise DsError(f"{request} takes one node, and got {len(node_ids)}")
        return await self._ask(request, node_ids, {} if depth is None else {"depth": depth}, dict[str, Any])

    async def design(self) -> Design:
        """By get_node, as the plugin's get_design_context stops at three levels."""
        return read_design((await self._ask("get_node", await self._chosen(), {"depth": MAX_DEPTH}, _Nodes)).nodes)

    async def images(self, format: ImageFormat, scale: float, clip: bool) -> list[Image]:
        params = {"format": format, "scale": scale, "clip": clip}
        images = (await self._ask(wire.SCREENSHOT, self.node_ids, params, _Images)).images
        if not images or not all(is_image(image.data, format) for image in images):
            raise DsError(f"the plugin did not return a {format} image; check that the node is visible")
        return images

    async def edit(self, request: str, params: dict[str, Any]) -> dict[str, Any]:
        checked = wire.with_doubles(checked_params(request, self.node_ids, params))
        if "parentId" in checked:
            checked["parentId"] = _node_id(checked["parentId"])
        try:
            return await self._ask(request, self.node_ids, checked, dict[str, Any])
        except DsError as error:
            raise DsError(
                f"{error}\nAn edit that fails may be partly done: read the nodes before repeating it."
            ) from None

    async def _chosen(self) -> list[str]:
        return self.node_ids or [node.id for node in (await self._ask("get_metadata", [], {}, _Nodes)).nodes]

    async def _ask[T](self, request: str, node_ids: list[str], params: dict[str, Any], shape: type[T]) -> T:
        return await self.bridge.ask(wire.Call(request, node_ids or None, params or None, self.file.key), shape)


async def open_file(bridge: Bridge, key: str | None, nodes: Sequence[str], parent: str = "") -> OpenFile:
    """`nodes` and `parent` are ids in any spelling, or links."""
    node_ids = [node_id for text in nodes if (node_id := read_target(text).node_id)]
    return OpenFile(bridge, route(await bridge.files(), key, [*nodes, parent]), list(dict.fromkeys(node_ids)))


def _node_id(text: str) -> str:
    if (node_id := read_target(text).node_id) is None:
        raise DsError("parentId must be a node's id or link")
    return node_id
