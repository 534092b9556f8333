"""Writes a story as code that an app can paste: its args filled in, with the local declarations that it needs."""

import re
from collections.abc import Iterator
from textwrap import indent

from tree_sitter import Node

from ds_parsers.react.csf import Story
from ds_parsers.react.nodes import first_part, parameters, parts, pattern_entries, pattern_of, unquoted, unwrap
from ds_parsers.react.scopes import Scope
from ds_parsers.syntax import Syntax, descendants

MAX_LINE = 80
"""A longer tag gets one attribute a line."""

_ELEMENTS = frozenset({"jsx_element", "jsx_self_closing_element"})
_SPY = re.compile(r"(?:fn|action|jest\.fn|vi\.fn)\(.*\)", re.DOTALL)
_ATTRIBUTE_NAME = re.compile(r"[A-Za-z_][\w:-]*")
_NAME = re.compile(r"(?<![\w$])(?<![^.]\.)[A-Za-z_$][\w$]*+(?![=:])")
_TEXT = re.compile(r""""[^"\n]*"|'[^'\n]*'|(?<![=\s])>[^<>{}()=;]*<|(?<!\S)//.*""")

_Edit = tuple[int, int, str]


def story_code(scope: Scope, story: Story, component: str) -> str:
    syntax = scope.syntax
    args = {name: node for name, node in story.args.items() if syntax.text(node) != "undefined"}
    if story.render is None:
        return _element(syntax, component, [], args)
    body = story.render.child_by_field_name("body") or story.render
    only = parts(body)
    if body.type == "statement_block" and len(only) == 1 and only[0].type == "return_statement":
        body = first_part(only[0]) or body
    body = unwrap(body)
    whole, single = _bindings(syntax, story.render, args)
    rest = {name: node for name, node in args.items() if name not in {key for key, _ in single.values()}}
    code = _edited(syntax, body, list(_edits(syntax, body, whole, rest, single)))
    left = free_names(code)
    constants = [f"const {name} = {_value(syntax, node)};" for name, (_, node) in single.items() if name in left]
    if whole in left:
        pairs = (
            f"{name if name.isidentifier() else repr(name)}: {_value(syntax, node)}" for name, node in rest.items()
        )
        constants.append(f"const {whole} = {{ {', '.join(pairs)} }};")
    if body.type != "statement_block" and not constants:
        return code
    inner = code[1:-1].strip("\n").rstrip() if body.type == "statement_block" else indent(_returning(code), "  ")
    return "\n".join(["function Example() {", *(indent(line, "  ") for line in constants), inner, "}"])


def with_declarations(scope: Scope, code: str, limit: int) -> str:
    """The code, after the top-level declarations of its file that it uses. Stops once it is longer than `limit`."""
    needed: dict[int, str] = {}
    pending, size = [code], len(code)
    while pending and size <= limit:
        for name in sorted(free_names(pending.pop()) & scope.symbols.keys()):
            for statement in (declaration.statement for declaration in scope.symbols[name].declarations):
                if statement.start_byte not in needed:
                    needed[statement.start_byte] = scope.syntax.text(statement).removeprefix("export ")
                    pending.append(needed[statement.start_byte])
                    size += len(pending[-1])
    return "\n\n".join([*(text for _, text in sorted(needed.items())), code])


def free_names(code: str) -> set[str]:
    """The names that code may take from around it."""
    code = _TEXT.sub(" ", code)
    return set(_NAME.findall(code)) - set(re.findall(r"(?:const|let|function) ([\w$]+)", code))


def _returning(code: str) -> str:
    return f"return (\n{indent(code, '  ')}\n);" if "\n" in code else f"return {code};"


def _bindings(syntax: Syntax, render: Node, args: dict[str, Node]) -> tuple[str, dict[str, tuple[str, Node | None]]]:
    """The name that holds all remaining args, and each destructured name with its arg's key and value."""
    pattern = next(map(pattern_of, parameters(render)), None)
    if pattern is None or pattern.type != "object_pattern":
        return syntax.text(pattern), {}
    found = {
        syntax.text(target): (key, args.get(key, default)) for key, target, default in pattern_entries(syntax, pattern)
    }
    whole = next((name for name, (key, _) in found.items() if key == "..."), "")
    return whole, {name: binding for name, binding in found.items() if name != whole}


