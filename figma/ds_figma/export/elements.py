"""Reads exported React code into a tree of elements, with its helper components expanded."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from ds_figma.export.expressions import Evaluator, Scope, as_text
from ds_figma.export.literals import jsx_text, without_entities
from ds_figma.export.snippets import SNIPPET_TAG, lift_snippets
from ds_indexer.errors import DsError
from ds_parsers.react.grammar import parse_source
from ds_parsers.react.nodes import FUNCTIONS, first_part, parameters, parts, pattern_entries, pattern_of
from ds_parsers.syntax import Syntax

MAX_CHARACTERS = 4_000_000
"""A frame of 500 layers has about 130,000."""

_TEXT = ("jsx_text", "html_character_reference")
_IN_HELPER = "<helper>"
"""A key of the scope, which no identifier can be."""


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    attributes: dict[str, object] = field(default_factory=dict)
    children: tuple[Element | str, ...] = ()
    component: str = ""
    component_id: str = ""
    properties: dict[str, object] = field(default_factory=dict)
    snippet: str = ""
    is_borrowed: bool = False
    """Its id is that of a layer of the main component, not of this instance."""

    def attribute(self, name: str) -> str:
        return as_text(self.attributes.get(name))


def read_elements(code: str) -> tuple[list[Element], bool]:
    """The roots, and whether all of the code could be read."""
    if len(code) > MAX_CHARACTERS:
        raise DsError(f"Figma's code for this node is over {MAX_CHARACTERS} characters; ask for one of its children")
    bare, snippets = lift_snippets(code)
    lost: list[int] = []
    syntax = parse_source(bare, "design.tsx", lost.append)
    module = _Module(syntax, snippets)
    if not (roots := module.roots()):
        raise DsError("the code that Figma exported for this node cannot be read; ask for its children one at a time")
    return roots, not (lost or syntax.root.has_error or module.has_gaps)


class _Module(Evaluator):
    def __init__(self, syntax: Syntax, snippets: list[str]) -> None:
        super().__init__(syntax)
        self._snippets = {str(position): snippet for position, snippet in enumerate(snippets)}
        self._functions: dict[str, Node] = {}
        self._globals: dict[str, object] = {}

    def roots(self) -> list[Element]:
        """Those of the default export, or else of the last function or bare element."""
        main, has_default = None, b"export default" in self.syntax.source
        for statement in parts(self.syntax.root):
            declared = parts(statement)[-1] if statement.type == "export_statement" and parts(statement) else statement
            if declared.type in FUNCTIONS:
                self._functions[self.syntax.text(declared.child_by_field_name("name"))] = declared
            self._declare(declared, self._globals, self._globals)
            if any(child.type == "default" for child in statement.children):
                main = self._functions.get(self.syntax.text(declared), declared)
            elif declared.type in (*FUNCTIONS, "expression_statement") and not has_default:
                main = declared if declared.type in FUNCTIONS else first_part(declared)
        result = self._render(main, {}, is_helper=False) if main and main.type in FUNCTIONS else self.value(main, {})
        return [root for root in self._flattened(result) if isinstance(root, Element)]

    def element(self, node: Node, scope: Scope) -> object:
        opening = node.child_by_field_name("open_tag") or node
        tag = self.syntax.text(opening.child_by_field_name("name"))
        attributes = self._attributes(opening, scope)
        children = tuple(self._children(node, scope)) if opening != node else ()
        if not tag:
            return list(children)
        helper = self._functions.get(tag)
        if helper and (expanded := self._render(helper, attributes | {"children": list(children)}, is_helper=True)):
            return expanded
        element = Element(tag, attributes, children, is_borrowed=bool(scope.get(_IN_HELPER)))
        if tag == SNIPPET_TAG:
            snippet = self._snippets.get(as_text(next(iter(children), "")), element.attribute("options"))
            self.spend(snippet)
            return replace(element, children=(), snippet=snippet)
        return replace(element, component=tag, properties=attributes) if tag[0].isupper() else element

    def _render(self, function: Node, given: dict[str, object], is_helper: bool) -> object:
        own: dict[str, object] = {}
        for parameter in parameters(function)[:1]:
            for key, _, default in pattern_entries(self.syntax, pattern_of(parameter)):
                own[key] = given[key] if given.get(key) is not None else self.value(default, self._globals)
        local = own | {_IN_HELPER: is_helper}
        root = self._run(function.child_by_field_name("body"), local)
        if not isinstance(root, Element) or not (is_helper or own.keys() - {"className"}):
            return root
        marks = {name: value for name, value in given.items() if name.startswith("data-")}
        return replace(
            root,
            attributes=root.attributes | marks,
            component=self.syntax.text(function.child_by_field_name("name")) or root.component,
            # A component with variants gives each one's id as `id="node-1_2"`.
            component_id=root.attribute("data-node-id") or root.attribute("id").removeprefix("node-").replace("_", ":"),
            properties=own,
            is_borrowed=root.is_borrowed and "data-node-id" not in marks,
        )

    def _run(self, body: Node | None, local: dict[str, object]) -> object:
        """Older exports choose a variant with `if`, each branch of which only returns."""
        scope = ChainMap(local, self._globals)
        if body is None or body.type != "statement_block":
            return self.value(body, scope)
        for statement in parts(body):
            self._declare(statement, local, scope)
            if statement.type == "if_statement" and self.field(statement, "condition", scope):
                branch = statement.child_by_field_name("consequence") or statement
                statement = parts(branch)[-1] if branch.type == "statement_block" and parts(branch) else branch
            if statement.type == "return_statement":
                return self.value(first_part(statement), scope)
        return None

    def _declare(self, statement: Node, names: dict[str, object], scope: Scope) -> None:
        if statement.type == "import_statement":  # With Figma's Download setting, assets are imported files.
            names[self.syntax.text(first_part(statement))] = self.field(statement, "source", scope)
        for declarator in parts(statement) if statement.type == "lexical_declaration" else ():
            name, value = (declarator.child_by_field_name(part) for part in ("name", "value"))
            if value and value.type in FUNCTIONS:
                self._functions[self.syntax.text(name)] = value
            else:
                names[self.syntax.text(name)] = self.value(value, scope)

    def _attributes(self, opening: Node, scope: Scope) -> dict[str, object]:
        found: dict[str, object] = {}
        for attribute in opening.children_by_field_name("attribute"):
            if attribute.type != "jsx_attribute":
                continue
            key, *given = attribute.named_children
            name = self.syntax.text(key)
            if not given:
                found[name] = True
            elif given[0].type == "string" or name == "options":
                found[name] = without_entities(self.syntax.text(given[0])[1:-1])
                self.spend(found[name])
            else:
                found[name] = self.value(given[0], scope)
        return found

    def _children(self, node: Node, scope: Scope) -> Iterator[Element | str]:
        opening, *inside = (child for child in node.named_children if child.type not in _TEXT)
        position = opening.end_byte
        for child in inside:
            yield from self._flattened(jsx_text(self.syntax.source[position : child.start_byte].decode()))
            yield from self._flattened(self.value(child, scope))
            position = child.end_byte

    def _flattened(self, value: object) -> Iterator[Element | str]:
        pending = [value]
        while pending:
            item = pending.pop()
            self.spend(item)
            if isinstance(item, list):
                pending.extend(reversed(item))
            elif item and isinstance(item, Element | str):
                yield item
