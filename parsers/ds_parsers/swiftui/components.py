"""Finds the views, modifiers and styles that an app can use."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from ds_parsers.model import Component, ComponentKind, Signature
from ds_parsers.swiftui.composition import Composition
from ds_parsers.swiftui.declarations import Declaration, SwiftFile
from ds_parsers.swiftui.examples import Examples
from ds_parsers.swiftui.framework import (
    FIGMA_CONNECT,
    KIT_VIEW,
    MODIFIER_PROTOCOLS,
    STYLE_PROTOCOLS,
    VIEW_PROTOCOLS,
    VIEWS,
)
from ds_parsers.swiftui.markup import deprecation, doc_of
from ds_parsers.swiftui.signatures import Signatures, call_pattern
from ds_parsers.swiftui.styles import Styles
from ds_parsers.swiftui.symbols import Symbols, Type

_REQUIREMENTS = frozenset({"body", "_body", "makeBody", "path", "inset"})
_PREVIEW_ONLY = re.compile(r"_Previews?(?:\.|$)|^preview[A-Z]|ForPreviews?$")


@dataclass(frozen=True, slots=True)
class _Found:
    """One declaration's share of a component."""

    name: str
    kind: ComponentKind
    declaration: Declaration
    signatures: tuple[Signature, ...]
    subject: Type | None = None
    parent: str | None = None
    note: str = ""


def kind_of(subject: Type, symbols: Symbols) -> ComponentKind | None:
    adopted = symbols.adopts(subject)
    if "PreviewProvider" in adopted or FIGMA_CONNECT in adopted or any(map(KIT_VIEW.fullmatch, adopted)):
        return None
    if not VIEW_PROTOCOLS.isdisjoint(adopted) or subject.name in VIEWS.intersection(adopted):
        return "component"
    if not MODIFIER_PROTOCOLS.isdisjoint(adopted):
        return "modifier"
    own_protocols = (each for each in symbols.lineage(subject) if each.kind == "protocol")
    if STYLE_PROTOCOLS.keys() & adopted or any("makeBody" in symbols.members(each) for each in own_protocols):
        return "style"
    return None


def find_components(symbols: Symbols, offered: Container[SwiftFile]) -> list[Component]:
    signatures = Signatures(symbols)
    styles = Styles(symbols, signatures)
    groups: dict[tuple[str, str], list[_Found]] = {}
    for found in (*_types(symbols, signatures, styles), *_functions(symbols, signatures)):
        if found.declaration.file in offered and not _PREVIEW_ONLY.search(found.name):
            home = symbols.module(found.declaration)
            groups.setdefault((found.name, home.import_as or home.name), []).append(found)
    composition, examples = Composition(symbols, {name for name, _ in groups}), Examples(symbols)
    components = []
    for (_, module), group in groups.items():
        component = _merge(group, module, symbols)
        if (component.parent, module) not in groups:
            component = replace(component, parent=None)
        subjects = [each.subject for each in group if each.subject]
        parts = [each.declaration for each in group if not each.subject]
        parts += [part for subject in subjects for part in (*subject.declarations, *subject.extensions)]
        documented = [*parts, *(each for subject in subjects for each in subject.members if each.kind == "init")]
        applied = styles.example(subjects[0], component) if subjects else []
        uses, primitives, requires = composition.of(parts)
        shown = (*applied, *examples.of(component, documented))
        components.append(replace(component, uses=uses, primitives=primitives, requires=requires, examples=shown))
    return components


def _types(symbols: Symbols, signatures: Signatures, styles: Styles) -> Iterator[_Found]:
    for subject in symbols.types():
        declaration = next(filter(symbols.reachable, subject.declarations), None)
        kind = kind_of(subject, symbols) if declaration and subject.kind != "protocol" else None
        if declaration is None or kind is None:
            continue
        ways = tuple(signatures.of_type(subject))
        presets = signatures.presets(subject)
        # With no way to create it, a nested or generic view is the plumbing of a configuration or a result builder.
        is_plain_view = kind == "component" and declaration.parent is None and not declaration.generics
        if ways or presets or is_plain_view:
            styled = styles.styled_view(subject) if kind == "style" else None
            note = "" if ways or kind != "component" else _without_initialiser(subject, presets)
            yield _Found(subject.name, kind, declaration, ways, subject, styled, note)
        for factory in presets if kind == "component" else ():
            if factory.kind == "func":
                way = (signatures.of_function(factory),)
                yield _Found(f"{subject.name}.{factory.name}", kind, factory, way, parent=subject.name)


def _without_initialiser(view: Type, presets: list[Declaration]) -> str:
    spellings = dict.fromkeys(f"`{view.name}{call_pattern(each)}`" for each in presets)
    ending = f"; use {', '.join(spellings)}" if spellings else ", so an app cannot create it directly"
    return f"It has no public initialiser{ending}."


def _functions(symbols: Symbols, signatures: Signatures) -> Iterator[_Found]:
    """Modifiers, a view's own chainable methods, and free functions that build a view."""
    for function in symbols.declarations:
        if function.kind != "func" or function.is_static or not function.type or function.name in _REQUIREMENTS:
            continue
        if not function.name.isidentifier() or not symbols.reachable(function):
            continue
        owner, result = symbols.owner(function), symbols.resolve(function.type, function)
        gives_view = result is not None and kind_of(result, symbols) == "component"
        if owner is None:
            if gives_view and (function.name[0].isupper() or function.access == "public"):
                yield _Found(function.name, "component", function, (signatures.of_function(function),))
            continue
        owner_kind = kind_of(owner, symbols)
        is_concrete = owner.kind not in ("external", "protocol")
        # A view's internal functions that build some other view are pieces of its body.
        is_meant_for_callers = not is_concrete or function.access == "public"
        if (owner_kind and result is owner) or (owner_kind == "component" and gives_view and is_meant_for_callers):
            signature = replace(signatures.of_function(function), receiver=owner.name)
            yield _Found(function.name, "modifier", function, (signature,), parent=owner.name if is_concrete else None)


def _merge(group: list[_Found], module: str, symbols: Symbols) -> Component:
    """One component from overloads and from the twins that several platforms' targets declare."""
    group = sorted(group, key=lambda each: (deprecation(each.declaration) is not None, each.parent is not None))
    first = group[0].declaration
    ways = [way for each in group for way in each.signatures]
    docs = [*(doc_of(each.declaration).text for each in group), *(way.doc for way in ways)]
    doc = next(filter(None, docs), "")
    deprecated = deprecation(first)
    if deprecated is None and ways and all(way.deprecated is not None for way in ways):
        deprecated = ways[0].deprecated
    distinct: dict[object, Signature] = {}
    for way in sorted(ways, key=lambda way: way.deprecated is not None):
        shape = tuple((param.name, param.type, param.default) for param in way.params)
        distinct.setdefault((shape, way.receiver, way.condition), replace(way, doc="" if way.doc == doc else way.doc))
    sources = []
    for each in group:
        extensions = each.subject.extensions if each.subject else ()
        sources += [each.declaration, *(part for part in extensions if part.file is each.declaration.file)]
    return Component(
        name=group[0].name,
        platform="swiftui",
        import_line=symbols.module(first).import_line,
        module=module,
        file=first.file.name,
        line=first.line,
        signatures=tuple(distinct.values()),
        kind=group[0].kind,
        doc=doc if ways else f"{doc}\n\n{group[0].note}".strip(),
        deprecated=deprecated,
        parent=group[0].parent,
        source="\n\n".join(each.source for each in sources),
    )
