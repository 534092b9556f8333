"""Runs the bodies of functions and computed properties, as far as their conditions can be decided."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from tree_sitter import Node

from ds_parsers.swiftui.declarations import Declaration
from ds_parsers.swiftui.lexical import holds_on_ios
from ds_parsers.swiftui.reader import parts
from ds_parsers.swiftui.symbols import Symbols, Type
from ds_parsers.swiftui.values import NIL, Case, Instance, Value
from ds_parsers.syntax import Syntax, child_of_type, descendants

MAX_BLOCK_DEPTH = 24
"""Bodies and branches within each other. It keeps recursion in the code from becoming ours."""

_CONTROL = frozenset(
    "control_transfer_statement property_declaration assignment guard_statement if_statement switch_statement".split()
)


@dataclass(frozen=True, slots=True)
class Scope:
    at: Declaration
    subject: Value = None
    """`self`."""
    names: dict[str, Value] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    """The written types of local variables."""

    def text(self, node: Node | None) -> str:
        return self.at.file.syntax.text(node).replace("`", "")


@dataclass(frozen=True, slots=True)
class _Returned:
    value: Value


class Statements:
    def __init__(self, symbols: Symbols, evaluate: Callable[[Node | None, Scope, Type | None], Value]) -> None:
        self._symbols = symbols
        self._evaluate = evaluate
        self._table = cache(_switch_table)
        self._depth = 0

    def result(self, body: Node, scope: Scope, expected: Type | None) -> Value:
        getter = child_of_type(body, "computed_getter")
        returned = self._run(getter or body, scope, expected)
        return returned.value if returned else None

    def branch(self, node: Node, scope: Scope, expected: Type | None) -> Value:
        """An `if` or a `switch` used as an expression."""
        returned = self._step(node, scope, expected)
        return returned.value if returned else None

    def _run(self, holder: Node, scope: Scope, expected: Type | None) -> _Returned | None:
        if self._depth >= MAX_BLOCK_DEPTH:
            return _Returned(None)
        self._depth += 1
        returned = self._run_block(holder, scope, expected)
        self._depth -= 1
        return returned

    def _run_block(self, holder: Node, scope: Scope, expected: Type | None) -> _Returned | None:
        block = holder if holder.type == "statements" else child_of_type(holder, "statements")
        branches = scope.at.file.branches
        live = [each for each in (parts(block) if block else ()) if holds_on_ios(branches.at(each.start_byte))]
        for statement in live or (parts(block) if block else ()):
            if statement.type in _CONTROL:
                if returned := self._step(statement, scope, expected):
                    return returned
            elif len(live) <= 1 or scope.text(statement).startswith("self.init"):
                return _Returned(self._evaluate(statement, scope, expected))
        return None

    def _step(self, node: Node, scope: Scope, expected: Type | None) -> _Returned | None:
        if node.type == "control_transfer_statement":
            result = node.child_by_field_name("result")
            return None if scope.text(node) == "break" else _Returned(self._evaluate(result, scope, expected))
        if node.type == "property_declaration":
            name = scope.text(node.child_by_field_name("name"))
            scope.types[name] = scope.text(child_of_type(node, "type_annotation")).lstrip(": ")
            scope.names[name] = self._evaluate(node.child_by_field_name("value"), scope, self._type_of(name, scope))
        elif node.type == "assignment":
            return self._assign(node, scope, expected)
        elif node.type == "guard_statement":
            # A guard's fallback is the exception, so one that cannot be decided is taken to pass.
            if self._condition(node, scope) is False:
                return self._run(node, scope, expected)
        elif node.type == "if_statement":
            return self._if(node, scope, expected)
        else:
            return self._switch(node, scope, expected)
        return None

    def _assign(self, node: Node, scope: Scope, expected: Type | None) -> _Returned | None:
        target = scope.text(node.child_by_field_name("target"))
        is_plain = scope.text(node.child_by_field_name("operator")) == "="
        result = node.child_by_field_name("result") if is_plain else None
        if target == "self":
            return _Returned(self._evaluate(result, scope, expected))
        value = self._evaluate(result, scope, self._type_of(target, scope))
        holder, _, name = target.rpartition(".")
        if not holder and name in scope.names:
            scope.names[name] = value
        elif holder in ("", "self") and isinstance(scope.subject, Instance):
            scope.subject.fields[name] = value
        elif isinstance(local := scope.names.get(holder), Instance):
            scope.names[holder] = Instance(local.type, {**local.fields, name: value})
        else:
            scope.names[holder.partition(".")[0]] = None
        return None

    def _type_of(self, target: str, scope: Scope) -> Type | None:
        """Of a local variable, or of a property of `self`."""
        if target in scope.types:
            return self._symbols.resolve(scope.types[target], scope.at)
        owner = self._symbols.owner(scope.at)
        found = self._symbols.members(owner).get(target.removeprefix("self.")) if owner else None
        return self._symbols.resolve(found[0].type, found[0]) if found else None

    def _if(self, node: Node, scope: Scope, expected: Type | None) -> _Returned | None:
        current: Node | None = node
        while current and current.type == "if_statement":
            holds = self._condition(current, scope)
            if holds is None:
                return _Returned(None)
            children = parts(current)
            split = next((index for index, each in enumerate(children) if each.type == "else"), len(children))
            taken = children[:split] if holds else children[split:]
            current = next((each for each in reversed(taken) if each.type in ("statements", "if_statement")), None)
        return self._run(current, scope, expected) if current else None

    def _condition(self, node: Node, scope: Scope) -> bool | None:
        clauses = node.children_by_field_name("condition")
        if clauses and clauses[0].type == "value_binding_pattern":
            value = self._evaluate(clauses[-1], scope, None) if len(clauses) <= 3 else None
            scope.names[scope.text(node.child_by_field_name("bound_identifier"))] = value
            return None if value is None else value != NIL
        if len(clauses) != 1:
            return None
        holds = clauses[0].type == "availability_condition" or self._evaluate(clauses[0], scope, None)
        return holds if isinstance(holds, bool) else None

    def _switch(self, node: Node, scope: Scope, expected: Type | None) -> _Returned | None:
        subject = self._evaluate(node.child_by_field_name("expr"), scope, None)
        table = self._table(node, scope.at.file.syntax)
        if not isinstance(subject, Case) or (found := table.get(subject.name) or table.get("")) is None:
            return _Returned(None)
        entry, pattern = found
        if pattern and subject.payload:
            bound = [scope.text(each) for each in descendants(pattern, {"pattern"}) if each != pattern.children[0]]
            names = [text.split()[-1] for text in bound if "(" not in text]
            scope.names.update(zip(names, (value for _, value in subject.payload), strict=False))
        return self._run(entry, scope, expected)


def _switch_table(node: Node, syntax: Syntax) -> dict[str, tuple[Node, Node | None]]:
    """Each case's entry and pattern, with `default` under "". Empty if a `where` clause leaves the choice open."""
    table: dict[str, tuple[Node, Node | None]] = {}
    for entry in (each for each in node.children if each.type == "switch_entry"):
        if child_of_type(entry, "where_keyword"):
            return {}
        if child_of_type(entry, "default_keyword"):
            table.setdefault("", (entry, None))
        for pattern in (each for each in entry.children if each.type == "switch_pattern"):
            name = syntax.text(pattern).partition("(")[0].rpartition(".")[2].strip("` ")
            table.setdefault(name, (entry, pattern))
    return table
