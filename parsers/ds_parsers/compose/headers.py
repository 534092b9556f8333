"""Reads the name, receiver, parameters and types out of one declaration's header."""

from collections.abc import Sequence
from dataclasses import replace

from tree_sitter import Node

from ds_parsers.compose.declarations import Declaration, Supertype
from ds_parsers.compose.grammar import Snippet, parse_header
from ds_parsers.compose.lexer import Span
from ds_parsers.syntax import child_of_type


def read_header(draft: Declaration, header: Span) -> Declaration | None:
    """Complete a declaration from the text between its keyword and its body. None if that is not Kotlin."""
    is_type = draft.kind in ("class", "interface", "object")
    prefix = "class " if is_type else "val " if draft.kind == "val" else "fun "
    snippet = parse_header(draft.file.source, header, prefix + draft.name)
    if snippet.root.has_error or len(snippet.root.named_children) != 1:
        return None
    node = snippet.root.named_children[0]
    name = node.child_by_field_name("name")
    variable = child_of_type(node, "variable_declaration")
    if variable is not None:
        name = variable.children[0]
    if name is None:
        return None
    named = replace(draft, name=draft.name or snippet.text(name))
    if is_type:
        return _with_class_header(named, snippet, node)
    return replace(
        named,
        receiver=_receiver(snippet, node),
        type=_type(snippet, (variable or node).children),
        params=_params(named, snippet, child_of_type(node, "function_value_parameters")),
    )


def _with_class_header(draft: Declaration, snippet: Snippet, node: Node) -> Declaration:
    constructor = child_of_type(node, "primary_constructor")
    listed = child_of_type(node, "delegation_specifiers")
    declaration = replace(
        draft,
        params=_params(draft, snippet, constructor and child_of_type(constructor, "class_parameters")),
        supertypes=tuple(_supertype(snippet, item) for item in (listed.named_children if listed else ())),
    )
    if constructor is not None:
        span = snippet.span(constructor)
        modifiers = _modifiers(snippet, constructor.children)
        notes = tuple(snippet.source.notes_on(span.start, snippet.span(constructor.children[-1]).start))
        declaration.members.append(
            Declaration(
                "constructor", "constructor", draft.file, declaration, span, modifiers, notes, params=declaration.params
            )
        )
    declaration.members.extend(
        replace(param, kind="val", owner=declaration, body=None, members=[])
        for param in declaration.params
        if param.modifiers & {"val", "var"}
    )
    return declaration


def _supertype(snippet: Snippet, node: Node) -> Supertype:
    inner = node.named_children[-1]
    if inner.type not in ("constructor_invocation", "explicit_delegation"):
        return Supertype(snippet.text(inner))
    arguments = child_of_type(inner, "value_arguments")
    return Supertype(snippet.text(inner.children[0]), snippet.span(arguments) if arguments else None)


def _receiver(snippet: Snippet, node: Node) -> str:
    dot = child_of_type(node, ".")
    return snippet.source.one_line(snippet.span(dot.prev_sibling)) if dot and dot.prev_sibling else ""


def _type(snippet: Snippet, parts: Sequence[Node]) -> str:
    colon = next((part for part in parts if part.type == ":"), None)
    if colon is None:
        return ""
    last = colon
    while last.next_sibling and last.next_sibling.type not in ("=", "type_constraints"):
        last = last.next_sibling
    return snippet.source.one_line(snippet.between(colon, last))


def _modifiers(snippet: Snippet, parts: Sequence[Node]) -> frozenset[str]:
    texts = (snippet.text(part) for part in parts if part.type in ("modifiers", "parameter_modifiers", "val", "var"))
    return frozenset(word for text in texts for word in text.split() if word.isalpha())


def _params(function: Declaration, snippet: Snippet, listed: Node | None) -> tuple[Declaration, ...]:
    groups: list[list[Node]] = [[]]
    for child in listed.children[1:-1] if listed else ():
        if child.type == ",":
            groups.append([])
        else:
            groups[-1] += child.children if child.type in ("parameter", "class_parameter") else [child]
    return tuple(_param(function, snippet, parts) for parts in groups if parts)


def _param(function: Declaration, snippet: Snippet, parts: list[Node]) -> Declaration:
    kinds = [part.type for part in parts]
    name = parts[kinds.index(":") - 1]
    span = snippet.span(parts[0], parts[-1])
    return Declaration(
        kind="param",
        name=snippet.text(name),
        file=function.file,
        owner=function.owner,
        span=span,
        modifiers=_modifiers(snippet, parts),
        notes=tuple(snippet.source.notes_on(span.start, snippet.span(name).start)),
        type=_type(snippet, parts),
        body=snippet.between(parts[kinds.index("=")], parts[-1]) if "=" in kinds else None,
    )
