"""What one file, namespace or function body declares, imports and exports. Nothing is resolved here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tree_sitter import Node

from ds_parsers.react.nodes import CLASSES, FUNCTIONS, first_part, parts, pattern_entries, unquoted
from ds_parsers.syntax import Syntax, child_of_type

NAMESPACES = frozenset({"internal_module", "module"})
VALUES = FUNCTIONS | CLASSES | {"variable_declarator", "function_signature", "enum_declaration", "export_statement"}
"""The kinds of declaration that make a value. An `export_statement` is the default export of an expression."""
TYPES = CLASSES | {"interface_declaration", "type_alias_declaration", "enum_declaration"}
WHOLE_MODULE = "*"

_NAMED = (VALUES | TYPES | NAMESPACES) - {"export_statement"}


@dataclass(frozen=True, slots=True)
class Link:
    """A name in another module, or in this scope when there is no specifier."""

    specifier: str | None
    name: str
    type_only: bool = False


@dataclass(frozen=True, slots=True)
class Declaration:
    node: Node
    statement: Node
    """The whole statement, which is what a doc comment stands before."""
    key: str | None = None
    """For a destructured variable, the property or position that it takes."""

    @property
    def value(self) -> Node | None:
        """The expression that a variable or default export holds; a function or class is its own value."""
        kind = self.node.type
        if kind in ("variable_declarator", "export_statement"):
            return self.node.child_by_field_name("value")
        return self.node if kind in FUNCTIONS or kind in CLASSES else None


@dataclass(frozen=True, slots=True, eq=False)
class Symbol:
    """Every declaration of one name in one scope. With none, it stands for the module that `scope` is."""

    name: str
    scope: Scope
    declarations: list[Declaration] = field(default_factory=list)
    assigned: dict[str, Declaration] = field(default_factory=dict)
    """The right-hand side of each `Name.member = ...`."""

    def declared(self, kinds: frozenset[str]) -> list[Declaration]:
        return [declaration for declaration in self.declarations if declaration.node.type in kinds]

    @property
    def definition(self) -> Declaration | None:
        """The declaration of its value. Of a function's overloads, that is the last, which has the body."""
        return next(reversed(self.declared(VALUES)), None)


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    path: Path
    syntax: Syntax
    parent: Scope | None = None
    symbols: dict[str, Symbol] = field(default_factory=dict)
    imports: dict[str, Link] = field(default_factory=dict)
    exports: dict[str, Link] = field(default_factory=dict)
    type_exports: dict[str, Link] = field(default_factory=dict)
    """A type or namespace that is exported under the name of a value from elsewhere."""
    stars: list[Link] = field(default_factory=list)
    augments: list[tuple[str, Node]] = field(default_factory=list)
    """The specifier and body of each `declare module "x"`."""

    @property
    def is_declaration_file(self) -> bool:
        return self.path.name.endswith((".d.ts", ".d.mts", ".d.cts"))

    def inner(self, statements: Iterable[Node]) -> Scope:
        return bind(Scope(self.path, self.syntax, self), statements)


def bind(scope: Scope, statements: Iterable[Node]) -> Scope:
    for statement in statements:
        if statement.type == "import_statement":
            _bind_import(scope, statement)
        elif statement.type == "export_statement":
            _bind_export(scope, statement)
        else:
            _declare(scope, statement, statement)
    return scope


def _declare(scope: Scope, node: Node, statement: Node) -> list[str]:
    """Record a declaration, and return the names that it makes."""
    if node.type in ("ambient_declaration", "expression_statement"):
        node = first_part(node) or node
    if node.type in ("lexical_declaration", "variable_declaration"):
        return [name for declarator in parts(node) for name in _declare(scope, declarator, statement)]
    if node.type == "assignment_expression":
        _bind_assignment(scope, node, statement)
    name = node.child_by_field_name("name") if node.type in _NAMED else None
    if name is None:
        return []
    if name.type == "string":
        scope.augments.append((unquoted(scope.syntax, name), node.child_by_field_name("body") or node))
        return []
    keys: dict[str, str | None] = {scope.syntax.text(name): None}
    if name.type.endswith("_pattern"):
        keys = {scope.syntax.text(target): key for key, target, _ in pattern_entries(scope.syntax, name)}
    for text, key in keys.items():
        _symbol(scope, text).declarations.append(Declaration(node, statement, key))
    return list(keys)


