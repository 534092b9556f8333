"""The types that the prelude declares as `intrinsic`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ds_parsers.react.dom import has_attribute
from ds_parsers.react.dom_types import attribute_type
from ds_parsers.react.relations import Relation
from ds_parsers.react.shapes import attributes_of, common_shape, props_of, shape_of
from ds_parsers.react.types import (
    ANY_ELEMENT,
    STRING,
    Intersection,
    Literal,
    Object,
    OtherKeys,
    Prop,
    Shape,
    Type,
    Unresolved,
    branches,
    known,
    lazy_object,
    union,
)

MAX_PICKED_ATTRIBUTES = 12
"""Up to this many picked DOM attributes are listed. More are a compiler's way to write `Omit`."""

_DOM_INTERFACE = re.compile(r"HTML(\w+)Element")
_TAGS = {
    "Anchor": "a",
    "DList": "dl",
    "Heading": "h2",
    "Image": "img",
    "OList": "ol",
    "Paragraph": "p",
    "Quote": "blockquote",
    "TableCaption": "caption",
    "TableCell": "td",
    "TableDataCell": "td",
    "TableHeaderCell": "th",
    "TableRow": "tr",
    "TableSection": "tbody",
    "UList": "ul",
}


def _names(keys: Type) -> list[str]:
    return [key.value for key in branches(keys) if isinstance(key, Literal)]


def _pick(source: Type, keys: Type) -> Type:
    def compute() -> Shape:
        shape, names = common_shape(source), _names(keys)
        props = {name: shape.props[name] for name in names if name in shape.props}
        unlisted = [name for name in names if name not in props]
        is_open = any(not isinstance(key, Literal) for key in branches(keys))
        if is_open or len(unlisted) > MAX_PICKED_ATTRIBUTES:
            unknown = tuple(key.text for key in branches(keys) if isinstance(key, Unresolved))
            omitted = shape.omitted.union(*(key.omitted for key in branches(keys) if isinstance(key, OtherKeys)))
            return Shape(props, element=shape.element, unresolved=shape.unresolved + unknown, omitted=omitted)
        base = attributes_of(shape.element).name if shape.element else " & ".join(shape.unresolved)
        for name in unlisted:
            if base or shape.index:
                type_ = attribute_type(shape.element, name) or (
                    shape.index(Literal(name)) if shape.index else Unresolved(f'{base}["{name}"]')
                )
                props[name] = Prop(name, known(type_), optional=True)
        return Shape(props)

    return lazy_object(compute)


def _omit(source: Type, keys: Type) -> Type:
    def compute() -> Shape:
        shape, names = common_shape(source), frozenset(_names(keys))
        props = {name: prop for name, prop in shape.props.items() if name not in names}
        return replace(shape, props=props, calls=(), omitted=_omitted(shape, names))

    return lazy_object(compute)


def _omitted(source: Shape | OtherKeys, names: frozenset[str]) -> frozenset[str]:
    return source.omitted.union(name for name in names if source.element and has_attribute(source.element, name))


def _with_optional(optional: bool, source: Type) -> Type:
    def compute(branch: Type) -> Shape:
        shape = shape_of(branch)
        props = {
            name: prop if prop.optional == optional else replace(prop, optional=optional)
            for name, prop in shape.props.items()
        }
        return replace(shape, props=props, calls=())

    return union(
        lazy_object(partial(compute, branch)) if isinstance(branch, Object | Intersection) else branch
        for branch in branches(source)
    )


def _filter(keep: bool, source: Type, pattern: Type) -> Type:
    """`Extract` and `Exclude`. A branch that may or may not fit stays."""
    names = frozenset(_names(pattern))
    if keep and isinstance(source, Unresolved) and len(names) == len(branches(pattern)):
        return pattern
    others = union(branch for branch in branches(pattern) if not isinstance(branch, Literal))

    def stays(branch: Type) -> bool:
        if isinstance(branch, OtherKeys) and not keep:
            return STRING not in branches(pattern)
        if isinstance(branch, Literal):
            verdict = branch.value in names or Relation().extends(branch, others)
        else:
            verdict = Relation().extends(branch, pattern)
        return verdict is None or verdict == keep

    return union(
        replace(branch, omitted=_omitted(branch, names)) if isinstance(branch, OtherKeys) and not keep else branch
        for branch in branches(source)
        if stays(branch)
    )


def _recased(change: Callable[[str], str], source: Type) -> Type:
    return union(Literal(change(item.value)) if isinstance(item, Literal) else item for item in branches(source))


def _html_attributes(interface: Type) -> Type:
    first = next(iter(branches(interface)), None)
    named = _DOM_INTERFACE.fullmatch(first.text) if isinstance(first, Unresolved) else None
    return attributes_of(_TAGS.get(named[1], named[1].lower()) if named else ANY_ELEMENT)


INTRINSICS: dict[str, Callable[..., Type]] = {
    "Pick": _pick,
    "Omit": _omit,
    "Partial": partial(_with_optional, True),
    "Required": partial(_with_optional, False),
    "Extract": partial(_filter, True),
    "Exclude": partial(_filter, False),
    "Uppercase": partial(_recased, str.upper),
    "Lowercase": partial(_recased, str.lower),
    "Capitalize": partial(_recased, lambda text: text[:1].upper() + text[1:]),
    "Uncapitalize": partial(_recased, lambda text: text[:1].lower() + text[1:]),
    "ComponentProps": props_of,
    "HTMLAttributes": _html_attributes,
    "Unlisted": lambda name: Unresolved(name.value),
}
