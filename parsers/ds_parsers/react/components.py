"""Puts each component's facts together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ds_parsers.comments import DocComment
from ds_parsers.model import Component, Example, Icon, Signature
from ds_parsers.names import words
from ds_parsers.react.checker import Checker
from ds_parsers.react.contexts import Contexts
from ds_parsers.react.defaults import default_props, parameter_defaults
from ds_parsers.react.discovery import Found, is_successor, preferred_names
from ds_parsers.react.docs import code_examples, doc_of, first_tag, prose
from ds_parsers.react.dom import elements_of
from ds_parsers.react.enums import Enums
from ds_parsers.react.graph import PRELUDE
from ds_parsers.react.icons import is_icon_name, is_wrapper, looks_like_icon
from ds_parsers.react.implementation import (
    Implementation,
    source_of,
    static_value,
)
from ds_parsers.react.params import Owner, Params, listable, shared_bases
from ds_parsers.react.prop_types import declared_props
from ds_parsers.react.rendering import TAG_ATTRIBUTES, Renderer, Rendering
from ds_parsers.react.scopes import TYPES, Symbol
from ds_parsers.react.shapes import merge, overriding
from ds_parsers.react.type_text import show, tidy
from ds_parsers.react.types import ANY_ELEMENT, NEVER, STRING, Env, Shape, Site
from ds_parsers.syntax import line_of
from ds_parsers.tree import SourceTree
from ds_parsers.usage import SOME_HTML

_PLAIN_ELEMENT = "div"
"""Stands for attributes that name no tag: a div has the global attributes and no others."""


@dataclass(frozen=True, slots=True)
class _Read:
    found: Found
    implementation: Implementation
    rendering: Rendering
    props: Shape
    docs: list[DocComment]


class Assembler:
    def __init__(self, checker: Checker, found: Sequence[Found], enums: Enums) -> None:
        self._checker, self._tree = checker, checker.graph.tree
        names = preferred_names(found)
        self._names = {checker.graph.compiled(symbol): item for symbol, item in names.items()} | names
        self._parts = {item.identity or item.name for item in found if _is_part(item)}
        self._offered = {(item.export.module, item.name) for item in found}
        self._icon_files = frozenset(self._tree.icon_files)
        self._renderer = Renderer(checker, frozenset(self._names))
        self._contexts = Contexts(checker)
        self._params = Params(checker, enums)
        self._providers: dict[Symbol, list[str]] = {}
        self._rendered: dict[str, set[str]] = {}
        self.components: list[_Read] = []
        self.icons: list[Icon] = []

    def read(self, found: Found) -> None:
        """The first pass, which sorts icons from components and learns who provides each context."""
        implementation = self._renderer.implementation(found.start)
        rendering = self._renderer.rendering(implementation)
        path = _site(found).env.scope.path
        may_be_icon = not is_wrapper(found.name) and (found.identity or found.name) not in self._parts
        if may_be_icon and (
            path in self._icon_files or looks_like_icon(found, self._tree.relative(path), implementation, rendering)
        ):
            self.icons.append(icon_of(self._tree, found))
            return
        props = self._props(found, implementation)
        self.components.append(
            _Read(found, implementation, rendering, props, _docs(found, self._own_symbols(found, implementation)))
        )
        self._rendered[found.name] = {self._names[symbol].name for symbol in rendering.uses}
        for symbol in rendering.provides:
            if symbol not in self._names:
                self._providers.setdefault(symbol, []).append(self._preferred(found).name)

    def bases(self) -> dict[Owner, int]:
        return shared_bases([listable(read.props.props) for read in self.components])

    def component(self, read: _Read, bases: dict[Owner, int]) -> Component:
        found, site, preferred = read.found, _site(read.found), self._preferred(read.found)
        file = self._tree.relative(site.env.scope.path)
        signature, deprecated = self._signature(read, bases), first_tag(read.docs, "deprecated")
        if is_successor(found, deprecated):
            deprecated = None
        if deprecated is None and "deprecated" in found.export.module.split("/")[1:]:
            deprecated = ""
        return Component(
            name=found.name,
            platform="react",
            import_line=found.import_line,
            module=found.export.module,
            file=file,
            line=line_of(site.node),
            signatures=(signature,),
            doc=prose(read.docs) or self._props_doc(read),
            deprecated=deprecated,
            uses=tuple(dict.fromkeys(self._names[symbol].name for symbol in read.rendering.uses)),
            primitives=_primitives(read, signature),
            parent=self._parent(preferred),
            requires=self._required(read, preferred.name),
            alias_of=preferred.name if preferred.name != found.name else None,
            examples=tuple(Example(code, title, file) for doc in read.docs for title, code in code_examples(doc)),
            source=source_of(read.implementation) or site.env.text(site.node),
        )

    def _own_symbols(self, found: Found, implementation: Implementation) -> list[Symbol]:
        """The declarations whose comments speak of this component, and not of a public one that it wraps."""
        preferred = self._names.get(found.identity or found.export.symbol)
        return [
            symbol
            for symbol in implementation.symbols
            if symbol is found.start or self._names.get(symbol, preferred) is preferred
        ]

    def _preferred(self, found: Found) -> Found:
        preferred = self._names.get(found.identity, found) if found.identity else found
        return preferred if preferred.export.module == found.export.module else found

    def _parent(self, found: Found) -> str | None:
        """A member's owner, or the owner's `Root` where it is only a namespace."""
        owner = found.name.rpartition(".")[0]
        candidates = (name for name in (owner, f"{owner}.Root") if owner and name != found.name)
        return next((name for name in candidates if (found.export.module, name) in self._offered), None)

    def _props(self, found: Found, implementation: Implementation) -> Shape:
        """`propTypes` speak where there are no types."""
        site = static_value(implementation, "propTypes")
        if site is None or any(prop.annotations for prop in found.props.props.values()) or found.props.element:
            return found.props
        declared = declared_props(self._checker, site.node, site.env)
        return merge([declared, found.props], overriding)

    def _signature(self, read: _Read, bases: dict[Owner, int]) -> Signature:
        shape = read.props
        optional = default_props(self._checker, read.implementation)
        defaults = parameter_defaults(self._checker, read.implementation) | optional
        props = [replace(p, optional=True) if p.name in optional else p for p in listable(shape.props)]
        others = shape.index(STRING) if shape.index else NEVER
        open_keys = () if others == NEVER else (f"{{ [key: string]: {show(others)} }}",)
        elements = elements_of(shape.element)
        return Signature(
            doc=f"Has the attributes of {' and '.join(f'`<{tag}>`' for tag in elements)}." if elements[1:] else "",
            params=self._params.listed(read.found.name, props, defaults, bases),
            element=SOME_HTML if elements[1:] else _PLAIN_ELEMENT if shape.element == ANY_ELEMENT else shape.element,
            also_takes=(*map(tidy, shape.unresolved), *open_keys),
            omitted=tuple(sorted(shape.omitted - shape.props.keys())),
        )

    def _props_doc(self, read: _Read) -> str:
        """The doc of a props type that is named after the component, since a shared one describes something else."""
        scopes = [symbol.scope for symbol in read.implementation.symbols]
        scopes += [prop.sites[0].env.scope for prop in list(read.props.props.values())[:1] if prop.sites]
        name = read.found.name.replace(".", "")
        for scope in scopes:
            for candidate in (f"{name}Props", f"I{name}Props", "Props"):
                symbol = scope.symbols.get(candidate) if scope.path is not PRELUDE else None
                if symbol and (text := prose(doc_of(scope.syntax, item.statement) for item in symbol.declared(TYPES))):
                    return text
        return ""

    def _required(self, read: _Read, preferred: str) -> str | None:
        """Of the components that provide what this one needs, the one that its name or the error points to."""
        name, providers, blamed = read.found.name, [], set[str]()
        for need in self._contexts.needed_by(read.implementation):
            named = self._providers.get(need, [])
            if preferred not in named:
                providers += [self._names[need].name] if need in self._names else named
                blamed |= self._contexts.blamed.get(need, set())
        owner = name.rpartition(".")[0]
        is_borrowed = not any(each.startswith(owner) for each in providers)
        if is_borrowed and not self._rendered.get(owner, set()).isdisjoint(providers):
            return owner
        return max(
            providers,
            key=lambda each: (name.startswith(each), each in blamed, len(set(words(name)) & set(words(each)))),
            default=None,
        )


def icon_of(tree: SourceTree, found: Found) -> Icon:
    docs = _docs(found, [found.start] if isinstance(found.start, Symbol) else [])
    file = tree.relative(_site(found).env.scope.path)
    return Icon(
        found.name, f"<{found.name} />", found.export.import_line, prose(docs), first_tag(docs, "deprecated"), file
    )


def _is_part(found: Found) -> bool:
    """`Select.Chevron` belongs to its owner, however much it looks like an icon."""
    return found.member is not None and not is_icon_name(found.export.name)


def _primitives(read: _Read, signature: Signature) -> tuple[str, ...]:
    """What it renders, led by the tag that its `as` prop defaults to or that its declaration file names."""
    usual = [param.default or "" for param in signature.params if param.name in TAG_ATTRIBUTES]
    tags = [text.strip('"') for text in usual if text.startswith('"')]
    is_declared = _site(read.found).env.scope.is_declaration_file
    if is_declared and read.props.element not in (None, ANY_ELEMENT):
        tags += elements_of(read.props.element)
    return tuple(dict.fromkeys([*tags, *read.rendering.primitives]))


def _site(found: Found) -> Site:
    start = found.start
    if isinstance(start, Site):
        return start
    return Site(start.definition.statement if start.definition else start.scope.syntax.root, Env(start.scope))


def _docs(found: Found, symbols: list[Symbol]) -> list[DocComment]:
    """The comments on the member, on the declaration and on what it wraps."""
    sites = [(site.env.scope.syntax, site.node) for site in found.member.sites] if found.member else []
    for symbol in symbols:
        sites += [(symbol.scope.syntax, item.statement) for item in symbol.declarations]
    return list(dict.fromkeys(doc_of(syntax, node) for syntax, node in sites))
