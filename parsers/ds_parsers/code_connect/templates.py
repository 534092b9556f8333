"""Template files and batches of them. They are JavaScript on every platform, and are read but never run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from tree_sitter import Node

from ds_parsers.code_connect.snippets import snippet_component
from ds_parsers.json_text import decode_json
from ds_parsers.model import Connection
from ds_parsers.react.connect_script import Script, outermost
from ds_parsers.react.nodes import unquoted
from ds_parsers.syntax import descendants
from ds_parsers.tree import SourceTree

_HEADER = re.compile(r"(?:[ \t]*+(?://.*)?\n)*+")
_DIRECTIVE = re.compile(r"^[ \t]*//[ \t]*(url|component|source)=(.+)$", re.MULTILINE | re.IGNORECASE)
_COMPARISON = re.compile(r"""getPropertyValue\(\s*(["'])(.+?)\1\s*\)\s*===?\s*(?:(["'])(.*?)\3|(true|false))""")
_BATCH_FIELD = re.compile(r"\$\{\s*figma\.batch\.(\w+)\s*\}")
_FIELD_NAME = re.compile(r"Batch__(\w+?)__")
_MAX_BRANCH_DEPTH = 6
"""From an example up to the `if` whose branch it is."""


class _Batch(msgspec.Struct, rename="camel"):
    template_file: str
    components: list[dict[str, Any]]


def directives(text: str) -> dict[str, str]:
    """The `// url=`, `// component=` and `// source=` among a file's leading comments."""
    header = _HEADER.match(f"{text}\n")
    return {name.lower(): value.strip() for name, value in _DIRECTIVE.findall(header[0] if header else "")}


def read_template(tree: SourceTree, path: Path, text: str) -> list[Connection]:
    fields = directives(text)
    if "url" not in fields:
        tree.skip(path, "is a Code Connect template with no `// url=` line")
        return []
    return list(_connections(list(_examples(Script(tree, path, text))), fields))


def read_batch(tree: SourceTree, path: Path, text: str) -> Iterator[Connection]:
    try:
        batches = msgspec.convert(decode_json(text), _Batch | list[_Batch])
    except (ValueError, RecursionError) as error:
        tree.skip(path, f"is not a Code Connect batch: {error}")
        return
    for batch in batches if isinstance(batches, list) else [batches]:
        template = path.parent / batch.template_file
        if not batch.template_file.endswith((".figma.batch.ts", ".figma.batch.js")) or "\0" in batch.template_file:
            tree.skip(path, "has a templateFile that does not end in .figma.batch.ts or .figma.batch.js")
            continue
        if not template.resolve().is_relative_to(tree.workspace):
            tree.skip(path, "has a templateFile outside the repository")
            continue
        # The template is parsed once, with a capitalised name in place of each field.
        source = _BATCH_FIELD.sub(r"Batch__\1__", tree.read(template) or "")
        examples = list(_examples(Script(tree, template, source)))
        needed = {"url"}.union(*(_FIELD_NAME.findall(example.component) for example in examples))
        for entry in batch.components:
            fields = {name: value for name, value in entry.items() if isinstance(value, str)}
            if missing := sorted(needed - fields.keys()):
                tree.skip(path, f"has a component with no {' or '.join(missing)}")
            else:
                yield from _connections(examples, fields)


def _connections(examples: list[Connection], fields: Mapping[str, str]) -> Iterator[Connection]:
    declared = fields.get("component", "")
    for example in examples or [Connection("", "")]:
        shown = _FIELD_NAME.sub(lambda found: fields.get(found[1], ""), example.component)
        title = fields.get("id", example.title)
        yield replace(
            example,
            component=shown or declared,
            url=fields["url"],
            declared=declared,
            title=title,
            source=fields.get("source", ""),
        )


def _examples(script: Script) -> Iterator[Connection]:
    """As connections with no URL yet. A template may choose among several by variant."""
    pairs = [
        (unquoted(script.syntax, pair.child_by_field_name("key")), pair.child_by_field_name("value"))
        for pair in descendants(script.syntax.root, {"pair"})
    ]
    ids = (unquoted(script.syntax, value) for key, value in pairs if key == "id" and value and value.type == "string")
    title = next(ids, "")
    exported = next(filter(None, (each.child_by_field_name("value") for each in script.syntax.root.children)), None)
    examples = [value for key, value in pairs if key == "example"] or [script.constants.get("example") or exported]
    for example in outermost(filter(None, examples)):
        code = script.template_text(example)
        props = script.template_props(code, script.constants)
        yield Connection(snippet_component(code), "", title=title, variant=_condition(script, example), props=props)


def _condition(script: Script, example: Node) -> dict[str, str]:
    """The variant of the `if` branch that holds an example, as Figma's migration writes it."""
    node = example
    for _ in range(_MAX_BRANCH_DEPTH):
        if node.parent is None or node.parent.type == "else_clause":
            break
        node = node.parent
        if node.type == "if_statement":
            test = script.syntax.text(node.child_by_field_name("condition"))
            return {} if "||" in test else {found[2]: found[5] or found[4] for found in _COMPARISON.finditer(test)}
    return {}
