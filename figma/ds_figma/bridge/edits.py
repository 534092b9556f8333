"""Which requests may reach the plugin, and what an edit must look like."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec
from msgspec import inspect

from ds_figma.bridge import wire
from ds_figma.bridge.edit_params import EDITS
from ds_indexer.errors import DsError
from ds_indexer.tables.bridge import BridgeConfig

_NODE_IDS = {"some": "nodeIds", "one": "one nodeId", "none": "no nodeIds", "any": "any number of nodeIds"}
_SCALARS = {
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.DictType: "object",
}


def check_allowed(request: str, settings: BridgeConfig) -> None:
    if request in get_args(wire.Read) or request == wire.SCREENSHOT:
        return
    if request not in EDITS:
        raise DsError(f"Unsupported tool: {request[:100]}")
    if not settings.allow_edits:
        raise DsError(
            f"{request} changes Figma, which is not allowed. The user can set allow_edits = true under [bridge] in "
            "the ds-mcp.toml of each running server, the one that holds the plugin's connection included."
        )


def checked_params(request: str, node_ids: Sequence[str], params: dict[str, Any]) -> dict[str, Any]:
    edit = EDITS[request]
    wire.check_nesting(params)
    try:
        checked: dict[str, Any] = msgspec.to_builtins(msgspec.convert(params, edit))
    except msgspec.ValidationError as error:
        raise DsError(f"params: {error}. Use {signature(request)}") from None
    if edit.needs_param and not checked:
        raise DsError(f"params is empty, so nothing would change. Use {signature(request)}")
    count = len(node_ids)
    if not {"some": count > 0, "one": count == 1, "none": count == 0, "any": True}[edit.nodes]:
        raise DsError(f"{request} takes {_NODE_IDS[edit.nodes]}, and got {count}")
    return checked


def signature(request: str) -> str:
    edit = EDITS[request]
    return f"{request} ({_NODE_IDS[edit.nodes]}): {_written(inspect.type_info(edit))}"


def _written(shape: inspect.Type) -> str:
    match shape:
        case inspect.StructType():
            fields = (f"{f.encode_name}{'' if f.required else '?'}{_typed(f.type)}" for f in shape.fields)
            return f"{{{', '.join(fields)}}}"
        case inspect.UnionType():
            return "|".join(_written(each) for each in shape.types if not isinstance(each, inspect.NoneType))
        case inspect.LiteralType():
            return "|".join(map(str, shape.values))
        case inspect.ListType():
            return f"[{_written(shape.item_type)}]"
        case inspect.Metadata(extra_json_schema={"description": description}):
            return f"{_written(shape.type)} ({description})"
        case inspect.FloatType():
            return "0..1" if shape.le == 1 else "number"
    return _SCALARS[type(shape)]


def _typed(shape: inspect.Type) -> str:
    """Most params are numbers, so those go without a type."""
    written = _written(shape)
    return "" if written == "number" else f": {written}"
