"""Reads one Swift file into declarations."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tree_sitter import Node

from ds_parsers.swiftui.declarations import TYPE_KINDS, Declaration, Parameter, SwiftFile
from ds_parsers.swiftui.grammar import MAX_TYPE_NESTING, parse_swift
from ds_parsers.swiftui.lexical import branches, mask
from ds_parsers.syntax import Syntax, child_of_type, line_of
from ds_parsers.tree import SourceTree

IMPORT = re.compile(
    rb"^[ \t]*(@_exported\s+)?(?:@\w+(?:\(\w+\))? +)*(?:\w+ +)?import +(?:(?:struct|class|enum|protocol) +)?(\w+)",
    re.MULTILINE,
)
_ACCESS_LEVELS = ("open", "public", "package", "internal", "fileprivate", "private")
_KINDS = {
    "class_declaration": "",
    "protocol_declaration": "protocol",
    "typealias_declaration": "typealias",
    "associatedtype_declaration": "associatedtype",
    "init_declaration": "init",
    "function_declaration": "func",
    "protocol_function_declaration": "func",
    "subscript_declaration": "subscript",
    "property_declaration": "var",
    "protocol_property_declaration": "var",
    "enum_entry": "case",
}
_BODIES = ("class_body", "enum_class_body", "protocol_body", "function_body", "computed_property")
_COMMENTS = ("comment", "multiline_comment")
_IRRELEVANT_TO_CALLERS = re.compile(r"@escaping\s*|(?<=[(\[<]) | (?=[)\]])")


def imports_of(code: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The modules that masked code imports, and those of them that it passes on with `@_exported`."""
    found = IMPORT.findall(code)
    return tuple(name.decode() for _, name in found), tuple(name.decode() for exported, name in found if exported)


def open_file(tree: SourceTree, path: Path) -> SwiftFile | None:
    text = tree.read(path)
    if text is None:
        return None
    source = text.encode()
    code = mask(source)
    syntax = parse_swift(source, code, partial(tree.skip, path))
    return SwiftFile(path, tree.relative(path), syntax, code, branches(code), *imports_of(code))


def read_declarations(tree: SourceTree, file: SwiftFile) -> list[Declaration]:
    """Every declaration outside function bodies, in source order."""

    def members(body: Node, parent: Declaration | None, depth: int) -> Iterator[Declaration]:
        for node in body.named_children:
            for declaration in _declared_by(node, file, parent) if node.type in _KINDS else ():
                yield declaration
                if declaration.body is None or declaration.kind not in (*TYPE_KINDS, "extension"):
                    continue
                if depth < MAX_TYPE_NESTING:
                    yield from members(declaration.body, declaration, depth + 1)
                else:
                    tree.skip(file.path, f"nests types more than {MAX_TYPE_NESTING} deep at line {line_of(node)}")

    return list(members(file.syntax.root, None, 0))


def parts(node: Node) -> list[Node]:
    """A node's named children, without comments."""
    return [child for child in node.named_children if child.type not in _COMMENTS]


def _declared_by(node: Node, file: SwiftFile, parent: Declaration | None) -> list[Declaration]:
    syntax = file.syntax
    kind = _KINDS[node.type] or syntax.text(node.child_by_field_name("declaration_kind"))
    listed = child_of_type(node, "modifiers")
    written = [*(parts(listed) if listed else ()), *(child for child in node.children if child.type == "attribute")]
    modifiers = {syntax.text(child) for child in written if child.type != "attribute"}
    if kind != "class" and child_of_type(node, "class"):
        modifiers.add("class")
    head = partial(
        Declaration,
        file=file,
        node=node,
        parent=parent,
        access=next((level for level in _ACCESS_LEVELS if level in modifiers), _default_access(kind, parent)),
        modifiers=frozenset(modifiers),
        attributes=tuple(_attribute(syntax, child) for child in written if child.type == "attribute"),
    )
    if kind == "var":
        return _properties(node, head, syntax)
    if kind == "case":
        return _cases(node, head, file)
    generics = child_of_type(node, "type_parameters")
    constraints = child_of_type(node, "type_constraints")
    constrained = (syntax.one_line(child).partition(":") for child in (parts(generics) if generics else ()))
    declaration = head(
        kind,
        kind if kind in ("init", "subscript") else _name(syntax, node.child_by_field_name("name")),
        type=_type_after(node, syntax, "=" if kind == "typealias" else "->"),
        inherits=tuple(
            name.split()[-1]
            for child in node.children
            if child.type == "inheritance_specifier"
            for name in syntax.text(child).partition("<")[0].split("&")
            if name.strip()
        ),
        generics={name.strip(): constraint.strip() for name, _, constraint in constrained},
        where=tuple(syntax.one_line(child) for child in parts(constraints)[1:]) if constraints else (),
        parameters=tuple(_parameters(node, file)),
        body=child_of_type(node, *_BODIES),
    )
    return [declaration]


