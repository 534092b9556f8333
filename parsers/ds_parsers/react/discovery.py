"""Which exports, and which of their members, are components."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.docs import doc_of, first_tag
from ds_parsers.react.exports import Export
from ds_parsers.react.graph import PRELUDE
from ds_parsers.react.nodes import parameters, pattern_of, unwrap
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.shapes import either, shape_of, telling_calls
from ds_parsers.react.types import (
    ANY,
    NULL,
    NULLISH,
    STRING,
    UNKNOWN,
    Array,
    Call,
    Keyword,
    Literal,
    Object,
    Prop,
    Shape,
    Site,
    Type,
    Unresolved,
    branches,
)

MAX_MEMBER_DEPTH = 3
"""`Menu.Sub.Item` is as deep as libraries go."""

_COMPONENT_NAME = re.compile(
    r"(?:(?:[a-z][A-Za-z]*|(?i:unstable|experimental|unsafe))_+)?[A-Z][^\W_]*(?:_\w*[a-z]\w*|(?<=[a-z])_\w+)?"
)
_TEST_HELPER = re.compile(r"(?:Test|Testing|Mock(?:ed)?(?:[A-Z]\w*)?)(?:Provider|Wrapper|Harness)$")
_ELEMENT_TYPES = frozenset({"ReactElement", "ReactPortal", "Component", "PureComponent"})
_NEVER_PROPS = re.compile(
    r"(?:Date|RegExp|Error|URL|URLSearchParams|File|Blob|FormData|Response|Request|ArrayBuffer|\w+\d+Array|Promise"
    r"|(?:Readonly|Weak)?(?:Map|Set)|(?:HTML|SVG)\w*Element|Intl\.\w+)(?:<.*>)?"
)
"""The platform's own classes. A function that takes one is a helper."""
_NOT_RENDERED = re.compile(r"(?:Context|Props|Types?|Variants?|Styles?|Theme|Config|Enum|Schema)$")
_FOREIGN_COMPONENT = re.compile(r"(?:[\w$]+\.)*[A-Z][a-z][\w$]*")


@dataclass(frozen=True, slots=True)
class Found:
    name: str
    export: Export
    start: Symbol | Site
    """Its declaration, or for a member that has none of its own, its place in its owner."""
    identity: Symbol | None
    """The value behind all of its names."""
    props: Shape
    member: Prop | None = None

    @property
    def import_line(self) -> str:
        """JSX takes a tag in lower case for an HTML element, so `unstable_Menu` is imported under another name."""
        if self.member or not self.name[0].islower():
            return self.export.import_line
        tag = self.name[0].upper() + self.name[1:].replace("_", "")
        is_named = "{" in self.export.import_line
        return self.export.import_line.replace(self.name, f"{self.name} as {tag}" if is_named else tag, 1)


def discover(checker: Checker, export: Export) -> Iterator[Found]:
    if _is_component_name(export.name) and not (_TEST_HELPER.search(export.name) or _is_private(export.symbol)):
        yield from _walk(checker, export, export.name, checker.value_of(export.symbol), None, ())


def _is_component_name(name: str) -> bool:
    """A capital in any script counts."""
    cased = "".join(char if char.isascii() else "A" if char.isupper() else "a" for char in name)
    return _COMPONENT_NAME.fullmatch(cased) is not None


def _walk(
    checker: Checker, export: Export, name: str, type_: Type, member: Prop | None, owners: tuple[Type, ...]
) -> Iterator[Found]:
    shape = shape_of(type_)
    identity = type_.symbol if isinstance(type_, Object) else None
    start = _start(checker, export, identity, member)
    calls = telling_calls(call for call in shape.calls if _renders(call))
    if start and calls:
        yield Found(name, export, start, identity, _overloaded(calls), member)
    elif start and not shape.calls and _is_foreign_component(name, shape, start):
        yield Found(
            name, export, start, identity, Shape(unresolved=(f"ComponentProps<{shape.unresolved[0]}>",)), member
        )
    if len(owners) < MAX_MEMBER_DEPTH - 1 and type_ not in owners:
        for key, prop in shape.props.items():
            is_reacts = bool(prop.sites) and prop.sites[0].env.scope.path is PRELUDE
            if _is_component_name(key) and not is_reacts:
                yield from _walk(checker, export, f"{name}.{key}", prop.type.get(), prop, (*owners, type_))


def _start(checker: Checker, export: Export, identity: Symbol | None, member: Prop | None) -> Symbol | Site | None:
    if member is None:
        return export.symbol
    if identity and not checker.graph.resolver.is_installed(identity.scope.path):
        return identity
    return member.sites[-1] if member.sites else identity


