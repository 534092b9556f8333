"""Evaluates type syntax. What needs the type of a value is left to the checker."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tree_sitter import Node

from ds_parsers.react import computed
from ds_parsers.react.builtins import INTRINSICS
from ds_parsers.react.graph import PRELUDE, ModuleGraph
from ds_parsers.react.members import declared_shape, enum_members, function_type, instance_shape
from ds_parsers.react.nodes import field_parts, first_part, parts, unquoted
from ds_parsers.react.scopes import TYPES, Scope, Symbol
from ds_parsers.react.shapes import indexed, key_of, merge, overriding, shape_of
from ds_parsers.react.types import (
    ANY,
    BOOLEAN,
    NULLISH,
    UNDEFINED,
    UNKNOWN,
    Array,
    Env,
    Infer,
    Keyword,
    Lazy,
    Literal,
    Object,
    Shape,
    Type,
    Unresolved,
    branches,
    intersection,
    later,
    lazy_object,
    tuple_of,
    union,
)

MAX_DEPTH = 80
"""Nested evaluations. The most intricate libraries need about 35."""
MAX_STEPS = 200_000
"""Evaluations for one component. The most intricate libraries need under 10,000."""
MAX_SELF_NESTING = 10
"""Instances of one generic type within each other. A recursive type has shown its props long before."""
MAX_QUOTED = 80
"""How much of an unresolved type's text is kept."""

_VARIANT_TYPES = frozenset({"VariantProps", "RecipeVariants", "RecipeVariantProps"})
_TRANSPARENT = frozenset(
    "type_annotation opting_type_annotation omitting_type_annotation adding_type_annotation parenthesized_type "
    "readonly_type optional_type default_type constraint template_type literal_type".split()
)


