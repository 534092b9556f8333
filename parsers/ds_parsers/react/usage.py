"""What an app's JSX and TypeScript use."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from textwrap import dedent

from tree_sitter import Node, Query, QueryCursor

from ds_parsers.react.dom import elements_by_attribute
from ds_parsers.react.grammar import allows_jsx, language, parse_source
from ds_parsers.react.nodes import FUNCTIONS, first_part, parts, unquoted, unwrap
from ds_parsers.react.scopes import WHOLE_MODULE, Link, Scope, bind
from ds_parsers.react.styling import styling
from ds_parsers.syntax import Syntax, child_of_type, line_of
from ds_parsers.usage import Argument, Call, Mention, Reference, Usage

MAX_ALTERNATIVES = 16
"""The branches of nested conditionals that are followed in one value."""
MAX_MEMBERS = 8
"""Of one `a.b.c`. No library's names go deeper."""

_SCRIPT = """
(variable_declarator name: (identifier) @declared)
(function_declaration name: (_) @hoisted) (function_expression name: (_) @declared)
(class_declaration name: (_) @hoisted) (enum_declaration name: (_) @hoisted) (internal_module name: (_) @hoisted)
(required_parameter pattern: (identifier) @declared) (optional_parameter pattern: (identifier) @declared)
(arrow_function parameter: (_) @declared) (for_in_statement left: (identifier) @declared)
(catch_clause parameter: (identifier) @declared) (shorthand_property_identifier_pattern) @declared
(pair_pattern value: (identifier) @declared) (assignment_pattern left: (identifier) @declared)
(array_pattern (identifier) @declared) (rest_pattern (identifier) @declared)
(member_expression object: (identifier) @owner)
(pair value: [(string) (number)]) @setting
(string_fragment) @text
"""
_JSX = "[(jsx_opening_element) (jsx_self_closing_element)] @element"
_TAGS = ("jsx_opening_element", "jsx_self_closing_element", "jsx_closing_element")
_BLOCKS = FUNCTIONS | {"statement_block", "program"}
_NEXT_ROOT = re.compile(r">([ \t]*\n(?:[ \t]*(?://[^\n]*)?\n)*)(?=<[A-Za-z>])")
_RETARGETING = frozenset({"as", "component", "forwardedAs", "renderRoot"})
# React's own, and those that a compiler plugin takes away.
_FREE = frozenset({"key", "ref", "children", "css", "tw"})
_FIGMA = re.compile(r"data-(?:node-id|figma[\w-]*|layer(?:-name)?)")
_PROPERTY = re.compile(r"(?<![\w-])--[\w-]++(?=[\"'`]?\]?(?: as \w+\])?\s*[:,])")
_UNREADABLE = "the statement here, which has a syntax error"


@cache
def _query(jsx: bool) -> Query:
    return Query(language(jsx), _SCRIPT + _JSX * jsx)


def read_usage(code: str, filename: str) -> Usage:
    syntax, gaps = _parse(code, filename)
    captured = QueryCursor(_query(allows_jsx(filename))).captures(syntax.root)
    nodes = {name: sorted(found, key=lambda node: node.start_byte) for name, found in captured.items()}
    names = _Names(syntax, nodes.get("declared", []), nodes.get("hoisted", []))
    references, primitives, leftovers = [], [], []
    for element in nodes.get("element", ()):
        tag = element.child_by_field_name("name")
        if tag is None:
            continue
        call, written = _call(syntax, element), syntax.text(tag)
        labelled = [each for each in call.arguments if each.label]
        leftovers += [Mention(each.label or "", each.line) for each in labelled if _FIGMA.fullmatch(each.label or "")]
        if written[:1].islower() and "." not in written:
            primitives.append(Mention(_primitive(written, call), line_of(tag)))
        elif reference := names.reference(written.split("."), tag, call):
            references.append(reference)
    for owner in nodes.get("owner", ()):
        path = _member_path(syntax, owner)
        if path and (reference := names.reference(path, owner, None)):
            references.append(reference)
    variables, raw_values = styling(syntax, nodes.get("text", []), nodes.get("setting", []))
    properties = frozenset(_PROPERTY.findall(code))
    return Usage(
        imports=tuple(names.imports),
        self_contained=True,
        declared=properties,
        exposed=properties,
        references=tuple(references),
        variables=variables,
        primitives=tuple(primitives),
        raw_values=raw_values,
        leftovers=tuple(leftovers),
        gaps=(*gaps, *names.gaps),
    )


def _parse(code: str, filename: str) -> tuple[Syntax, list[Mention]]:
    """A fragment may have several elements side by side, which a program may not."""
    attempts = []
    for text in dict.fromkeys((code, _NEXT_ROOT.sub(r">;\1", dedent(code)))):
        lost: list[int] = []
        syntax = parse_source(text, filename, lost.append)
        lines = sorted({*_error_lines(syntax.root), *lost})
        attempts.append((syntax, [Mention(_UNREADABLE, line) for line in lines]))
        if not lines:
            break
    return min(attempts, key=lambda attempt: len(attempt[1]))


def _error_lines(root: Node) -> Iterator[int]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield line_of(node)
        else:
            pending += [child for child in node.children if child.has_error]


