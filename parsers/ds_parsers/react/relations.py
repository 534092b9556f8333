"""Whether one type extends another, and what that makes of the `infer` holes in it."""

from collections.abc import Iterable

from ds_parsers.react.shapes import common_shape, shape_of
from ds_parsers.react.types import (
    ANY,
    NEVER,
    NULLISH,
    NUMBER,
    PATTERN,
    STRING,
    UNDEFINED,
    UNKNOWN,
    Array,
    Call,
    Infer,
    Intersection,
    Keyword,
    Literal,
    Object,
    OtherKeys,
    Shape,
    Type,
    Union,
    Unresolved,
    intersection,
    object_of,
    tuple_of,
    union,
)

MAX_COMPARED_DEPTH = 4
"""Objects that agree this many levels down are taken to agree."""
MAX_COMPARISONS = 20_000
"""One question's share of work. Past it the answer is unknown."""

_GLOBAL_ATTRIBUTES = frozenset("children className style id role title hidden tabIndex onClick".split())

Verdict = bool | None
"""None when it depends on a type that could not be resolved."""


class Relation:
    """One question. With `holes`, it looks at every part of the types, so that each hole is filled."""

    def __init__(self, *, holes: bool = False) -> None:
        self._holes = holes
        self._comparisons = 0
        self._found: dict[str, list[Type]] = {}
        self._in_parameters: set[str] = set()
        self._within_parameter = False

    def inferred(self) -> dict[str, Type]:
        return {
            name: (intersection if name in self._in_parameters else union)(types) for name, types in self._found.items()
        }

    def extends(self, source: Type, target: Type, depth: int = 0) -> Verdict:
        self._comparisons += 1
        if isinstance(target, Infer):
            self._found.setdefault(target.name, []).append(source)
            if self._within_parameter:
                self._in_parameters.add(target.name)
            return True
        if source in (target, NEVER) or target in (ANY, UNKNOWN) or depth > MAX_COMPARED_DEPTH:
            return True
        if isinstance(source, Unresolved | Infer) or source == ANY or self._comparisons > MAX_COMPARISONS:
            return None
        if isinstance(target, Intersection):
            return self._all(self.extends(source, member, depth) for member in target.members)
        if isinstance(source, Union):
            return self._all(self.extends(member, target, depth) for member in source.members)
        if isinstance(target, Union):
            return self._extends_one_of(source, target, depth)
        if isinstance(target, Object):
            return self._extends_shape(source, shape_of(target), depth + 1)
        if isinstance(target, Array):
            return isinstance(source, Array) and self._extends_array(source, target, depth + 1)
        return _extends_primitive(source, target)

    def _all(self, verdicts: Iterable[Verdict]) -> Verdict:
        result: Verdict = True
        for verdict in verdicts:
            if verdict is False and not self._holes:
                return False
            result = result if verdict or result is False else verdict
        return result

    def _extends_one_of(self, source: Type, target: Union, depth: int) -> Verdict:
        result: Verdict = False
        for member in sorted(target.members, key=lambda member: isinstance(member, Infer)):
            verdict = self.extends(source, member, depth)
            if verdict:
                return True
            result = None if verdict is None else result
        return result

    def _extends_array(self, source: Array, target: Array, depth: int) -> Verdict:
        if target.positions is None:
            return self.extends(source.item.get(), target.item.get(), depth)
        if source.positions is None or len(source.positions) != len(target.positions):
            return False
        return self._all(self.extends(*pair, depth) for pair in zip(source.positions, target.positions, strict=True))

    def _extends_shape(self, source: Type, target: Shape, depth: int) -> Verdict:
        if not isinstance(source, Object | Intersection):
            is_empty = not (target.props or target.calls or target.index or target.element or target.unresolved)
            return is_empty and source not in (*NULLISH, UNKNOWN)
        shape = common_shape(source)
        missing: Verdict = None if shape.unresolved else False
        if target.calls and not shape.calls:
            return missing
        if self._holes and target.calls:
            self._match_calls(shape.calls[-1], target.calls[-1], depth)
        if self._holes and target.index:
            self.extends(union(prop.type.get() for prop in shape.props.values()), target.index(STRING), depth)
        is_weak = target.props and not target.calls and all(prop.optional for prop in target.props.values())
        if is_weak and shape.props and not shape.element and shape.props.keys().isdisjoint(target.props):
            return missing
        return self._all(self._has(shape, target, name, depth) for name in target.props)

    def _has(self, source: Shape, target: Shape, name: str, depth: int) -> Verdict:
        wanted, given = target.props[name], source.props.get(name)
        if given is None:
            return wanted.optional or (None if source.unresolved else False)
        if given.optional and not wanted.optional:
            return False
        if given.type is wanted.type:
            return True
        expected = wanted.type.get()
        is_loose = wanted.optional and not isinstance(expected, Infer)
        return self.extends(given.type.get(), union((expected, UNDEFINED)) if is_loose else expected, depth)

    def _match_calls(self, source: Call, target: Call, depth: int) -> None:
        outer, self._within_parameter = self._within_parameter, True
        if target.is_variadic:
            if isinstance(hole := target.params[0].get(), Infer):
                self.extends(tuple_of(param.get() for param in source.params), hole, depth)
        elif target.params:
            self.extends(source.params[0].get() if source.params else object_of(()), target.params[0].get(), depth)
        self._within_parameter = outer
        if not isinstance(returns := target.returns.get(), Keyword | Union):
            self.extends(source.returns.get(), returns, depth)


def _extends_primitive(source: Type, target: Type) -> Verdict:
    if isinstance(target, Unresolved):
        return None
    if isinstance(target, OtherKeys):
        if not isinstance(source, Literal):
            return isinstance(source, OtherKeys)
        return bool(target.element and source.value in _GLOBAL_ATTRIBUTES) or (None if target.unresolved else False)
    if isinstance(target, Literal) and target.label and source == NUMBER:
        return target.kind == "number"
    if isinstance(target, Literal):
        return isinstance(source, Literal) and (source.value, source.kind) == (target.value, target.kind)
    if isinstance(source, Literal):
        return None if target == PATTERN and source.kind == "string" else target == Keyword(source.kind)
    if isinstance(source, OtherKeys) or source == PATTERN:
        return target == STRING
    if isinstance(source, Keyword):
        return source == UNDEFINED and target == Keyword("void")
    return target == Keyword("object")
