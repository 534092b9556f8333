"""Small questions about TypeScript syntax nodes."""

from collections.abc import Iterator

from tree_sitter import Node

from ds_parsers.syntax import Syntax

FUNCTIONS = frozenset({"arrow_function", "function_expression", "function_declaration", "method_definition"})
CLASSES = frozenset({"class", "class_declaration", "abstract_class_declaration"})
_WRAPPERS = frozenset({"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"})
_HOLDS_STATEMENTS = ("_statement", "_clause", "statement_block", "switch_body", "switch_case", "switch_default")


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [] if node is None else [child for child in node.named_children if child.type != "comment"]


def first_part(node: Node | None) -> Node | None:
    return next(iter(parts(node)), None)


def field_parts(node: Node, name: str) -> list[Node]:
    return parts(node.child_by_field_name(name))


def unwrap(node: Node) -> Node:
    """An expression without its parentheses, casts and `!`."""
    while node.type in _WRAPPERS and (inner := first_part(node)):
        node = inner
    return node


def unquoted(syntax: Syntax, node: Node | None) -> str:
    """The text of a name, or the content of a string."""
    text = syntax.text(node)
    return text[1:-1] if text.startswith(("'", '"', "`")) else text


def entries(syntax: Syntax, node: Node | None) -> dict[str, Node]:
    """The plainly named values of an object literal."""
    found = {}
    for entry in parts(node and unwrap(node)):
        if entry.type == "shorthand_property_identifier":
            found[syntax.text(entry)] = entry
        elif entry.type == "pair" and (value := entry.child_by_field_name("value")):
            found[unquoted(syntax, entry.child_by_field_name("key"))] = value
    return found


def pattern_entries(syntax: Syntax, pattern: Node) -> Iterator[tuple[str, Node, Node | None]]:
    """Each (key, target, default) of a destructuring pattern. The key of the rest is `...`."""
    for position, entry in enumerate(parts(pattern)):
        key, target, default = None, entry, None
        if entry.type == "pair_pattern":
            key = unquoted(syntax, entry.child_by_field_name("key"))
            target = entry.child_by_field_name("value") or entry
        if target.type in ("assignment_pattern", "object_assignment_pattern"):
            target, default = target.child_by_field_name("left") or target, target.child_by_field_name("right")
        if entry.type == "rest_pattern":
            key, target = "...", first_part(entry) or entry
        yield key or (str(position) if pattern.type == "array_pattern" else syntax.text(target)), target, default


def parameters(function: Node) -> list[Node]:
    """The parameters of a function or signature, without `this`."""
    if single := function.child_by_field_name("parameter"):
        return [single]
    return [node for node in field_parts(function, "parameters") if pattern_of(node).type != "this"]


def pattern_of(parameter: Node) -> Node:
    return parameter.child_by_field_name("pattern") or parameter


def returned(function: Node) -> list[Node]:
    """The expressions that a function itself returns, in source order."""
    body = function.child_by_field_name("body")
    if body is None or body.type != "statement_block":
        return [body] if body else []
    found, pending = [], [body]
    while pending:
        node = pending.pop()
        if node.type == "return_statement":
            found.extend(parts(node))
        elif node.type.endswith(_HOLDS_STATEMENTS):
            pending.extend(reversed(node.named_children))
    return found
