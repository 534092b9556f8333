"""What the plugin bridge's tools say."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ds_figma.bridge.routing import NO_PLUGIN
from ds_figma.bridge.screenshots import Image, Saved
from ds_figma.bridge.wire import File
from ds_figma.context import DesignContext
from ds_server.replies import Reply
from ds_server.replies.figma.context import implementation_reply
from ds_server.replies.markdown import blocks, code, lines, shortened, some

_MAX_WRITE_CHARACTERS = 15_000
"""The reply to an edit or a save has no second page, since asking for one would do it again."""
_MAX_NAME_CHARACTERS = 80
_MAX_LISTED = 50
_NODE_LISTS = ("document", "selection", "nodes", "node")
_SAID_IN_HEADING = ("fileKey", "fileName")
_NODE_DEFAULTS = {"visible": True, "opacity": 1, "fills": "none"}


def files_reply(files: Sequence[File]) -> Reply:
    return Reply(
        lambda: lines(*(f"- {_source(file)}" for file in files)) or NO_PLUGIN,
        lambda: {"files": msgspec.to_builtins(files)},
        "Next: getFigmaPluginContext to implement the selection, or readFigmaFile to look around." if files else "",
    )


def context_reply(file: File, context: DesignContext) -> Reply:
    reply = implementation_reply(context)
    return Reply(
        lambda: blocks(f"From the plugin in {_source(file)}.", reply.markdown()),
        lambda: msgspec.to_builtins(file) | reply.data(),
        "Next: viewFigmaNodes for the screenshot; then write the code and inspect it, starting with checkCode.",
    )


def read_reply(file: File, data: dict[str, Any]) -> Reply:
    return Reply(
        lambda: blocks(f"# {_source(file)}", _sections(data)),
        lambda: msgspec.to_builtins(file) | msgspec.to_builtins(data),
        "Next: getFigmaPluginContext with a node's id, to implement it.",
    )


def edit_reply(file: File, request: str, data: dict[str, Any]) -> str:
    result = shortened(_sections(data), _MAX_WRITE_CHARACTERS)
    return blocks(f"Done: {request} in {_source(file)}.", result, "Next: viewFigmaNodes to see the result.")


def shown_caption(file: File, images: Sequence[Image]) -> str:
    names = [f"{code(shortened(image.node_name, _MAX_NAME_CHARACTERS))} {image.node_id}" for image in images]
    return f"In order: {some(names, _MAX_LISTED)}, from {_source(file)}."


def saved_reply(file: File, saved: Sequence[Saved]) -> str:
    rows = [
        f"- {code(each.path)}: {code(each.node_id)}, {each.size:,} bytes{', replaced' if each.replaced else ''}"
        for each in saved
    ]
    return blocks(f"Saved from {_source(file)}:", shortened(lines(*rows), _MAX_WRITE_CHARACTERS))


def _source(file: File) -> str:
    return f"{code(file.name or 'Untitled')} (fileKey {code(file.key)})"


def _sections(data: dict[str, Any]) -> str:
    sections = []
    for name, value in msgspec.to_builtins(data, str_keys=True).items():
        if name not in _SAID_IN_HEADING:
            items = value if isinstance(value, list) else [value]
            rows = _outline(items) if name in _NODE_LISTS else (f"- {_json(item)}" for item in items)
            sections.append(lines(f"## {name}", lines(*rows) or "None."))
    return blocks(*sections)


def _outline(nodes: list[Any]) -> Iterator[str]:
    pending = [(node, 0) for node in reversed(nodes)]
    while pending:
        node, depth = pending.pop()
        yield f"{'  ' * depth}- {_node_line(node) if isinstance(node, dict) else _json(node)}"
        if isinstance(node, dict) and isinstance(node.get("children"), list):
            pending += [(child, depth + 1) for child in reversed(node["children"])]


def _node_line(node: dict[str, Any]) -> str:
    if node.get("type") == "TRUNCATED":
        return f"{_json(node.get('name'))} left out; ask get_node for the layer above"
    return " ".join(
        f"{name}={_json(round(value, 2) if isinstance(value, float) else value)}"
        for name, value in node.items()
        if name != "children" and value not in (None, _NODE_DEFAULTS.get(name))
    )


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
