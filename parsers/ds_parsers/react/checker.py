"""The types of values: variables, functions, classes and the expressions that build components."""

from dataclasses import replace
from functools import partial

from tree_sitter import Node

from ds_parsers.react.evaluator import Evaluator, primitive, unresolved
from ds_parsers.react.factories import call_result
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.members import declared_shape, enum_members, function_type, instance_shape, member_names
from ds_parsers.react.nodes import CLASSES, FUNCTIONS, field_parts, first_part, parts, unquoted
from ds_parsers.react.scopes import NAMESPACES, Declaration, Symbol
from ds_parsers.react.shapes import component_of, indexed, merge, overriding, props_of, shape_of
from ds_parsers.react.signatures import signature
from ds_parsers.react.types import (
    ANY,
    BOOLEAN,
    STRING,
    Array,
    Env,
    Intersection,
    Keyword,
    Lazy,
    Literal,
    Object,
    Prop,
    Shape,
    Site,
    Type,
    Unresolved,
    intersection,
    known,
    later,
    lazy_object,
    object_of,
    tuple_of,
    union,
)
from ds_parsers.react.untyped import used_props

_SIGNATURES = frozenset({"function_signature"})


class Checker(Evaluator):
    def __init__(self, graph: ModuleGraph) -> None:
        super().__init__(graph)
        self._values: dict[Symbol, Lazy[Type]] = {}
        self.element = self.instance(graph.react.symbols["ReactElement"])

    def value(self, node: Node, env: Env) -> Type:
        return self.bounded(self._expression, node, env)

    def lazy_value(self, node: Node, env: Env) -> Lazy[Type]:
        return later(partial(self.value, node, env))

    def value_of(self, symbol: Symbol) -> Type:
        if symbol not in self._values:
            self._values[symbol] = Lazy(partial(self._symbol_type, symbol), Unresolved(symbol.name))
        return self._values[symbol].get()

    def _symbol_type(self, symbol: Symbol) -> Type:
        """An object is tagged with its symbol, unless that is only another name for a tagged one."""
        definition, env = symbol.definition, self.env_of(symbol)
        base = self._declared_type(symbol, definition, env) if definition else object_of(())
        has_additions = bool(symbol.assigned or not definition or symbol.declared(NAMESPACES))
        if not isinstance(base, Object | Intersection) and not (has_additions and isinstance(base, Unresolved)):
            return base
        if isinstance(base, Object) and base.symbol and not symbol.assigned.keys() - {"displayName"}:
            return base

        def shape() -> Shape:
            return (
                merge([shape_of(base), self._additions(symbol, env)], overriding) if has_additions else shape_of(base)
            )

        variants = base.variants if isinstance(base, Object) else None
        return replace(
            lazy_object(shape, base.name if isinstance(base, Object) else ""), symbol=symbol, variants=variants
        )

    def _additions(self, symbol: Symbol, env: Env) -> Shape:
        """What a namespace exports, and what is assigned as `Name.member = ...`."""
        props = {}
        for name, member in self.graph.exported_values(self.graph.members(symbol)).items():
            sites = (Site(member.definition.statement, self.env_of(member)),) if member.definition else ()
            props[name] = Prop(name, later(partial(self.value_of, member)), sites=sites)
        for name, assigned in symbol.assigned.items():
            props[name] = Prop(name, self.lazy_value(assigned.node, env), sites=(Site(assigned.statement, env),))
        return Shape(props)

    def _declared_type(self, symbol: Symbol, definition: Declaration, env: Env) -> Type:
        if overloads := symbol.declared(_SIGNATURES):
            return lazy_object(lambda: Shape(calls=tuple(signature(self, item.node, env) for item in overloads)))
        if definition.node.type == "enum_declaration":
            return object_of(Prop(name, known(member)) for name, member in enum_members(symbol).items())
        annotation, value = definition.node.child_by_field_name("type"), definition.value
        type_ = self._annotated(annotation, value, env) if annotation else self.value(value, env) if value else ANY
        if definition.key is None:
            return type_
        return indexed(type_, Literal(definition.key)) or Unresolved(
            f"{unresolved(value or definition.node, env).text}.{definition.key}"
        )

    def _annotated(self, annotation: Node, value: Node | None, env: Env) -> Type:
        """The stated type wins, unless it is `any`, `FC<any>` or lost, and the value is a component that says more."""
        stated = self.type(annotation, env)
        if value is None or not (stated == ANY or isinstance(stated, Unresolved) or _takes_any(stated)):
            return stated
        actual = self.value(value, env)
        if stated == ANY or not shape_of(actual).calls:
            return actual if shape_of(actual).calls else stated
        written = first_part(annotation) if annotation.type == "type_annotation" else annotation
        arguments = [self.type(item, env) for item in field_parts(written or annotation, "type_arguments")]
        lost = [Unresolved(f"ComponentProps<{stated.text}>")] if isinstance(stated, Unresolved) else [ANY]
        props = intersection([*(item for item in arguments if shape_of(item).props), props_of(actual), *lost])
        calls = shape_of(component_of(props, shape_of(actual).calls[0].returns.get())).calls
        return Object(known(replace(shape_of(actual), calls=calls)))

    def _expression(self, node: Node, env: Env) -> Type:
        kind = node.type
        if kind in FUNCTIONS:
            return function_type(self, node, env)
        if kind in CLASSES:
            return lazy_object(partial(self._class_shape, node, env))
        if kind.startswith("jsx_"):
            return self.element
        if literal := primitive(node, env):
            return _widened(literal) if env.widens else literal
        match kind:
            case "identifier" | "shorthand_property_identifier":
                return self._variable(env.text(node), env) or unresolved(node, env)
            case "call_expression":
                return call_result(self, node, env) or unresolved(node, env)
            case "object":
                return lazy_object(partial(self._object_shape, node, env))
            case "array":
                return self._array(node, env)
            case "template_string":
                return STRING if "${" in env.text(node) else Literal(unquoted(env.scope.syntax, node))
        return self._operation(node, env) or unresolved(node, env)

    def _operation(self, node: Node, env: Env) -> Type | None:
        match node.type, parts(node):
            case "as_expression", [value, annotation]:
                return self._annotated(annotation, value, env)
            case "as_expression", [value]:
                return self.value(value, replace(env, widens=False, is_const=True))
            case "satisfies_expression", [value, _]:
                return self.value(value, replace(env, widens=False, is_const=True))
            case "parenthesized_expression" | "non_null_expression" | "instantiation_expression", [value, *_]:
                return self.value(value, env)
            case "member_expression", [owner, *_, name]:
                return indexed(self.value(owner, env), Literal(env.text(name)))
            case "subscript_expression", [owner, *_, key]:
                return indexed(self.value(owner, env), self.value(key, replace(env, widens=False)))
            case "ternary_expression", [_, first, second]:
                return union([self.value(first, env), self.value(second, env)])
            case "binary_expression", [_, second] if node.children[1].type in ("&&", "||", "??"):
                return self.value(second, env)
            case "binary_expression" | "unary_expression", _:
                return union([STRING, BOOLEAN])
            case "new_expression", _:
                return object_of(())
        return None

    def _variable(self, name: str, env: Env) -> Type | None:
        if name in env.values and name not in env.scope.symbols:
            return env.values[name].get()
        symbol = self.graph.lookup(env.scope, name)
        return self.value_of(symbol) if symbol else None

    def _object_shape(self, node: Node, env: Env) -> Shape:
        inner = env if env.is_const else replace(env, widens=True)
        props: dict[str, Prop] = {}
        unknown: list[str] = []
        for entry in parts(node):
            if entry.type == "spread_element":
                spread = shape_of(self.value(first_part(entry) or entry, env))
                props.update(spread.props)
                unknown += spread.unresolved
                continue
            key = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
            for name in member_names(self, key, env):
                value = self.lazy_value(entry.child_by_field_name("value") or entry, inner)
                props[name] = Prop(name, value, sites=(Site(entry, env),))
        return Shape(props, unresolved=tuple(unknown))

    def _array(self, node: Node, env: Env) -> Type:
        positions: list[Type] = []
        for item in parts(node):
            if item.type != "spread_element":
                positions.append(self.value(item, env if env.is_const else replace(env, widens=True)))
            elif isinstance(spread := self.value(first_part(item) or item, env), Array):
                positions += spread.positions or (spread.item.get(),)
            else:
                positions.append(unresolved(item, env))
        return tuple_of(positions)

    def _class_shape(self, node: Node, env: Env) -> Shape:
        """A class component is modelled as a function of its props."""
        statics = declared_shape(self, node.child_by_field_name("body") or node, env, static=True)
        instance = instance_shape(self, node, self.bind_parameters(node, env))
        if "props" in instance.props and "setState" in instance.props:
            props = instance.props["props"].type.get()
        elif "render" in instance.props and instance.unresolved:
            props = Unresolved(instance.unresolved[0])
        else:
            return statics
        if props == ANY and not env.scope.is_declaration_file:
            methods = [member for member in field_parts(node, "body") if member.type == "method_definition"]
            props = Object(known(used_props(methods, env)))
        return replace(statics, calls=shape_of(component_of(props, self.element)).calls)


def _takes_any(type_: Type) -> bool:
    """Whether this is `FC<any>` or its like."""
    calls = shape_of(type_).calls if isinstance(type_, Object) and type_.name == "FunctionComponent" else ()
    return bool(calls) and calls[0].params[0].get() == ANY


def _widened(type_: Type) -> Type:
    if not isinstance(type_, Literal):
        return type_
    return BOOLEAN if type_.kind == "boolean" else Keyword(type_.kind)
