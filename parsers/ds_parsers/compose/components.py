"""Chooses the functions that are components, and joins each one's overloads."""

from collections import defaultdict
from collections.abc import Sequence

from ds_parsers.compose.calls import CallGraph
from ds_parsers.compose.code_connect import is_for_figma
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.examples import Examples, samples_of
from ds_parsers.compose.gradle import source_set
from ds_parsers.compose.kdoc import deprecation, summary
from ds_parsers.compose.lexer import CONTEXT, Span
from ds_parsers.compose.params import Parameters, slot_scope
from ds_parsers.compose.project import Project
from ds_parsers.compose.symbols import Symbols, simple_type_name, type_name
from ds_parsers.model import Component, Signature
from ds_parsers.names import words

_SHARED_SOURCE_SET = "commonMain"


def is_modifier(function: Declaration) -> bool:
    is_chained = simple_type_name(function.type) == "Modifier" or not (function.type or function.has_block)
    return function.kind == "fun" and simple_type_name(function.receiver) == "Modifier" and is_chained


def emits_ui(function: Declaration) -> bool:
    """A composable without a result. Where the result is inferred, Compose's naming rule tells."""
    if not function.is_composable or function.name.startswith("remember"):
        return False
    if function.type:
        return simple_type_name(function.type) == "Unit"
    return function.has_block or function.body is None or _name(function).rpartition(".")[2][:1].isupper()


def _name(function: Declaration) -> str:
    if function.name == "invoke" and "operator" in function.modifiers:
        return type_name(function.receiver).removesuffix(".Companion") or function.path.removesuffix(".invoke")
    return function.path if function.is_static and not function.receiver else function.name


def find_components(project: Project) -> list[Component]:
    graph = CallGraph(project.symbols)
    examples = Examples(project, graph)
    functions = _offered(project, graph, examples)
    groups: dict[tuple[str, str], list[Declaration]] = defaultdict(list)
    providers: dict[Declaration, list[Declaration]] = defaultdict(list)
    for function in functions:
        groups[function.file.package, _name(function)].append(function)
        for param in function.params:
            _, scope = slot_scope(param, project.symbols)
            for given in project.symbols.ancestry(scope) if scope else ():
                providers[given].append(function)
    assembler = _Assembler(project, graph, examples, frozenset(functions), providers)
    return [assembler.component(name, overloads) for (_, name), overloads in groups.items()]


def _offered(project: Project, graph: CallGraph, examples: Examples) -> list[Declaration]:
    symbols = project.symbols
    functions = [item for item in project.declarations(project.shipped) if item.kind == "fun"]
    samples = {sample for function in functions for sample in samples_of(function, symbols) if not sample.params}
    previewed = {callee for preview in examples.previews for callee in graph.direct(preview).own}
    return [
        function
        for function in functions
        if (emits_ui(function) or is_modifier(function))
        and symbols.is_public(function)
        and project.tree.includes(function.file.path)
        and not _is_override(function)
        and not is_for_figma(function)
        and not (function in examples.previews or function in samples or function.annotation("Sampled"))
        and not _is_preview_helper(function, function in previewed)
    ]


def _is_override(function: Declaration) -> bool:
    """An override is offered where it is first declared."""
    return "override" in function.modifiers and function.name != "invoke"


def _is_preview_helper(function: Declaration, is_previewed: bool) -> bool:
    """`PreviewTheme { }` frames previews and `CardPreview()` is one, but `LinkPreview(url)` is a component."""
    said = words(function.name)
    if "preview" not in said:
        return False
    required = [param for param in function.params if param.is_required]
    only_wraps = bool(required) and all("@Composable" in param.type for param in required)
    return not function.params or (only_wraps and (is_previewed or said[0] == "preview" or "theme" in said))