def _default_access(kind: str, parent: Declaration | None) -> str:
    if parent and (parent.kind in ("extension", "protocol") or kind == "case"):
        return parent.access
    return "internal"


def _name(syntax: Syntax, node: Node | None) -> str:
    return syntax.text(node).replace("`", "")


def _attribute(syntax: Syntax, node: Node) -> tuple[str, str]:
    name, _, arguments = syntax.one_line(node)[1:].partition("(")
    return name.strip().removeprefix("SwiftUI."), arguments.removesuffix(")")


def _type_after(node: Node, syntax: Syntax, mark: str) -> str:
    """The type that follows a token among the node's children."""
    children = [child for child in node.children if child.type not in _COMMENTS]
    start = next((index + 1 for index, child in enumerate(children) if child.type == mark), len(children))
    pieces = []
    for child in children[start:]:
        if child.type in (*_BODIES, "type_constraints"):
            break
        pieces.append(child)
    if not pieces:
        return ""
    text = syntax.source[pieces[0].start_byte : pieces[-1].end_byte]
    return _IRRELEVANT_TO_CALLERS.sub("", " ".join(mask(text).decode(errors="replace").split()))


def _parameters(node: Node, file: SwiftFile) -> Iterator[Parameter]:
    syntax, builder = file.syntax, ""
    children = [child for child in node.children if child.type not in _COMMENTS]
    for index, child in enumerate(children):
        if child.type == "attribute" and syntax.text(child).endswith("Builder"):
            builder = syntax.text(child)
        elif child.type == "parameter":
            names = [_name(syntax, name) for name in child.children if name.type == "simple_identifier"] or ["_"]
            following = children[index + 1 : index + 3]
            default = following[1] if len(following) == 2 and following[0].type == "=" else None
            label = None if names[0] == "_" else names[0]
            yield Parameter(label, names[-1], _type_after(child, syntax, ":"), default, builder)
            builder = ""


def _properties(node: Node, head: partial[Declaration], syntax: Syntax) -> list[Declaration]:
    binding = child_of_type(node, "value_binding_pattern")
    kind = "let" if syntax.text(binding) == "let" else "var"
    found: list[Declaration] = []
    for index, child in enumerate(node.children):
        if child.type == "pattern":
            found.append(head(kind, _name(syntax, child.child_by_field_name("bound_identifier"))))
        elif found and child.type == "type_annotation":
            found[-1] = replace(found[-1], type=_type_after(child, syntax, ":"))
        elif found and child.type == "computed_property":
            found[-1] = replace(found[-1], body=child)
        elif found and node.field_name_for_child(index) == "value":
            found[-1] = replace(found[-1], value=child)
    # In `let a, b: Int` the last type serves both.
    return [each if each.type or each.value else replace(each, type=found[-1].type) for each in found if each.name]


def _cases(node: Node, head: partial[Declaration], file: SwiftFile) -> list[Declaration]:
    found: list[Declaration] = []
    for index, child in enumerate(node.children):
        if node.field_name_for_child(index) == "raw_value" and found:
            found[-1] = replace(found[-1], value=child)
        elif child.type == "simple_identifier":
            found.append(head("case", _name(file.syntax, child)))
        elif child.type == "enum_type_parameters" and found:
            found[-1] = replace(found[-1], parameters=tuple(_payload(child, file.syntax)))
    return found


def _payload(node: Node, syntax: Syntax) -> Iterator[Parameter]:
    groups: list[list[Node]] = [[]]
    for child in node.children[1:-1]:
        if child.type == ",":
            groups.append([])
        elif child.type not in _COMMENTS:
            groups[-1].append(child)
    for group in filter(None, groups):
        kinds = [child.type for child in group]
        names = [_name(syntax, child) for child in group[: kinds.index(":")]] if ":" in kinds else []
        typed = group[len(names) + bool(names) : kinds.index("=") if "=" in kinds else None]
        label = names[0] if names and names[0] != "_" else None
        default = group[-1] if "=" in kinds else None
        yield Parameter(label, names[-1] if names else "", " ".join(map(syntax.one_line, typed)), default)
