"""Reads `figma.connect` calls, whose examples are JSX or, for web components, HTML templates."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from tree_sitter import Node

from ds_parsers.code_connect.snippets import is_structure, snippet_component
from ds_parsers.model import Connection, PropMapping
from ds_parsers.react.connect_script import Script, outermost
from ds_parsers.react.nodes import field_parts, first_part, parameters, parts, pattern_entries, pattern_of
from ds_parsers.syntax import descendants
from ds_parsers.tree import SourceTree

_SUBSCRIPT = re.compile(r"""\[["']([^"']*)["']\]""")
_TAGS = frozenset({"jsx_opening_element", "jsx_self_closing_element"})


def read_connections(tree: SourceTree, path: Path, text: str) -> Iterator[Connection]:
    if "figma.connect" not in text:
        return
    script = Script(tree, path, text)
    syntax = script.syntax
    imported = {
        syntax.text(alias): syntax.text(specifier.child_by_field_name("name"))
        for specifier in descendants(syntax.root, {"import_specifier"})
        if (alias := specifier.child_by_field_name("alias"))
    }
    calls = (call for call in descendants(syntax.root, {"call_expression"}) if script.method(call) == "connect")
    for call in outermost(calls):
        is_figmas = syntax.one_line(call.child_by_field_name("function")) == "figma.connect"
        if is_figmas and (arguments := field_parts(call, "arguments")):
            yield _connection(script, arguments, imported)


def _connection(script: Script, arguments: list[Node], imported: dict[str, str]) -> Connection:
    has_component = len(arguments) > 1 and script.resolved(arguments[1]).type != "object"
    declared = script.text_of(arguments[0]) if has_component and arguments[0].type == "string" else ""
    declared = declared or (script.syntax.text(arguments[0]).partition("<")[0] if has_component else "")
    url, *rest = arguments[has_component:]
    options = script.fields(rest[0] if rest else None)
    component, props = _example(script, options.get("example"), script.fields(options.get("props")), declared)
    variant = {name: script.text_of(value) for name, value in script.fields(options.get("variant")).items()}
    shown, named = (re.sub(r"^\w+", lambda found: imported.get(found[0], found[0]), x) for x in (component, declared))
    return Connection(shown, script.text_of(url), named, variant=variant, props=props)


def _example(
    script: Script, example: Node | None, helpers: dict[str, Node], declared: str
) -> tuple[str, tuple[PropMapping, ...]]:
    """What the example shows is what Figma shows, even where the call names another component."""
    function = script.resolved(example) if example else None
    tags = (
        [(script.syntax.text(tag.child_by_field_name("name")), tag) for tag in descendants(function, _TAGS)]
        if function
        else []
    )
    tags = [(name, tag) for name, tag in tags if name == declared or name[:1].isupper()]
    if function and tags:
        name, tag = min(tags, key=lambda found: (found[0] != declared, is_structure(found[0])))
        passed = _passed(script, function, tag, helpers)
    elif function and (shown := snippet_component(text := script.template_text(function))):
        return shown, script.template_props(text, helpers)
    else:
        name, passed = declared, {key: key for key in helpers}
    return name, tuple(filter(None, (script.mapping(helpers[key], prop) for prop, key in passed.items())))


def _passed(script: Script, function: Node, tag: Node, keys: Collection[str]) -> dict[str, str]:
    """Each prop that an element is given, with the key in `props` that it is given."""
    syntax = script.syntax
    pattern = next(map(pattern_of, parameters(function)), None)
    if pattern and pattern.type == "object_pattern":
        variables = {syntax.text(target): key for key, target, _ in pattern_entries(syntax, pattern)}
        named = set(variables.values())
        rest = [key for key in keys if key not in named]
    else:
        variables = {f"{syntax.text(pattern)}.{key}": key for key in keys} | {syntax.text(pattern): "..."}
        rest = list(keys)
    passed: dict[str, str] = {}
    for attribute in tag.children_by_field_name("attribute"):
        name, value = parts(attribute)[:1], parts(attribute)[-1:]
        if attribute.type == "jsx_attribute":
            passed[syntax.text(name[0])] = variables.get(_SUBSCRIPT.sub(r".\1", syntax.text(first_part(value[0]))), "")
        elif value and variables.get(syntax.text(first_part(value[0]))) == "...":
            passed |= {key: key for key in rest}
    return {prop: key for prop, key in passed.items() if key in keys}
