"""The members of a type, and the operators that work on them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ds_parsers.react.dom import has_attribute, joined_elements
from ds_parsers.react.dom_types import attribute_type
from ds_parsers.react.types import (
    ANY,
    ANY_ELEMENT,
    NEVER,
    NULLISH,
    NUMBER,
    STRING,
    Array,
    Call,
    Infer,
    Intersection,
    Literal,
    Object,
    OtherKeys,
    Prop,
    Shape,
    Type,
    Union,
    Unresolved,
    branches,
    intersection,
    known,
    later,
    union,
)

EMPTY = Shape()


def shape_of(type_: Type) -> Shape:
    """Of a union, every branch's props, each required only if it is in all of them."""
    match type_:
        case Object():
            return type_.shape.get()
        case Intersection():
            return merge([shape_of(member) for member in type_.members], _both)
        case Union():
            return either([shape_of(member) for member in type_.members if member not in NULLISH])
        case Unresolved():
            return Shape(unresolved=(type_.text,))
        case Infer():
            return Shape(unresolved=(type_.name,))
    return Shape(unresolved=("any",)) if type_ == ANY else EMPTY


def merge(shapes: Sequence[Shape], combine: Callable[[Prop, Prop], Prop]) -> Shape:
    if len(shapes) == 1:
        return shapes[0]
    props: dict[str, Prop] = {}
    for shape in shapes:
        shared = {name: props[name] for name in props.keys() & shape.props.keys()}
        props.update(shape.props)
        for name, earlier in shared.items():
            props[name] = earlier if earlier is props[name] else combine(earlier, props[name])
    return Shape(
        props,
        tuple(dict.fromkeys(call for shape in shapes for call in shape.calls)),
        next((shape.index for shape in shapes if shape.index), None),
        joined_elements(shape.element for shape in shapes),
        tuple(dict.fromkeys(text for shape in shapes for text in shape.unresolved)),
        frozenset(name for shape in shapes for name in shape.omitted if not any(_offers(s, name) for s in shapes)),
    )


def _offers(shape: Shape, attribute: str) -> bool:
    return shape.element is not None and attribute not in shape.omitted and has_attribute(shape.element, attribute)


def overriding(own: Prop, inherited: Prop) -> Prop:
    """A redeclared prop keeps the doc of the one it hides, if it has none."""
    return replace(own, sites=own.sites + inherited.sites[:1])


def either(shapes: Sequence[Shape]) -> Shape:
    merged = merge(shapes, _either)
    props = {
        name: prop if prop.optional or all(name in shape.props for shape in shapes) else replace(prop, optional=True)
        for name, prop in merged.props.items()
    }
    return replace(merged, props=props)


def _both(first: Prop, second: Prop) -> Prop:
    type_ = later(lambda: intersection((first.type.get(), second.type.get())))
    sites = (*first.sites[:1], *second.sites)
    optional = first.optional and second.optional
    return Prop(first.name, type_, optional, sites, first.annotations, first.default or second.default)


def _either(first: Prop, second: Prop) -> Prop:
    optional = first.optional or second.optional
    if first.type is second.type:
        return first if first.optional == optional else second
    type_ = later(lambda: union((first.type.get(), second.type.get())))
    annotations = first.annotations + second.annotations if first.annotations and second.annotations else ()
    sites = tuple(dict.fromkeys(first.sites + second.sites))
    return Prop(first.name, type_, optional, sites, tuple(dict.fromkeys(annotations)), first.default or second.default)


def common_shape(type_: Type) -> Shape:
    """What every branch of a union has, which is all that `keyof` and `Omit` see."""
    if not isinstance(type_, Union):
        return shape_of(type_)
    shapes = [shape_of(member) for member in type_.members if member not in NULLISH]
    merged = either(shapes)
    closed = [shape.props for shape in shapes if not (shape.unresolved or shape.index)]
    return replace(merged, props={name: prop for name, prop in merged.props.items() if all(name in p for p in closed)})


def key_of(type_: Type) -> Type:
    if type_ == ANY:
        return union((STRING, NUMBER))
    shape = common_shape(type_)
    keys: list[Type] = [Literal(name, prop=prop) for name, prop in shape.props.items()]
    if shape.index:
        keys.append(STRING)
    if shape.element or shape.unresolved:
        keys.append(OtherKeys(shape.element, shape.unresolved, shape.omitted))
    return union(keys)


def indexed(type_: Type, keys: Type) -> Type | None:
    """`type_[keys]`, or None if no branch is known to have such a key."""
    found: list[Type] = []
    for branch in branches(type_):
        if branch == ANY:
            return ANY
        shape = shape_of(branch)
        found += filter(None, (_member(branch, shape, key) for key in branches(keys)))
    return union(found) if found else NEVER if NEVER in (type_, keys) else None


def _member(type_: Type, shape: Shape, key: Type) -> Type | None:
    name = key.value if isinstance(key, Literal) else ""
    if isinstance(type_, Array):
        if name == "length":
            return NUMBER if type_.positions is None else Literal(str(len(type_.positions)), "number")
        if type_.positions and name.isdecimal() and int(name) < len(type_.positions):
            return type_.positions[int(name)]
        return type_.item.get() if key == NUMBER or name.isdecimal() else None
    if name in shape.props:
        return shape.props[name].type.get()
    if attribute := attribute_type(shape.element, name):
        return attribute
    if isinstance(key, OtherKeys):
        return Unresolved(" & ".join(key.unresolved) or "unknown")
    return shape.index(key) if shape.index else None


def attributes_of(element: str) -> Object:
    name = "HTMLAttributes" if element == ANY_ELEMENT else f'ComponentProps<"{element}">'
    return Object(known(Shape(element=element)), name)


def component_of(props: Type, returns: Type = ANY) -> Object:
    return Object(known(Shape(calls=(Call((known(props),), known(returns)),))))


def props_of(component: Type) -> Type:
    """React's `ComponentProps`. As in TypeScript, the last overload counts."""
    return union(_props_of(branch) for branch in branches(component))


def _props_of(component: Type) -> Type:
    if isinstance(component, Literal):
        return attributes_of(component.value)
    if component == STRING:
        return attributes_of(ANY_ELEMENT)
    shape = shape_of(component)
    if calls := telling_calls(shape.calls):
        return calls[-1].params[0].get() if calls[-1].params else Object(known(EMPTY))
    return ANY if component == ANY else Unresolved(f"ComponentProps<{' & '.join(shape.unresolved) or 'unknown'}>")


def telling_calls(calls: Iterable[Call]) -> list[Call]:
    """The signatures, without those that take `any` where another says more."""
    given = list(calls)
    return [call for call in given if call.params and call.params[0].get() != ANY] or given
