"""Reads classes annotated `@FigmaConnect`."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ds_parsers.code_connect.calls import STRING, pairs_in, read_example, strings_in, unescaped
from ds_parsers.code_connect.files import is_connect_file
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.lexer import lex
from ds_parsers.compose.outline import read_file
from ds_parsers.compose.usage import code_of
from ds_parsers.model import Connection, PropMapping
from ds_parsers.tree import SourceTree

_MARK = "FigmaConnect"
_VALUE = re.compile(rf"(?:(\w+)\s*=\s*)?({STRING}|\btrue\b|\bfalse\b)")


def is_for_figma(declaration: Declaration) -> bool:
    return is_connect_file(declaration.file.path) or any(each.annotation(_MARK) for each in declaration.lineage)


def read_connections(tree: SourceTree, path: Path, text: str) -> Iterator[Connection]:
    if _MARK not in text:
        return
    for owner in read_file(path, text, partial(tree.skip, path)).walk():
        note = owner.annotation(_MARK)
        examples = [member for member in owner.members if member.is_composable]
        if note and examples:
            properties = {member.name: mapping for member in owner.members if (mapping := _mapping(member))}
            component, props = read_example(code_of(lex(_body(examples[0]))), properties)
            yield Connection(component, "".join(strings_in(note.text)), variant=dict(_variant(owner)), props=props)


def _body(declaration: Declaration) -> str:
    body = declaration.body
    return declaration.file.source.plain[body.start : body.end] if body else ""


def _mapping(member: Declaration) -> PropMapping | None:
    note = member.annotation("FigmaProperty")
    if note is None or "FigmaType.Instance" in note.text or not (names := strings_in(note.text)):
        return None
    return PropMapping(names[0], member.name, pairs_in(_body(member), r"to\b"))


def _variant(owner: Declaration) -> Iterator[tuple[str, str]]:
    for note in owner.notes:
        arguments = _VALUE.findall(note.text) if note.simple_name in ("FigmaVariant", "FigmaBooleanVariant") else []
        if len(arguments) == 2:
            key, value = (unescaped(text) for _, text in sorted(arguments, key=lambda each: each[0] == "value"))
            yield key, value