def _is_private(symbol: Symbol) -> bool:
    tags = doc_of(symbol.scope.syntax, symbol.definition.statement).tags if symbol.definition else ()
    return any(tag in ("internal", "private") for tag, _ in tags)


def _overloaded(calls: list[Call]) -> Shape:
    """Every overload's props. The overload for a custom element says nothing of which attributes are the usual ones."""
    shapes = [shape_of(call.params[0].get()) if call.params else Shape() for call in calls]
    plain = min(reversed(shapes), key=lambda shape: len(shape.unresolved))
    if len(shapes) == 1:
        return plain
    merged = either([plain, *(shape for shape in shapes if shape is not plain)])
    return replace(merged, unresolved=plain.unresolved)


def _renders(call: Call) -> bool:
    """Whether React could call this with props and show the result."""
    if call.site and sum(map(_is_required, parameters(call.site.node))) > 2:
        return False
    taken = [option for option in branches(call.params[0].get()) if option not in NULLISH] if call.params else []
    if taken and not call.is_variadic and all(map(_cannot_be_props, taken)):
        return False
    results = branches(call.returns.get())
    return any(map(_is_node, results)) or (STRING in results and bool(taken) and bool(shape_of(taken[0]).props))


def _is_required(parameter: Node) -> bool:
    return parameter.type != "optional_parameter" and pattern_of(parameter).type != "rest_pattern"


def _cannot_be_props(type_: Type) -> bool:
    if isinstance(type_, Unresolved):
        return _NEVER_PROPS.fullmatch(type_.text) is not None
    if isinstance(type_, Keyword):
        return type_.name not in ("any", "unknown", "object")
    return isinstance(type_, Literal | Array)


def _is_node(type_: Type) -> bool:
    if isinstance(type_, Object):
        return (
            type_.name in _ELEMENT_TYPES
            or "setState" in (props := shape_of(type_).props)
            or {"type", "props", "key"} <= props.keys()
        )
    if isinstance(type_, Array):
        return any(isinstance(item, Object) and item.name in _ELEMENT_TYPES for item in branches(type_.item.get()))
    return isinstance(type_, Unresolved) or type_ in (ANY, UNKNOWN, NULL)


def _is_foreign_component(name: str, shape: Shape, start: Symbol | Site) -> bool:
    """Whether this is `const Dialog = Primitive.Root` or has a component's type, from a package not installed."""
    if not shape.unresolved or _NOT_RENDERED.search(name) or name.isupper():
        return False
    text = shape.unresolved[0]
    if isinstance(start, Symbol) and start.definition and start.definition.node.child_by_field_name("type"):
        return re.search(r"Component|FC\b|^typeof", text) is not None or text.isidentifier()
    value = start.definition.value if isinstance(start, Symbol) and start.definition else None
    is_literal = value is not None and unwrap(value).type == "object"
    return not is_literal and _FOREIGN_COMPONENT.fullmatch(text) is not None


def preferred_names(found: Sequence[Found]) -> dict[Symbol, Found]:
    """Each value under its best name: `Tabs.Tab` over `TabsTab`, but `Button` over `Form.Button`."""
    by_value: dict[Symbol, list[Found]] = {}
    for item in found:
        for symbol in dict.fromkeys((item.identity, item.start)):
            if isinstance(symbol, Symbol):
                by_value.setdefault(symbol, []).append(item)
    return {symbol: _best_name(symbol, names) for symbol, names in by_value.items()}


def _best_name(symbol: Symbol, names: list[Found]) -> Found:
    docs = [doc_of(symbol.scope.syntax, symbol.definition.statement)] if symbol.definition and names[1:] else []
    if successor := next((item for item in names if is_successor(item, first_tag(docs, "deprecated"))), None):
        return successor
    flat = [item for item in names if item.member is None]
    for item in sorted(names, key=lambda item: item.export.name in item.name.partition(".")[2]):
        owner = item.export.name
        if item.member and all(other.name != owner and owner in other.name for other in flat):
            return item
    return next((item for item in flat if item.name == symbol.name), (flat or names)[0])


def is_successor(found: Found, deprecation: str | None) -> bool:
    """A value that says "use Field.Label instead" is deprecated only under its other names."""
    return found.member is not None and found.name in re.findall(r"[\w$]+(?:\.[\w$]+)+", deprecation or "")


def without_repeats(found: Sequence[Found]) -> list[Found]:
    """Drop what a subpath exports flat when its package has it as a member: `Root` of `ui/dialog` is `Dialog.Root`."""
    first = {item.identity: item.export.module for item in reversed(found) if item.identity}
    return [item for item in found if not (item.identity and item.export.module.startswith(first[item.identity] + "/"))]
