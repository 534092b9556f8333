"""Evaluated TypeScript types. Whatever can refer back to itself is lazy."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from tree_sitter import Node

from ds_parsers.react.scopes import Scope, Symbol

MAX_BRANCHES = 64
"""How many combinations an intersection of unions is multiplied out to."""

ANY_ELEMENT = "*"
"""The `element` of attributes that name no particular tag."""


class Lazy[T]:
    """A value computed on first use. While that is under way, it reads as `fallback`, which ends cycles."""

    __slots__ = ("_compute", "_value")

    def __init__(self, compute: Callable[[], T] | None, fallback: T) -> None:
        self._compute, self._value = compute, fallback

    def get(self) -> T:
        if compute := self._compute:
            self._compute = None
            self._value = compute()
        return self._value


@dataclass(frozen=True, slots=True)
class Keyword:
    name: str


@dataclass(frozen=True, slots=True)
class Literal:
    value: str
    kind: str = "string"
    label: str = ""
    """The name of an enum member: `Tone.Critical`."""
    stands_for: str = ""
    """For the default of a type parameter, what else a caller may give."""
    prop: Prop | None = field(default=None, compare=False)
    """The property that `keyof` made this from."""
    enum: Symbol | None = field(default=None, compare=False)

    @property
    def text(self) -> str:
        return self.label or (json.dumps(self.value, ensure_ascii=False) if self.kind == "string" else self.value)


@dataclass(frozen=True, slots=True)
class Unresolved:
    text: str


@dataclass(frozen=True, slots=True)
class Infer:
    """A hole that matching against another type fills."""

    name: str


@dataclass(frozen=True, slots=True)
class OtherKeys:
    """The keys of a shape that cannot be listed."""

    element: str | None
    unresolved: tuple[str, ...]
    omitted: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class Union:
    members: tuple[Type, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Array:
    item: Lazy[Type]
    positions: tuple[Type, ...] | None = None
    """The items of a tuple."""


@dataclass(frozen=True, slots=True, eq=False)
class Object:
    shape: Lazy[Shape]
    name: str = ""
    symbol: Symbol | None = None
    """The variable, function or class that this is the type of."""
    variants: Type | None = None
    """The props that a `cva`-like recipe selects its styles by."""


@dataclass(frozen=True, slots=True, eq=False)
class Intersection:
    members: tuple[Type, ...]


type Type = Keyword | Literal | Unresolved | Infer | OtherKeys | Union | Array | Object | Intersection


@dataclass(frozen=True, slots=True, eq=False)
class Env:
    """Where a piece of syntax is evaluated."""

    scope: Scope
    types: Mapping[str, Type] = field(default_factory=dict)
    values: Mapping[str, Lazy[Type]] = field(default_factory=dict)
    owner: str = ""
    """The named declaration that it is part of."""
    widens: bool = False
    """Whether a literal stands for any value of its kind, as in an object without `as const`."""
    is_const: bool = False

    def text(self, node: Node | None) -> str:
        return self.scope.syntax.text(node)

    def binding(self, types: Mapping[str, Type]) -> Env:
        return Env(self.scope, {**self.types, **types}, self.values, self.owner)


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    node: Node
    env: Env


@dataclass(frozen=True, slots=True, eq=False)
class Prop:
    name: str
    type: Lazy[Type]
    optional: bool = False
    sites: tuple[Site, ...] = ()
    """Its declarations, the most particular first."""
    annotations: tuple[Site, ...] = ()
    """Its type as written; several are alternatives."""
    default: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """A signature, with each type parameter at its default."""

    params: tuple[Lazy[Type], ...]
    returns: Lazy[Type]
    site: Site | None = None
    apply: Callable[[Sequence[Type], Sequence[Lazy[Type]]], Type] | None = None
    """The result for these type arguments and arguments."""
    is_variadic: bool = False
    """Whether its only parameter is `...args`."""


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    props: Mapping[str, Prop] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()
    index: Callable[[Type], Type] | None = None
    """The type under any other key."""
    element: str | None = None
    unresolved: tuple[str, ...] = ()
    omitted: frozenset[str] = frozenset()
    """The names taken out of the attributes of `element`."""


ANY, UNKNOWN, NEVER = Keyword("any"), Keyword("unknown"), Keyword("never")
STRING, NUMBER, NULL, UNDEFINED = Keyword("string"), Keyword("number"), Keyword("null"), Keyword("undefined")
PATTERN = Keyword("`${string}`")
"""A template type with a free part. It is some strings, so as a key it does not open a shape to all."""
TRUE, FALSE = Literal("true", "boolean"), Literal("false", "boolean")
BOOLEAN = Union((TRUE, FALSE))
NULLISH = (NULL, UNDEFINED, Keyword("void"))
CIRCULAR = Unresolved("a circular type")


def later(compute: Callable[[], Type]) -> Lazy[Type]:
    return Lazy(compute, CIRCULAR)


def known[T](value: T) -> Lazy[T]:
    return Lazy(None, value)


def lazy_object(compute: Callable[[], Shape], name: str = "") -> Object:
    return Object(Lazy(compute, Shape(unresolved=(name or CIRCULAR.text,))), name)


def object_of(props: Iterable[Prop]) -> Object:
    return Object(known(Shape({prop.name: prop for prop in props})))


def tuple_of(positions: Iterable[Type]) -> Array:
    items = tuple(positions)
    return Array(known(union(items)), items)


def branches(type_: Type) -> tuple[Type, ...]:
    return type_.members if isinstance(type_, Union) else () if type_ is NEVER or type_ == NEVER else (type_,)


def union(types: Iterable[Type]) -> Type:
    given = tuple(types)
    if len(given) == 1:
        return given[0]
    members = tuple(dict.fromkeys(member for type_ in given for member in branches(type_)))
    return Union(members) if len(members) > 1 else members[0] if members else NEVER


def intersection(types: Iterable[Type]) -> Type:
    given = tuple(dict.fromkeys(type_ for type_ in types if type_ != UNKNOWN))
    if len(given) < 2:
        return given[0] if given else UNKNOWN
    options = [branches(type_) for type_ in given]
    sizes = [len(option) for option in options]
    if prod(sizes) > MAX_BRANCHES * max(sizes) or (prod(sizes) > MAX_BRANCHES and _are_objects(options)):
        return Intersection(given)
    return union(map(_overlap, product(*options)))


def _are_objects(options: list[tuple[Type, ...]]) -> bool:
    return all(isinstance(option[0], Object | Intersection) for option in options)


def _overlap(types: tuple[Type, ...]) -> Type:
    """The intersection of types that are not unions. A primitive absorbs the objects that only brand it."""
    flat = (member for type_ in types for member in (type_.members if isinstance(type_, Intersection) else (type_,)))
    members = tuple(dict.fromkeys(flat))
    if any(isinstance(type_, Literal) and not type_.stands_for for type_ in members):
        # A type parameter becomes whatever the caller gives, so its default narrows nothing.
        members = tuple(type_ for type_ in members if not (isinstance(type_, Literal) and type_.stands_for))
    primitives = [type_ for type_ in members if isinstance(type_, Literal | Keyword | OtherKeys) and _kind(type_)]
    if not primitives:
        return Intersection(members) if len(members) > 1 else members[0]
    literals = [type_ for type_ in primitives if isinstance(type_, Literal)]
    if len({_kind(type_) for type_ in primitives}) > 1 or len({literal.value for literal in literals}) > 1:
        return NEVER
    if primitives[0] in NULLISH and any(isinstance(type_, Object) for type_ in members):
        return NEVER
    return next((type_ for type_ in primitives if not isinstance(type_, Keyword)), primitives[0])


def _kind(type_: Literal | Keyword | OtherKeys) -> str:
    if isinstance(type_, Literal):
        return type_.kind
    if isinstance(type_, OtherKeys) or type_ == PATTERN:
        return "string"
    return "" if type_.name in ("any", "object") else type_.name
