"""The reply of getFigmaCodeConnect."""

from collections.abc import Mapping
from typing import Any

from ds_figma.code_connect import CodeConnectMap, Link
from ds_figma.instances import Instance
from ds_server.replies import Reply
from ds_server.replies.component import component_reply
from ds_server.replies.figma.instances import VIAS, unmatched_advice
from ds_server.replies.markdown import blocks, code, imports, lines, shortened, some

_NODES = 10
_SNIPPET = 600
_TIMED_OUT = "Figma's look-up timed out, so connections may be missing. Call again for a smaller node."
_EMPTY = "Figma gave no connection for this node: it has none, or the look-up timed out."


def code_connect_reply(found: CodeConnectMap, resolved: Mapping[Link, Instance]) -> Reply:
    components = {each.found.id: each.found for each in resolved.values() if each.found and each.via in VIAS}
    docs = component_reply(list(components.values()), (), ())
    problem = _TIMED_OUT if found.timed_out else "" if found.links else _EMPTY

    def markdown() -> str:
        nodes: dict[Link, list[str]] = {}
        for node_id, link in found.links.items():
            nodes.setdefault(link, []).append(node_id)
        listed = (f"- {some(ids, _NODES)}: {_line(link, resolved[link])}" for link, ids in nodes.items())
        return blocks(lines("# Code Connect", problem, *listed), docs.markdown())

    def data() -> dict[str, Any]:
        connections = [{"nodeId": node_id} | _data(link, resolved[link]) for node_id, link in found.links.items()]
        return {"connections": connections, "timedOut": found.timed_out} | docs.data()

    return Reply(markdown, data, "getFigmaImplementationContext gives the layout, and also matches components by name.")


def _line(link: Link, instance: Instance) -> str:
    if instance.icon:
        said = f"icon {code(instance.icon.expression)}, {imports(instance.icon.import_line or 'no import')}."
    elif instance.found and instance.via in VIAS:
        said = f"{instance.found.id}, by {VIAS[instance.via]}" + (f" ({instance.note})." if instance.note else ".")
    else:
        said = unmatched_advice(instance) + (f" Source: {code(link.source)}." if link.source else "")
    return said + (f" Snippet: {code(shortened(' '.join(link.snippet.split()), _SNIPPET))}" if link.snippet else "")


def _data(link: Link, instance: Instance) -> dict[str, Any]:
    fields = {
        "name": link.name,
        "source": link.source,
        "snippet": link.snippet,
        "via": instance.via,
        "component": instance.found and instance.found.id,
        "icon": instance.icon and {"expression": instance.icon.expression, "import": instance.icon.import_line},
        "note": instance.note,
    }
    return {name: value for name, value in fields.items() if value}
