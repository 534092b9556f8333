"""What a component renders: other components, DOM tags, roles, and the context it cannot do without."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from ds_parsers.react.checker import Checker
from ds_parsers.react.factories import styled_base, styled_chain
from ds_parsers.react.grammar import allows_jsx, language
from ds_parsers.react.implementation import Implementation, functions, own_symbol, trace
from ds_parsers.react.nodes import entries, field_parts, parameters, parts, pattern_of, unquoted
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.types import Env, Object, Site
from ds_parsers.react.untyped import rest_name

MAX_PRIVATE_PARTS = 16
"""Unexported components whose rendering counts as the exported one's."""

_ELEMENT_CALL = re.compile(r"\b_?(?:createElement|jsxs?|jsxDEV)\d*\)?$")
_ELEMENT_CALL_HINT = re.compile(rb"createElement|jsxs?\d*\)?\(")
_QUOTED_WORD = re.compile(r"""(?<![=!]= )["']([a-z][a-z0-9-]*)["'](?! [=!]=)""")
_ICON_SOURCE = re.compile(r"icon|lucide|feather|phosphor|\.svg", re.IGNORECASE)
TAG_ATTRIBUTES = ("component", "as")
_TELLING_ATTRIBUTES = (*TAG_ATTRIBUTES, "role", "type")


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    env: Env
    attributes: dict[str, str] = field(default_factory=dict)
    """The code of each attribute's value."""
    spreads: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Rendering:
    uses: list[Symbol] = field(default_factory=list)
    primitives: list[str] = field(default_factory=list)
    provides: list[Symbol] = field(default_factory=list)
    """The contexts and private providers that it renders."""


class Renderer:
    def __init__(self, checker: Checker, public: frozenset[Symbol]) -> None:
        self._checker, self._public = checker, public
        self._elements: dict[Node, list[Element]] = {}

    def implementation(self, start: Symbol | Site) -> Implementation:
        """A component's code, including the base to which a thin wrapper hands all of its props."""
        found = trace(self._checker, start, self._public, Implementation())
        for function, env in list(functions(found)):
            elements, first = self._elements_in(Site(function, env)), next(iter(parameters(function)), None)
            if first and len(elements) == 1 and rest_name(env.scope.syntax, pattern_of(first)) in elements[0].spreads:
                base = own_symbol(self._checker, env, elements[0].tag)
                if base and (base not in self._public or base.scope is env.scope):
                    found.presets.update(elements[0].attributes)
                    trace(self._checker, base, self._public, found)
        return found

    def rendering(self, implementation: Implementation) -> Rendering:
        found = Rendering()
        pending, seen = [implementation], set(implementation.symbols)
        for current in pending:
            for element in self._all_elements(current):
                private = self._record(element, found)
                if private and private not in seen and len(pending) <= MAX_PRIVATE_PARTS:
                    seen.add(private)
                    pending.append(trace(self._checker, private, self._public, Implementation()))
        return found

    def _record(self, element: Element, found: Rendering) -> Symbol | None:
        """Note what an element tells, and return its component if that is a private one."""
        tag, env = element.tag, element.env
        is_dom = tag[:1].islower() and "." not in tag
        if is_dom:
            found.primitives.append(tag)
        for name in _TELLING_ATTRIBUTES:
            code = element.attributes.get(name)
            if code and (name != "type" or "input" in f"{tag} {element.attributes.get('component')}".lower()):
                prefix = "" if name in TAG_ATTRIBUTES else f"{name}:"
                found.primitives.extend(prefix + word for word in _QUOTED_WORD.findall(code))
        if is_dom:
            return None
        symbol = self._component(env, tag.removesuffix(".Provider"))
        if symbol is None:
            found.primitives.extend(self._outside(element))
            return None
        found.provides.append(symbol)
        if symbol in self._public:
            found.uses.append(symbol)
            return None
        return symbol

    def _component(self, env: Env, tag: str) -> Symbol | None:
        symbol = own_symbol(self._checker, env, tag)
        owner, _, member = tag.partition(".")
        if symbol is None and member and (parent := own_symbol(self._checker, env, owner)):
            prop = (
                type_.shape.get().props.get(member)
                if isinstance(type_ := self._checker.value_of(parent), Object)
                else None
            )
            part = prop.type.get() if prop else None
            return part.symbol if isinstance(part, Object) else None
        return symbol

    def _outside(self, element: Element) -> list[str]:
        """A component of another package, or the tags that a variable such as `Tag = "button"` may hold."""
        head, dot, member = element.tag.partition(".")
        link = self._checker.graph.import_of(element.env.scope, head)
        if link is None:
            source = element.env.scope.syntax.source
            held = re.search(rb"\b" + re.escape(element.tag.encode()) + rb"(?:: *\w+)? = ([^;,\n]*)", source)
            return _QUOTED_WORD.findall(held[1].decode(errors="replace")) if held else []
        if link.specifier in ("react", "react-dom") or _ICON_SOURCE.search(f"{link.specifier} {head}"):
            return []
        if member[:1].islower():
            return [member]
        return [(head if link.name in ("*", "default") else link.name) + dot + member]

    def _all_elements(self, implementation: Implementation) -> Iterator[Element]:
        for site in implementation.foreign:
            if (name := site.env.text(site.node))[:1].isupper():
                yield Element(name, site.env)
        for site in implementation.factories:
            chain = styled_chain(site.node, site.env)
            if chain and (base := styled_base(chain[0])):
                yield Element(unquoted(site.env.scope.syntax, base), site.env)
        for site in implementation.bodies:
            yield from self._elements_in(site)

    def _elements_in(self, site: Site) -> list[Element]:
        if site.node not in self._elements:
            self._elements[site.node] = list(_elements(site.node, site.env))
        return self._elements[site.node]


@cache
def _query(jsx: bool, pattern: str) -> Query:
    return Query(language(jsx), pattern)


def _captured(node: Node, jsx: bool, pattern: str) -> list[Node]:
    nodes = QueryCursor(_query(jsx, f"{pattern} @found")).captures(node).get("found", [])
    return sorted(nodes, key=lambda found: found.start_byte)


def _elements(body: Node, env: Env) -> Iterator[Element]:
    syntax, jsx = env.scope.syntax, allows_jsx(env.scope.path.name)
    for node in _captured(body, jsx, "[(jsx_opening_element) (jsx_self_closing_element)]") if jsx else ():
        if name := node.child_by_field_name("name"):
            written = [syntax.text(attribute) for attribute in node.children_by_field_name("attribute")]
            pairs = (text.partition("=") for text in written)
            attributes = {key: code for key, _, code in pairs}
            spreads = tuple(text[4:-1].strip() for text in written if text.startswith("{..."))
            yield Element(syntax.text(name), env, attributes, spreads)
    if _ELEMENT_CALL_HINT.search(syntax.source, body.start_byte, body.end_byte):
        for node in _captured(body, jsx, "(call_expression)"):
            arguments = field_parts(node, "arguments")
            callee = syntax.text(node.child_by_field_name("function"))
            if arguments and _ELEMENT_CALL.search(callee) and not callee.startswith("document."):
                yield _created_element(arguments, env)


def _created_element(arguments: list[Node], env: Env) -> Element:
    syntax, props = env.scope.syntax, arguments[1] if len(arguments) > 1 else None
    attributes = {key: syntax.text(value) for key, value in entries(syntax, props).items()}
    spreads = tuple(syntax.text(entry)[3:] for entry in parts(props) if entry.type == "spread_element")
    return Element(unquoted(syntax, arguments[0]), env, attributes, spreads)