def _symbol(scope: Scope, name: str) -> Symbol:
    if name not in scope.symbols:
        scope.symbols[name] = Symbol(name, scope)
    return scope.symbols[name]


def _bind_assignment(scope: Scope, node: Node, statement: Node) -> None:
    owner, _, member = scope.syntax.text(node.child_by_field_name("left")).rpartition(".")
    owner = owner.lstrip("(").partition(" as ")[0]
    if owner in scope.symbols and (value := node.child_by_field_name("right")):
        scope.symbols[owner].assigned[member] = Declaration(value, statement)


def _bind_import(scope: Scope, statement: Node) -> None:
    syntax = scope.syntax
    specifier = unquoted(syntax, statement.child_by_field_name("source"))
    type_only = child_of_type(statement, "type") is not None
    for clause in parts(child_of_type(statement, "import_clause")):
        if clause.type == "identifier":
            scope.imports[syntax.text(clause)] = Link(specifier, "default", type_only)
        elif clause.type == "namespace_import":
            scope.imports[syntax.text(first_part(clause))] = Link(specifier, WHOLE_MODULE, type_only)
        else:
            scope.imports.update(_links(syntax, clause, specifier, type_only))
    if required := child_of_type(statement, "import_require_clause"):
        specifier = unquoted(syntax, required.child_by_field_name("source"))
        scope.imports[syntax.text(first_part(required))] = Link(specifier, WHOLE_MODULE)


def _links(syntax: Syntax, clause: Node, specifier: str | None, type_only: bool) -> dict[str, Link]:
    links = {}
    for item in parts(clause):
        name = unquoted(syntax, item.child_by_field_name("name"))
        alias = unquoted(syntax, item.child_by_field_name("alias"))
        links[alias or name] = Link(specifier, name, type_only or child_of_type(item, "type") is not None)
    return links


def _export(scope: Scope, name: str, link: Link, *, is_type: bool) -> None:
    earlier = scope.exports.setdefault(name, link)
    if earlier != link:
        scope.exports[name], scope.type_exports[name] = (earlier, link) if is_type else (link, earlier)


def _bind_export(scope: Scope, statement: Node) -> None:
    syntax = scope.syntax
    if declaration := statement.child_by_field_name("declaration"):
        is_default = child_of_type(statement, "default") is not None
        for name in _declare(scope, declaration, statement):
            is_type = not scope.symbols[name].declared(VALUES)
            _export(scope, "default" if is_default else name, Link(None, name), is_type=is_type)
        return
    specifier = unquoted(syntax, statement.child_by_field_name("source")) or None
    # Read from the text, because the repaired copy has no `type` before a star.
    type_only = syntax.text(statement).removeprefix("export").lstrip().startswith("type")
    if clause := child_of_type(statement, "export_clause"):
        for name, link in _links(syntax, clause, specifier, type_only).items():
            _export(scope, name, link, is_type=link.type_only)
    elif namespace := child_of_type(statement, "namespace_export"):
        scope.exports[unquoted(syntax, first_part(namespace))] = Link(specifier, WHOLE_MODULE, type_only)
    elif specifier:
        scope.stars.append(Link(specifier, WHOLE_MODULE, type_only))
    elif value := child_of_type(statement, "identifier"):
        if not child_of_type(statement, "namespace"):
            scope.exports["default"] = Link(None, syntax.text(value))
        if child_of_type(statement, "="):
            scope.stars.append(Link(None, syntax.text(value)))
    elif statement.child_by_field_name("value"):
        _symbol(scope, "default").declarations.append(Declaration(statement, statement))
        scope.exports["default"] = Link(None, "default")
