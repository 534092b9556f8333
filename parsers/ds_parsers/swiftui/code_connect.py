"""Reads structs that conform to `FigmaConnect`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ds_parsers.code_connect.calls import pairs_in, read_example, strings_in, unescaped
from ds_parsers.model import Connection, PropMapping
from ds_parsers.swiftui.declarations import Declaration
from ds_parsers.swiftui.framework import FIGMA_CONNECT
from ds_parsers.swiftui.reader import open_file, read_declarations
from ds_parsers.swiftui.usage import code_of
from ds_parsers.tree import SourceTree

_WRAPPERS = ("FigmaString", "FigmaBoolean", "FigmaEnum", "FigmaProp")


def read_connections(tree: SourceTree, path: Path, text: str) -> Iterator[Connection]:
    file = open_file(tree, path) if FIGMA_CONNECT in text else None
    connected: dict[Declaration, dict[str, Declaration]] = defaultdict(dict)
    for member in read_declarations(tree, file) if file else ():
        if member.parent and any(name.rpartition(".")[2] == FIGMA_CONNECT for name in member.parent.inherits):
            connected[member.parent][member.name] = member
    for members in connected.values():
        properties = {name: mapping for name, member in members.items() if (mapping := _mapping(member))}
        declared = _value(members.get("component")).partition("<")[0].removesuffix(".self")
        component, props = read_example(code_of(_value(members.get("body"))), properties, declared)
        variant = {name: unescaped(value) for name, value in pairs_in(_value(members.get("variant")), ":").items()}
        url = "".join(strings_in(_value(members.get("figmaNodeUrl"))))
        yield Connection(component, url, declared, variant=variant, props=props)


def _value(member: Declaration | None) -> str:
    return member.file.syntax.text(member.value or member.body) if member else ""


def _mapping(member: Declaration) -> PropMapping | None:
    arguments = next((text for name, text in member.attributes if name in _WRAPPERS), "")
    names = strings_in(arguments)
    return PropMapping(names[0], member.name, pairs_in(arguments.partition("mapping:")[2], ":")) if names else None
