"""Flattens the groups of a token document, in the DTCG, Style Dictionary and Tokens Studio dialects."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from ds_parsers.names import folded
from ds_parsers.tokens.json_values import Json, TokenError, css_text

MAX_DEPTH = 32
"""Of groups, of values and of chains of `$ref` or `$extends`."""
MAX_NODES = 500_000
"""In one document, after `$extends` and `$ref` have multiplied it."""

_NOT_IN_VALUES = frozenset({"value", "$value", "required", "defaultValue", "description"})
"""Keys of a token, or of a prop's documentation, that no composite value has."""


@dataclass(frozen=True, slots=True)
class Entry:
    path: tuple[str, ...]
    text: str
    kind: str
    """The folded type, or "" if neither it nor a group declares one."""
    doc: str = ""
    deprecated: str | None = None
    modes: dict[str, str] = field(default_factory=dict)
    """The values that its extensions give, by the label of their mode."""
    modifier: dict[str, str] = field(default_factory=dict)
    """Tokens Studio's change to a colour: its type, value and space."""


def is_token(node: Json) -> bool:
    if not isinstance(node, dict):
        return False
    if "$value" in node or "$ref" in node:
        return True
    # A group may have a member that is called `value`.
    value = node.get("value")
    return value is not None and not (isinstance(value, dict) and _NOT_IN_VALUES & value.keys() and "unit" not in value)


def pointer_path(pointer: str) -> tuple[str, ...]:
    steps = filter(None, unquote(pointer.partition("#")[2]).split("/"))
    return tuple(step.replace("~1", "/").replace("~0", "~") for step in steps)


def _steps(reference: str) -> tuple[str, ...]:
    return tuple(reference.strip("{}").split(".")) if reference.startswith("{") else pointer_path(reference)


class Flattener:
    """`scope` is where pointers and `$extends` are looked up: the document itself, then those it is merged with."""

    def __init__(self, scope: list[Json], load: Callable[[str], Json], report: Callable[[str], None]) -> None:
        self._scope = scope
        self._load = load
        self._report = report
        self._budget = MAX_NODES

    def entries(
        self, node: Json, path: tuple[str, ...] = (), kind: str = "", gone: str | None = None
    ) -> Iterator[Entry]:
        if not isinstance(node, dict) or self._budget < 0:
            return
        try:
            self._spend(len(path))
            node = self._extended(node, path, 0)
            declared = node.get("$type", node.get("type"))
            kind = folded(declared) if isinstance(declared, str) else kind
            gone = _deprecation(node, gone)
            if path and is_token(node):
                yield self._entry(node, path, kind, gone)
                if "$value" not in node:
                    return
        except TokenError as error:
            self._report(f"loses {'.'.join(path) or 'its tokens'}, which {error}")
            return
        for key, child in node.items():
            if key == "$root" or not key.startswith("$"):
                yield from self.entries(child, (*path, key), kind, gone)

    def _entry(self, node: Json, path: tuple[str, ...], kind: str, deprecated: str | None) -> Entry:
        def text(value: Json) -> str:
            return css_text(self._inlined(value, 0), kind)

        value = node["$value"] if "$value" in node else {"$ref": node["$ref"]} if "$ref" in node else node["value"]
        docs = (node.get(key) for key in ("$description", "description", "comment"))
        modifier = _mapping(_mapping(_mapping(node, "$extensions"), "studio.tokens"), "modify")
        if isinstance(alpha := node.get("alpha"), int | float):
            modifier = {"type": "alpha", "value": alpha}
        return Entry(
            path,
            text(value),
            kind,
            next((doc.strip() for doc in docs if isinstance(doc, str)), ""),
            deprecated,
            {label: text(each) for label, each in _modes(node).items()},
            {key: text(each) for key, each in modifier.items()},
        )

    def _inlined(self, value: Json, depth: int) -> Json:
        """A pointer to a whole token becomes an alias, which follows modes; any other becomes what it points at."""
        self._spend(depth)
        if isinstance(value, list):
            return [self._inlined(item, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        if not isinstance(value.get("$ref"), str):
            return {key: self._inlined(item, depth + 1) for key, item in value.items()}
        steps = pointer_path(value["$ref"])
        if "$value" not in steps[:-1]:
            return "{" + ".".join(step for step in steps if step != "$value") + "}"
        return self._inlined(self._find(value["$ref"]), depth + 1)

    def _extended(self, group: Json, path: tuple[str, ...], depth: int) -> Json:
        """A group with what it inherits. A `$ref` inherits too, unless it is an alias of a token in the same file."""
        self._spend(depth)
        key = "$extends" if "$extends" in group else "$ref"
        target = _mapping(group, key).get("$ref", group.get(key))
        if not isinstance(target, str):
            return group
        is_local = target.startswith(("#", "{"))
        try:
            base = self._find(target)
            if key == "$ref" and (
                not isinstance(base, dict) or (is_token(base) and (is_local or _steps(target) != path))
            ):
                return group
            if is_local and _steps(target) == path[: len(_steps(target))]:
                raise TokenError("is circular")
            base = self._extended(base, path, depth + 1) if isinstance(base, dict) else {}
        except TokenError as error:
            if depth:
                raise
            self._report(f"loses what {'.'.join(path) or 'it'} inherits from {target}, which {error}")
            base = {}
        local = {name: child for name, child in group.items() if name != key}
        return base | local if is_token(base) else self._merged(base, local, 0)

    def _merged(self, base: Json, local: Json, depth: int) -> Json:
        self._spend(depth)
        if not isinstance(base, dict) or not isinstance(local, dict) or is_token(base) or is_token(local):
            return local
        return base | {key: self._merged(base.get(key), child, depth + 1) for key, child in local.items()}

    def _find(self, reference: str) -> Json:
        file = "" if reference.startswith("{") else reference.partition("#")[0]
        for node in [self._load(file)] if file else self._scope:
            for step in _steps(reference):
                if isinstance(node, list) and re.fullmatch(r"\d{1,9}", step) and int(step) < len(node):
                    node = node[int(step)]
                else:
                    node = node.get(step) if isinstance(node, dict) else None
            if node is not None:
                return node
        raise TokenError(f"leads nowhere ({reference})")

    def _spend(self, depth: int) -> None:
        self._budget -= 1
        if depth > MAX_DEPTH:
            raise TokenError(f"is circular or nested more than {MAX_DEPTH} deep")
        if self._budget < 0:
            raise TokenError(f"is beyond the limit of {MAX_NODES} values in a file")


def _mapping(node: Json, key: str) -> dict[str, Json]:
    found = node.get(key)
    return found if isinstance(found, dict) else {}


def _modes(node: Json) -> dict[str, Json]:
    """The values by mode that tools put in a token's extensions, directly or under their own key."""
    extensions = _mapping(node, "$extensions")
    modes = {
        label: value.get("$value", value) if isinstance(value, dict) else value
        for holder in (extensions, *(_mapping(extensions, key) for key in extensions))
        for key in holder
        if key.endswith(("mode", "modes", "overrides"))
        for label, value in _mapping(holder, key).items()
        if not (isinstance(value, dict) and value.keys() == {"alpha"})
    }
    return modes | ({"dark": node["darkValue"]} if "darkValue" in node else {})


def _deprecation(node: Json, inherited: str | None) -> str | None:
    flag = node.get("$deprecated", node.get("deprecated"))
    if isinstance(flag, bool):
        return str(node.get("deprecated_comment", "")) if flag else None
    return flag if isinstance(flag, str) else inherited