class Evaluator(ABC):
    def __init__(self, graph: ModuleGraph) -> None:
        self.graph = graph
        self.local_envs: dict[Scope, Env] = {}
        """For the scope of a function's body, what its parameters are bound to."""
        self._depth = self._steps = 0
        self._nesting: Counter[Symbol] = Counter()
        self._instances: dict[tuple[Symbol, tuple[Type, ...]], Lazy[Type]] = {}

    @abstractmethod
    def value(self, node: Node, env: Env) -> Type:
        """The type of an expression."""

    def renew_budget(self) -> None:
        self._depth = self._steps = 0
        self._nesting.clear()

    @property
    def is_spent(self) -> bool:
        return self._steps >= MAX_STEPS

    def bounded(self, compute: Callable[[Node, Env], Type], node: Node, env: Env) -> Type:
        if self._depth >= MAX_DEPTH or self.is_spent:
            return unresolved(node, env)
        self._depth += 1
        self._steps += 1
        result = compute(node, env)
        self._depth -= 1
        return result

    def type(self, node: Node | None, env: Env) -> Type:
        while node and node.type in _TRANSPARENT:
            node = first_part(node)
        return ANY if node is None else self.bounded(self._evaluate, node, env)

    def lazy_type(self, node: Node | None, env: Env) -> Lazy[Type]:
        return later(partial(self.type, node, env))

    def env_of(self, symbol: Symbol) -> Env:
        local = self.local_envs.get(symbol.scope)
        if local:
            return Env(symbol.scope, local.types, local.values, symbol.name)
        return Env(symbol.scope, owner=symbol.name)

    def named(self, name: str, arguments: Sequence[Type], env: Env) -> Type | None:
        """The type that a name with these type arguments refers to."""
        if name in env.types:
            return env.types[name]
        recipe = arguments[0] if arguments else None
        if isinstance(recipe, Object) and recipe.variants and name.rpartition(".")[2] in _VARIANT_TYPES:
            return recipe.variants
        if symbol := self.graph.lookup(env.scope, name, TYPES):
            return self.instance(symbol, arguments)
        owner, _, member = name.rpartition(".")
        enum = self.graph.lookup(env.scope, owner, TYPES) if owner else None
        return enum_members(enum).get(member) if enum else None

    def instance(self, symbol: Symbol, arguments: Sequence[Type] = ()) -> Type:
        key = (symbol, tuple(arguments))
        if key not in self._instances:
            if self._nesting[symbol] >= MAX_SELF_NESTING:
                return Unresolved(symbol.name)
            self._instances[key] = Lazy(partial(self._instantiate, symbol, arguments), Unresolved(symbol.name))
        self._nesting[symbol] += 1
        instance = self._instances[key].get()
        self._nesting[symbol] -= 1
        return instance

    def bind_parameters(
        self, node: Node, env: Env, arguments: Sequence[Type] = (), inferred: Mapping[str, Type] | None = None
    ) -> Env:
        """Give each type parameter its argument, or else what was inferred, its default or its constraint."""
        for position, parameter in enumerate(field_parts(node, "type_parameters")):
            name = env.text(parameter.child_by_field_name("name"))
            given = arguments[position] if position < len(arguments) else (inferred or {}).get(name)
            fallback = parameter.child_by_field_name("value") or parameter.child_by_field_name("constraint")
            if given is None and fallback:
                given = self.type(fallback, env.binding({name: UNKNOWN}))
            env = env.binding({name: given or UNKNOWN})
        return env

    def open_parameters(self, node: Node, env: Env) -> Env:
        """Bind a generic component's type parameters so that no default passes for the only choice."""
        for parameter in field_parts(node, "type_parameters"):
            name, limit = env.text(parameter.child_by_field_name("name")), parameter.child_by_field_name("constraint")
            inner, fallback = env.binding({name: UNKNOWN}), parameter.child_by_field_name("value") or limit
            given = self.type(fallback, inner) if fallback else UNKNOWN
            if isinstance(given, Literal) or given == UNDEFINED:
                allowed = self.type(limit, inner)
                if all(isinstance(option, Literal) or option in NULLISH for option in branches(allowed)):
                    given = union((given, allowed))
                elif isinstance(given, Literal):
                    given = replace(given, stands_for=env.text(first_part(limit)) or "React.ElementType")
            env = env.binding({name: given})
        return env

    def _instantiate(self, symbol: Symbol, arguments: Sequence[Type]) -> Type:
        declarations = symbol.declared(TYPES)
        if not declarations:
            return Unresolved(symbol.name)
        node = declarations[0].node
        if node.type == "enum_declaration":
            return union(enum_members(symbol).values())
        if node.type != "type_alias_declaration":
            return lazy_object(partial(self._merged_shape, symbol, arguments), symbol.name)
        env = self.bind_parameters(node, self.env_of(symbol), arguments)
        if symbol.scope.path is PRELUDE and symbol.name in INTRINSICS:
            return INTRINSICS[symbol.name](*env.types.values())
        aliased = self.type(node.child_by_field_name("value"), env)
        is_nameless = isinstance(aliased, Object) and not aliased.name and not env.types
        return replace(aliased, name=symbol.name) if isinstance(aliased, Object) and is_nameless else aliased

    def _merged_shape(self, symbol: Symbol, arguments: Sequence[Type]) -> Shape:
        shapes = [
            instance_shape(self, declared.node, self.bind_parameters(declared.node, self.env_of(part), arguments))
            for part in self.graph.merged(symbol)
            for declared in part.declared(TYPES)
        ]
        return merge(shapes, overriding)

    def _evaluate(self, node: Node, env: Env) -> Type:
        match node.type:
            case "type_identifier" | "nested_type_identifier" | "identifier":
                return self.named(env.text(node), (), env) or unresolved(node, env)
            case "generic_type":
                arguments = [self.type(argument, env) for argument in field_parts(node, "type_arguments")]
                return self.named(env.text(node.child_by_field_name("name")), arguments, env) or unresolved(node, env)
            case "union_type" | "intersection_type":
                members = [self.type(operand, env) for operand in _operands(node)]
                return union(members) if node.type == "union_type" else intersection(members)
            case "object_type":
                if clause := computed.mapped_clause(node):
                    return computed.mapped(self, clause, env)
                return lazy_object(partial(declared_shape, self, node, env))
            case "function_type" | "constructor_type":
                return function_type(self, node, env)
            case "array_type":
                return Array(self.lazy_type(first_part(node), env))
            case "tuple_type":
                return self._tuple(node, env)
            case "conditional_type":
                return computed.conditional(self, node, env)
            case "template_literal_type":
                return computed.template(self, node, env)
        return self._operator(node, env) or primitive(node, env) or unresolved(node, env)

    def _operator(self, node: Node, env: Env) -> Type | None:
        match node.type, parts(node):
            case "index_type_query", [operand]:
                return key_of(self.type(operand, env))
            case "lookup_type", [owner, key]:
                subject = self.type(owner, env)
                shape = shape_of(subject)
                is_complete = shape.props and not (shape.unresolved or shape.element)
                return indexed(subject, self.type(key, env)) or (UNKNOWN if is_complete else None)
            case "type_query", [operand]:
                return self.value(operand, env)
            case "infer_type", [name, *_]:
                return Infer(env.text(name))
        return None

    def _tuple(self, node: Node, env: Env) -> Type:
        positions: list[Type] = []
        for item in parts(node):
            if item.type != "rest_type":
                positions.append(self.type(item.child_by_field_name("type") or item, env))
                continue
            rest = self.type(first_part(item), env)
            if not isinstance(rest, Array):
                return unresolved(node, env)
            positions += (rest.item.get(),) if rest.positions is None else rest.positions
        return tuple_of(positions)


def primitive(node: Node, env: Env) -> Type | None:
    """A keyword or a literal, in a type or in an expression."""
    match node.type:
        case "predefined_type" | "null" | "undefined":
            name = env.text(node)
            return BOOLEAN if name == "boolean" else Keyword(name)
        case "string":
            return Literal(unquoted(env.scope.syntax, node))
        case "true" | "false":
            return Literal(node.type, "boolean")
        case "number":
            return Literal(env.text(node), "number")
        case "unary_expression" if node.named_children[-1].type == "number" and env.text(node).startswith("-"):
            return Literal(env.text(node), "number")
        case "type_predicate" | "type_predicate_annotation":
            return BOOLEAN
    return None


def unresolved(node: Node, env: Env) -> Unresolved:
    source = env.scope.syntax.source[node.start_byte : min(node.end_byte, node.start_byte + MAX_QUOTED * 4)]
    text = " ".join(source.decode(errors="ignore").split())
    return Unresolved(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")


def _operands(node: Node) -> list[Node]:
    """The members of a union or intersection, which the grammar nests one level for each."""
    found, pending = [], [node]
    while pending:
        current = pending.pop()
        if current.type == node.type:
            pending.extend(reversed(parts(current)))
        else:
            found.append(current)
    return found
