"""Works out constant expressions from their syntax, for one appearance. Nothing of the library is run."""

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from ds_parsers.swiftui.arithmetic import NUMBER_LITERALS, OPERATIONS, calculate, is_negation, read_number
from ds_parsers.swiftui.assets import HIGH_CONTRAST, Asset
from ds_parsers.swiftui.constructors import COLOR_TYPES, FONT_TYPES, Constructors, adjusted, is_color_type
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration
from ds_parsers.swiftui.overloads import misfits, preferred, slot_of
from ds_parsers.swiftui.reader import parts
from ds_parsers.swiftui.signatures import is_memberwise
from ds_parsers.swiftui.statements import Scope, Statements
from ds_parsers.swiftui.symbols import Symbols, Type
from ds_parsers.swiftui.values import NIL, Arguments, Case, Instance, Rgba, SystemColor, Value
from ds_parsers.syntax import child_of_type

MAX_DEPTH = 48
"""Expressions within expressions, through every alias and call. Ends cycles."""
MAX_STEPS = 20_000
"""Expressions visited for one token. A theme's initialiser may set a few thousand values."""

_TRANSPARENT = frozenset({"as_expression", "try_expression", "postfix_expression", "tuple_expression"})
_TYPE_PATH = re.compile(r"(?:[A-Z]\w*\.)+[A-Z]\w*")
_APPEARANCE = frozenset({"userInterfaceStyle", "colorScheme"})
_Written = Sequence[tuple[str | None, Node | None]]