def _edits(
    syntax: Syntax, body: Node, whole: str, rest: dict[str, Node], single: dict[str, tuple[str, Node | None]]
) -> Iterator[_Edit]:
    values = {f"{whole}.{name}": node for name, node in rest.items()} | {
        name: node for name, (_, node) in single.items()
    }
    for node in descendants(body, {"jsx_opening_element", "jsx_self_closing_element", "jsx_expression"}):
        if node.type != "jsx_expression":
            attributes = node.children_by_field_name("attribute")
            if any(syntax.text(first_part(each)) == f"...{whole}" for each in attributes):
                yield node.start_byte, node.end_byte, _spread_out(syntax, node, whole, rest, values)
        elif value := values.get(syntax.text(first_part(node))):
            in_attribute = node.parent is not None and node.parent.type == "jsx_attribute"
            yield node.start_byte, node.end_byte, (_attribute_value if in_attribute else _child)(syntax, value)


def _spread_out(syntax: Syntax, tag: Node, whole: str, rest: dict[str, Node], values: dict[str, Node | None]) -> str:
    """A tag with the args in place of their spread. What is written after the spread wins, as it does in JSX."""
    args: dict[str, Node] = {}
    written: dict[str, str] = {}
    for attribute in tag.children_by_field_name("attribute"):
        name, *given = (syntax.text(part) for part in parts(attribute) or [attribute])
        if name == f"...{whole}":
            args |= rest
            written = {key: text for key, text in written.items() if key not in rest}
        elif value := values.get("".join(given)[1:-1]):
            args[name] = value
        elif not "".join(given).startswith(f"{{{whole}.") or not "".join(given)[len(whole) + 2 : -1].isidentifier():
            args.pop(name, None)
            written[name] = syntax.block(attribute.start_byte, attribute.end_byte)
    name = syntax.text(tag.child_by_field_name("name"))
    if tag.type == "jsx_opening_element":
        return _tag(syntax, name, list(written.values()), args, ">")
    return _element(syntax, name, list(written.values()), args)


def _edited(syntax: Syntax, body: Node, edits: list[_Edit]) -> str:
    pieces, position = [], body.start_byte
    for start, end, text in edits:
        if start >= position:
            line = syntax.source[syntax.source.rfind(b"\n", 0, start) + 1 : start].decode(errors="replace")
            pieces += [syntax.source[position:start].decode(errors="replace"), text.replace("\n", f"\n{_margin(line)}")]
            position = end
    pieces.append(syntax.source[position : body.end_byte].decode(errors="replace"))
    return _outdented("".join(pieces))


def _outdented(code: str) -> str:
    """Code that began in mid-line, moved left as far as its last line allows."""
    last = code.rpartition("\n")[2] if "\n" in code else ""
    return code.replace(f"\n{_margin(last)}", "\n")


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _element(syntax: Syntax, name: str, written: list[str], args: dict[str, Node]) -> str:
    if "children" not in args:
        return _tag(syntax, name, written, args, "/>")
    opening, child = _tag(syntax, name, written, args, ">"), _child(syntax, args["children"])
    inline = f"{opening}{child}</{name}>"
    return inline if "\n" not in inline and len(inline) <= MAX_LINE else f"{opening}\n{indent(child, '  ')}\n</{name}>"


def _tag(syntax: Syntax, name: str, written: list[str], args: dict[str, Node], end: str) -> str:
    attributes = [
        key if syntax.text(node) == "true" else f"{key}={_attribute_value(syntax, node)}"
        for key, node in args.items()
        if key != "children" and _ATTRIBUTE_NAME.fullmatch(key)
    ] + written
    inline = " ".join([f"<{name}", *attributes]) + (" />" if end == "/>" else end)
    if "\n" not in inline and len(inline) <= MAX_LINE:
        return inline
    return "\n".join([f"<{name}", *(indent(attribute, "  ") for attribute in attributes), end])


def _value(syntax: Syntax, node: Node | None) -> str:
    if node is None:
        return "undefined"
    text = _outdented(syntax.text(unwrap(node) if node.type == "parenthesized_expression" else node))
    if node.type == "method_definition":
        return re.sub(r"^(async )?", r"\1function ", text)
    return "() => {}" if _SPY.fullmatch(text) else text


def _attribute_value(syntax: Syntax, node: Node) -> str:
    text = unquoted(syntax, node)
    return f'"{text}"' if node.type == "string" and not re.search(r'["\\&]', text) else f"{{{_value(syntax, node)}}}"


def _child(syntax: Syntax, node: Node) -> str:
    if node.type == "string" and not re.search(r"[<>{}\\&]", text := unquoted(syntax, node)):
        return text
    return _value(syntax, node) if unwrap(node).type in _ELEMENTS else f"{{{_value(syntax, node)}}}"