class _Assembler:
    def __init__(
        self,
        project: Project,
        graph: CallGraph,
        examples: Examples,
        offered: frozenset[Declaration],
        providers: dict[Declaration, list[Declaration]],
    ) -> None:
        self._tree, self._symbols = project.tree, project.symbols
        self._graph, self._examples, self._offered = graph, examples, offered
        self._providers = providers
        self._parameters = Parameters(project.symbols)
        self._is_multiplatform = any(source_set(function.file.path) == _SHARED_SOURCE_SET for function in offered)

    def component(self, name: str, functions: list[Declaration]) -> Component:
        overloads = sorted(_without_actuals(functions), key=lambda function: deprecation(function) is not None)
        main = overloads[0]
        doc = next(filter(None, map(summary, [*overloads, *functions])), "")
        signatures = tuple(dict.fromkeys(self._signature(function, doc) for function in overloads))
        calls = self._graph.through_helpers(functions, self._offered)
        scopes = [self._scope(function) for function in overloads]
        return Component(
            name=name,
            platform="compose",
            import_line=main.import_line,
            module=main.file.package,
            file=self._tree.relative(main.file.path),
            line=main.line,
            signatures=signatures,
            kind="modifier" if is_modifier(main) else "component",
            doc=doc,
            deprecated=deprecation(main),
            uses=tuple(dict.fromkeys(map(_name, calls.own))),
            primitives=calls.primitives,
            parent=self._parent(name, main) if all(scopes) else None,
            requires=" or ".join(dict.fromkeys(scopes)) if all(scopes) else None,
            examples=self._examples.of(name, overloads),
            source="\n\n".join(map(_source, functions)),
        )

    def _signature(self, function: Declaration, component_doc: str) -> Signature:
        doc = summary(function)
        conditions = [f"@OptIn({marker}::class)" for marker in _opt_ins(function, self._symbols)]
        if context := function.annotation(CONTEXT):
            conditions.append(f"context({' '.join(context.text.split())})")
        platform = source_set(function.file.path)
        if self._is_multiplatform and platform.endswith("Main") and platform != _SHARED_SOURCE_SET:
            conditions.append(f"in {platform}")
        return Signature(
            params=self._parameters.of(function),
            doc="" if doc == component_doc else doc,
            deprecated=deprecation(function),
            receiver=function.receiver or _holder(function) or None,
            condition=", ".join(conditions) or None,
        )

    def _scope(self, function: Declaration) -> str:
        """The scope that must be in force around a call."""
        context = function.annotation(CONTEXT)
        contexts = [part.rpartition(":")[2].strip() for part in context.text.split(",")] if context else []
        for written in (_holder(function), function.receiver, *contexts):
            is_given = self._symbols.type_of(written, function) in self._providers
            if is_given or type_name(written).endswith("Scope"):
                return type_name(written)
        return ""

    def _parent(self, name: str, function: Declaration) -> str | None:
        scope = self._symbols.type_of(self._scope(function), function)
        if scope is None:
            return None
        names = [_name(provider) for provider in self._providers.get(scope, ()) if _name(provider) != name]
        return min(names, key=lambda given: (not scope.name.startswith(given), len(given)), default=None)


def _holder(function: Declaration) -> str:
    """The class whose instance a member is called on."""
    return function.owner.path if function.owner and not function.is_static else ""


def _without_actuals(functions: Sequence[Declaration]) -> list[Declaration]:
    """An `expect` function has the defaults and the docs, which its `actual`s may not repeat."""
    expected = {
        _shape(function) for function in functions if any("expect" in part.modifiers for part in function.lineage)
    }
    return [
        function for function in functions if "actual" not in function.modifiers or _shape(function) not in expected
    ] or [*functions]


def _shape(function: Declaration) -> tuple[str, ...]:
    return function.receiver, *(param.name for param in function.params)


def _opt_ins(function: Declaration, symbols: Symbols) -> list[str]:
    markers = []
    for holder in function.lineage:
        for note in holder.notes:
            marker = symbols.type_of(note.name, holder)
            # A marker from outside the library cannot be read, but Kotlin's naming convention gives it away.
            is_conventional = note.simple_name.startswith(("Experimental", "Internal", "Delicate", "Unstable"))
            if marker.annotation("RequiresOptIn") if marker else is_conventional:
                markers.append(note.simple_name)
    return list(dict.fromkeys(markers))


def _source(function: Declaration) -> str:
    start = min([function.span.start, *(note.start for note in function.notes)])
    return function.file.source.block(Span(start, function.span.end))