class _Names:
    """What each name means at a place in the file."""

    def __init__(self, syntax: Syntax, declared: list[Node], hoisted: list[Node]) -> None:
        self._declared = _scopes(syntax, declared, hoisted)
        self.imports: list[Reference] = []
        self.gaps: list[Mention] = []
        self._links: dict[str, Link] = {}
        for statement in syntax.root.named_children:
            source = statement.child_by_field_name("source")
            if source is None or statement.has_error:
                continue
            scope = bind(Scope(Path(), syntax), [statement])
            self._links |= scope.imports
            lines = {syntax.text(item.child_by_field_name("name")): line_of(item) for item in _specifiers(statement)}
            paths = [_path(link) for link in (*scope.imports.values(), *scope.exports.values())]
            for path in paths or [()]:
                line = lines.get("".join(path), line_of(statement))
                self.imports.append(Reference(path, line, unquoted(syntax, source)))
        self.gaps += [
            Mention(f"what is loaded with {found[1].decode()}()", syntax.source.count(b"\n", 0, found.start()) + 1)
            for found in re.finditer(rb"\}\s*=\s*(?:await )?(require|import)\(", syntax.source)
        ]

    def reference(self, path: list[str], at: Node, call: Call | None) -> Reference | None:
        spans = self._declared.get(path[0], [])
        before = bisect_right(spans, at.start_byte, key=lambda span: span[0])
        if before and at.start_byte < spans[before - 1][1]:
            return None
        if link := self._links.get(path[0]):
            return Reference((*_path(link), *path[1:]), line_of(at), link.specifier, call)
        is_react = path[0] in ("React", "Fragment", "Suspense", "StrictMode", "Profiler", "this")
        return None if is_react else Reference(tuple(path), line_of(at), None, call, ambiguous=call is None)


def _scopes(syntax: Syntax, declared: list[Node], hoisted: list[Node]) -> dict[str, list[tuple[int, int]]]:
    """For each name, the outermost blocks that declare it, in order."""
    blocks = []
    for name, start in [*((node, node) for node in declared), *((node, node.parent) for node in hoisted)]:
        block = start and start.parent
        while block and block.type not in _BLOCKS:
            block = block.parent
        blocks.append((syntax.text(name), (block or syntax.root).byte_range))
    found: dict[str, list[tuple[int, int]]] = {}
    for text, span in sorted(blocks, key=lambda each: (each[1][0], -each[1][1])):
        spans = found.setdefault(text, [])
        if not spans or spans[-1][1] <= span[0]:
            spans.append(span)
    return found


def _path(link: Link) -> tuple[str, ...]:
    return () if link.name == WHOLE_MODULE else (link.name,)


def _specifiers(statement: Node) -> list[Node]:
    clause = child_of_type(statement, "import_clause")
    return parts(child_of_type(clause or statement, "named_imports", "export_clause"))


def _member_path(syntax: Syntax, owner: Node) -> list[str]:
    """Empty for a tag's name, which is read with its element. What is assigned to need not exist yet."""
    path, node = [syntax.text(owner)], owner
    while (outer := node.parent) and outer.type == "member_expression" and len(path) < MAX_MEMBERS:
        path.append(syntax.text(outer.child_by_field_name("property")))
        node = outer
    if outer and outer.type in _TAGS:
        return []
    return path[:-1] if outer and outer.type == "assignment_expression" and outer.children[0] == node else path


def _call(syntax: Syntax, element: Node) -> Call:
    arguments, spreads = [], element.has_error
    for attribute in element.children_by_field_name("attribute"):
        if attribute.type != "jsx_attribute":
            spreads |= bool(parts(attribute))
            continue
        name, *value = parts(attribute)
        label = syntax.text(name)
        is_free = label in _FREE or not label.isidentifier() or element.has_error
        literals = _literals(syntax, value[0]) if value else ()
        native_to = elements_by_attribute().get(label, ())
        arguments.append(Argument(label, line_of(name), literals, native_to=native_to, free=is_free))
    if element.type == "jsx_opening_element":
        arguments.append(Argument("children", line_of(element), trailing=True, free=True))
    return Call(tuple(arguments), spreads, any(each.label in _RETARGETING for each in arguments))


def _literals(syntax: Syntax, value: Node) -> tuple[str, ...]:
    found, pending = [], [value]
    for node in pending:
        node = unwrap(node) if node.type == "parenthesized_expression" else node
        text = syntax.text(node) if node.type in ("string", "template_string", "number") else ""
        if node.type == "jsx_expression":
            pending += filter(None, [first_part(node)])
        elif node.type == "ternary_expression" and len(pending) < MAX_ALTERNATIVES:
            pending += parts(node)[1:]
        elif text.isdigit():
            found.append(text)
        elif text and node.type != "number" and not re.search(r"\\|\$\{|&", text):
            found.append(json.dumps(text[1:-1], ensure_ascii=False))
    return tuple(found)


def _primitive(tag: str, call: Call) -> str:
    kind = next((each.literals[0] for each in call.arguments if each.label == "type" and each.literals), None)
    return "type:" + kind.strip('"') if tag == "input" and kind else tag