class Evaluator:
    def __init__(self, symbols: Symbols, mode: str, assets: Mapping[str, Asset]) -> None:
        self._symbols = symbols
        self._appearance = Case(mode.removesuffix(HIGH_CONTRAST))
        self._constructors = Constructors(mode, assets)
        self._statements = Statements(symbols, self._value)
        self._statics: dict[Declaration, Value] = {}
        self._depth = self._steps = 0

    def read(self, declaration: Declaration, subject: Value = None, arguments: Sequence[Value] = ()) -> Value:
        """A property of `subject`, or a function's result for these values of its required parameters."""
        self._steps = 0
        if declaration.kind in PROPERTY_KINDS:
            return self._property(declaration, subject)
        required = (each.name for each in declaration.parameters if each.required)
        return self._invoke(declaration, subject, dict(zip(required, arguments, strict=False)))

    def member(self, subject: Value, name: str) -> Value:
        self._steps = 0
        return self._member(subject, name)

    def _value(self, node: Node | None, scope: Scope, expected: Type | None) -> Value:
        self._steps += 1
        if node is None or self._depth >= MAX_DEPTH or self._steps > MAX_STEPS:
            return None
        self._depth += 1
        value = self._expression(node, scope, expected)
        self._depth -= 1
        return self._coerced(value, expected)

    def _expression(self, node: Node, scope: Scope, expected: Type | None) -> Value:
        kind, part = node.type, node.child_by_field_name
        if kind in ("call_expression", "constructor_expression"):
            return self._call(node, scope, expected)
        if kind in OPERATIONS or is_negation(node):
            return calculate(node, lambda operand: self._value(operand, scope, expected))
        if kind == "prefix_expression" and node.children[0].type == ".":
            return self._value(node.children[-1], scope, expected)
        if kind == "simple_identifier" and _has_dot(node, scope):
            return self._implicit(scope.text(node), expected)
        if kind == "navigation_expression":
            return self._navigation(node, scope, expected)
        if kind in ("simple_identifier", "user_type", "self_expression"):
            return self._named(scope.text(node), scope)
        if kind in _TRANSPARENT:
            inner = part("expr") or part("target") or (parts(node)[0] if len(parts(node)) == 1 else None)
            return self._value(inner, scope, expected)
        if kind in ("if_statement", "switch_statement"):
            return self._statements.branch(node, scope, expected)
        if kind in ("ternary_expression", "nil_coalescing_expression", "equality_expression"):
            return self._choice(node, scope, expected)
        return self._literal(node, scope)

    def _implicit(self, name: str, expected: Type | None) -> Value:
        if expected and name in self._symbols.members(expected):
            return self._member(expected, name)
        found = self._member(expected, name)
        return Case(name) if found is None else found

    def _navigation(self, node: Node, scope: Scope, expected: Type | None) -> Value:
        if _TYPE_PATH.fullmatch(scope.text(node)):
            named = self._symbols.resolve(scope.text(node), scope.at)
            if named and named.declarations:
                return named
        name = scope.text(node.child_by_field_name("suffix")).lstrip(". \n")
        return (
            self._appearance
            if name in _APPEARANCE
            else self._member(self._value(node.child_by_field_name("target"), scope, expected), name)
        )

    def _literal(self, node: Node, scope: Scope) -> Value:
        kind = node.type
        if kind in NUMBER_LITERALS:
            return read_number(scope.text(node))
        if kind == "line_string_literal":
            return None if child_of_type(node, "interpolated_expression") else scope.text(node)[1:-1]
        if kind == "array_literal":
            return [self._value(each, scope, None) for each in parts(node)]
        if kind == "dictionary_literal":
            pairs = zip(node.children_by_field_name("key"), node.children_by_field_name("value"), strict=False)
            return {scope.text(key).rpartition(".")[2]: self._value(value, scope, None) for key, value in pairs}
        if kind == "playground_literal":
            labelled = (each.partition(":") for each in scope.text(node).partition("(")[2].rstrip(")").split(","))
            channels = tuple((label.strip(), read_number(text.strip())) for label, _, text in labelled)
            return self._constructors.call("Color", "init", channels)
        constants: dict[str, Value] = {"boolean_literal": scope.text(node) == "true", "nil": NIL}
        return constants.get(kind)

    def _choice(self, node: Node, scope: Scope, expected: Type | None) -> Value:
        part = node.child_by_field_name
        if node.type == "nil_coalescing_expression":
            first = self._value(part("value"), scope, expected)
            return self._value(part("if_nil"), scope, expected) if first == NIL else first
        # `a == b ? c : d` may be nested either way round.
        rest = part("rhs")
        ternary = node if rest is None else rest if rest.type == "ternary_expression" else None
        if rest is None:
            holds = self._value(part("condition"), scope, None)
        else:
            compared = ternary.child_by_field_name("condition") if ternary else rest
            left, right = (self._value(each, scope, None) for each in (part("lhs"), compared))
            if left is None or right is None:
                return None
            same = left.name == right.name if isinstance(left, Case) and isinstance(right, Case) else left == right
            holds = same == (scope.text(part("op")) == "==")
        if ternary is None or not isinstance(holds, bool):
            return holds if ternary is None else None
        return self._value(ternary.child_by_field_name("if_true" if holds else "if_false"), scope, expected)

    def _coerced(self, value: Value, expected: Type | None) -> Value:
        """A `.name` that was met before its type was known."""
        if isinstance(value, Case) and value.type is None and expected and value != NIL and not value.payload:
            found = self._member(expected, value.name)
            return value if found is None else found
        return value

    def _named(self, name: str, scope: Scope) -> Value:
        if name in scope.names:
            return scope.names[name]
        if name == "self":
            return self._symbols.owner(scope.at) if scope.at.is_static else scope.subject
        if name in _APPEARANCE:
            return self._appearance
        if name == "rawValue":
            return self._member(scope.subject, name)
        found = next((each for each in self._in_scope(name, scope) if each.kind in (*PROPERTY_KINDS, "case")), None)
        if found is None:
            return self._symbols.resolve(name, scope.at) if name[:1].isupper() else None
        if found.parent and not found.is_static:
            return self._member(scope.subject, name) if scope.subject is not None else self._property(found, None)
        return self._property(found, None)

    def _in_scope(self, name: str, scope: Scope) -> list[Declaration]:
        symbols = self._symbols
        owners = filter(None, map(symbols.owner, scope.at.outward()))
        found = [each for owner in owners for each in symbols.members(owner).get(name, ())]
        return preferred([*found, *symbols.globals.get(name, ())], scope.at)

    def _candidates(self, subject: Value, name: str) -> list[Declaration]:
        if isinstance(subject, Type):
            return preferred([each for each in self._symbols.members(subject).get(name, ()) if each.is_static])
        owner = subject.type if isinstance(subject, Instance | Case) else None
        return (
            preferred([each for each in self._symbols.members(owner).get(name, ()) if not each.is_static])
            if owner
            else []
        )

    def _member(self, subject: Value, name: str) -> Value:
        if name == "self":
            return subject
        if found := next(
            (each for each in self._candidates(subject, name) if each.kind in (*PROPERTY_KINDS, "case")), None
        ):
            return self._property(found, subject)
        if isinstance(subject, Type):
            if name[:1].isupper():
                return self._symbols.nested(subject, name)
            return self._constructors.constant(subject.name, name)
        if isinstance(subject, Case) and subject.type and name == "rawValue":
            case = next(iter(self._candidates(subject.type, subject.name)), None)
            if case and case.value:
                return self._value(case.value, Scope(case), None)
            return subject.name if "String" in self._symbols.adopts(subject.type) else None
        return subject.fields.get(name) if isinstance(subject, Instance) else adjusted(subject, name, None)

    def _property(self, declaration: Declaration, subject: Value) -> Value:
        if declaration.kind == "case":
            return Case(declaration.name, self._symbols.owner(declaration))
        expected = self._symbols.resolve(declaration.type, declaration)
        is_static = declaration.is_static or declaration.parent is None
        if isinstance(subject, Instance) and declaration.name in subject.fields:
            return self._coerced(subject.fields[declaration.name], expected)
        if is_static and declaration in self._statics:
            return self._statics[declaration]
        scope = Scope(declaration, None if is_static else subject)
        if declaration.body:
            value = self._statements.result(declaration.body, scope, expected)
        elif is_static or subject is not None or declaration.kind == "let":
            value = self._value(declaration.value, scope, expected)
            value = NIL if declaration.value is None and declaration.type.endswith("?") else value
        else:
            value = None
        # An unknown value is not kept: it may only have run into a limit on this path.
        if is_static and value is not None:
            self._statics[declaration] = value
        elif isinstance(subject, Instance) and declaration.is_stored and value is not None:
            subject.fields[declaration.name] = value
        return value

    def _call(self, node: Node, scope: Scope, expected: Type | None) -> Value:
        callee, suffix = node.children[0], node.children[-1]
        listed = child_of_type(suffix, "value_arguments")
        closure = child_of_type(suffix, "lambda_literal")
        written = [
            (scope.text(each.child_by_field_name("name")) or None, each.child_by_field_name("value"))
            for each in (parts(listed) if listed else ())
        ]
        if callee.type == "lambda_literal":
            return self._statements.result(callee, scope, expected)
        if callee.type in OPERATIONS or is_negation(callee):
            return None
        if listed and listed.children[0].type == "[":
            return self._subscript(self._value(callee, scope, None), written, scope)
        subject, name = self._callee(callee, scope, expected)
        if (
            len(written) == 1
            and written[0][0] == "dynamicProvider"
            and written[0][1]
            and written[0][1].type == "navigation_expression"
        ):
            provider, method = self._callee(written[0][1], scope, None)
            return next((self._invoke(each, provider, {}) for each in self._candidates(provider, method)), None)
        if closure is None and len(written) == 1 and written[0][1] and written[0][1].type == "lambda_literal":
            closure = written[0][1]
        if closure:
            is_dynamic_color = isinstance(subject, Type) and subject.name in COLOR_TYPES
            return (
                self._statements.result(closure, scope, subject)
                if isinstance(subject, Type) and is_dynamic_color
                else None
            )
        if isinstance(subject, Type):
            return self._static_call(subject, name, written, scope)
        candidates = (
            self._in_scope(name, scope) if callee.type == "simple_identifier" else self._candidates(subject, name)
        )
        if matched := self._match(candidates, written, scope):
            return self._invoke(matched[0], subject, matched[1])
        hint = self._symbols.external("CGFloat") if isinstance(subject, Rgba | SystemColor) else None
        argument = self._value(written[0][1], scope, hint) if written else None
        return self._constructors.with_variant(subject, name, argument) or adjusted(subject, name, argument)

    def _callee(self, callee: Node, scope: Scope, expected: Type | None) -> tuple[Value, str]:
        """What a call is made on, and the name of the function, which is `init` for a type."""
        if callee.type == "prefix_expression" and callee.children[0].type == ".":
            callee = callee.children[-1]
        if callee.type == "simple_identifier" and _has_dot(callee, scope):
            return expected, scope.text(callee)
        name = scope.text(callee.child_by_field_name("suffix") or callee).lstrip(". \n")
        if name[:1].isupper():
            return self._value(callee, scope, None), "init"
        if callee.type != "navigation_expression":
            return scope.subject, name
        subject = self._value(callee.child_by_field_name("target"), scope, expected)
        return (subject.type if isinstance(subject, Instance) and name == "init" else subject), name

    def _subscript(self, subject: Value, written: _Written, scope: Scope) -> Value:
        if matched := self._match(self._candidates(subject, "subscript"), written, scope):
            return self._invoke(matched[0], subject, matched[1])
        key = self._value(written[0][1], scope, None) if written else None
        if isinstance(key, Type):
            return self._member(key, "defaultValue")  # `self[Key.self]` of EnvironmentValues
        return subject.get(key.name) if isinstance(subject, dict) and isinstance(key, Case) else None

    def _static_call(self, owner: Type, name: str, written: _Written, scope: Scope) -> Value:
        inits = self._symbols.members(owner).get("init", ())
        matched = self._match(
            preferred(list(inits)) if name == "init" else self._candidates(owner, name), written, scope
        )
        arguments: Arguments
        if matched:
            function, bound = matched
            arguments = tuple(
                (each.label, bound[slot_of(each, index)])
                for index, each in enumerate(function.parameters)
                if slot_of(each, index) in bound
            )
        else:
            hint = owner if is_color_type(owner.name) and len(written) > 1 else None
            inputs = (each for each in owner.members if name == "init" and is_memberwise(each))
            types = {each.name: self._symbols.resolve(each.type, each) for each in inputs}
            arguments = tuple(
                (label, self._value(node, scope, types.get(label or "") or hint)) for label, node in written
            )
        if (known := self._constructors.call(owner.name, name, arguments)) is not None:
            return known
        if matched is None:
            return self._memberwise(owner, arguments) if name == "init" else None
        if function.kind == "case":
            is_wrapped = len(arguments) == 1 and is_color_type(owner.name)
            return arguments[0][1] if is_wrapped else Case(name, owner, arguments)
        if name != "init":
            return self._invoke(function, None, bound)
        instance = Instance(owner)
        delegated = self._invoke(function, instance, bound)
        is_whole = owner.kind != "external" and "self.init" not in function.code
        return instance if is_whole and not isinstance(delegated, Instance) else delegated

    def _memberwise(self, owner: Type, arguments: Arguments) -> Value:
        inputs = {each.name for each in owner.members if is_memberwise(each)}
        if owner.name in COLOR_TYPES | FONT_TYPES:
            return None
        if any(label is None or (owner.declarations and label not in inputs) for label, _ in arguments):
            return None
        return Instance(owner, {label: value for label, value in arguments if label})

    def _match(
        self, candidates: Sequence[Declaration], written: _Written, scope: Scope
    ) -> tuple[Declaration, dict[str, Value]] | None:
        """The first overload whose labels and enum cases fit, with its arguments by inner name."""
        symbols, module = self._symbols, self._symbols.module(scope.at)
        for function in sorted(
            candidates, key=lambda each: (symbols.module(each) != module, symbols.is_for_another_platform(each))
        ):
            remaining, bound = list(written), {}
            for index, parameter in enumerate(function.parameters):
                label = None if function.kind == "subscript" and parameter.label == parameter.name else parameter.label
                if remaining and remaining[0][0] == label:
                    expected = self._symbols.resolve(parameter.type, function)
                    value = bound[slot_of(parameter, index)] = self._value(remaining.pop(0)[1], scope, expected)
                    if misfits(value, expected):
                        break
                elif parameter.required:
                    break
            else:
                if not remaining and function.kind not in PROPERTY_KINDS:
                    return function, bound
        return None

    def _invoke(self, function: Declaration, subject: Value, bound: dict[str, Value]) -> Value:
        scope = Scope(function, subject, dict(bound))
        for parameter in function.parameters:
            if parameter.name not in bound:
                expected = self._symbols.resolve(parameter.type, function)
                scope.names[parameter.name] = self._value(parameter.default, scope, expected)
        result = (
            self._symbols.owner(function) if function.kind == "init" else self._symbols.resolve(function.type, function)
        )
        return self._statements.result(function.body, scope, result) if function.body else None


def _has_dot(name: Node, scope: Scope) -> bool:
    """The grammar hangs the first dot of `.black.opacity(1)` on the whole chain, so the text is asked instead."""
    return scope.at.file.code[name.start_byte - 1 : name.start_byte] == b"."
