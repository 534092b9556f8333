"""The ways to call a type or a function, with all that a caller needs to know of each parameter."""

import re
from dataclasses import replace
from functools import cache

from ds_parsers.comments import note_on_deprecated
from ds_parsers.model import Param, Signature
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration, Parameter
from ds_parsers.swiftui.framework import KIT_VIEW, VIEW_PROTOCOLS
from ds_parsers.swiftui.inference import is_optional, property_type
from ds_parsers.swiftui.markup import deprecation, doc_of, platform_limits
from ds_parsers.swiftui.symbols import Symbols, Type
from ds_parsers.swiftui.type_notes import TypeNotes

MAX_FIELD_DEPTH = 2
"""A view model, and the models within it. Deeper ones would swamp a reply."""

MAX_CONTAINER_DEPTH = 4
"""`Binding<[Item]?>?` and the like."""

# Wrappers that supply their own value. Any other wrapper is passed its wrapped value.
_SELF_SUPPLIED = frozenset(
    "Environment EnvironmentObject Namespace FocusState AccessibilityFocusState GestureState AppStorage SceneStorage "
    "FocusedValue FocusedBinding FocusedObject FetchRequest SectionedFetchRequest Query".split()
)
_OWN_STATE = frozenset({"State", "StateObject", "ScaledMetric"})
_CONTAINER = re.compile(r"(?:Binding|Array|Set|Optional)<(.+)>|\[([^:]+)\]|(.+)\.\.\.|\((.+ -> .+)\)|.*\) -> (.+)")


def call_pattern(declaration: Declaration) -> str:
    """`.custom(radius: CGFloat)`: a case or static member, with types where a caller puts the required values."""
    if declaration.kind != "func" and not declaration.parameters:
        return f".{declaration.name}"
    required = (each for each in declaration.parameters if each.required)
    arguments = ", ".join(f"{each.label}: {each.type}" if each.label else each.type for each in required)
    return f".{declaration.name}({arguments})"


class Signatures:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._notes = TypeNotes(symbols)
        self._fields = cache(self._fields_of)
        self.presets = cache(self._presets)

    def of_function(self, declaration: Declaration, depth: int = 0, initialises: Type | None = None) -> Signature:
        doc = doc_of(declaration)

        def described(parameter: Parameter) -> str:
            own = doc.parameters.get(parameter.name) or doc.parameters.get(parameter.label or "", "")
            return own or (self._property_doc(initialises, parameter.label or parameter.name) if initialises else "")

        params = tuple(self._param(each, declaration, described(each), depth) for each in declaration.parameters)
        return Signature(params, doc.text, deprecation(declaration), condition=self._condition(declaration))

    def of_type(self, subject: Type, depth: int = 0) -> list[Signature]:
        """Its initialisers that an app can call, the ones the compiler writes included."""
        symbols = self._symbols
        written = [
            each
            for each in symbols.members(subject).get("init", ())
            if symbols.reachable(each) and each.parent and each.parent.kind != "protocol"
        ]
        implicit = (self._memberwise(subject, each, depth) for each in subject.declarations)
        return [*filter(None, implicit), *(self.of_function(each, depth, subject) for each in written)]

    def _property_doc(self, subject: Type, name: str) -> str:
        namesakes = self._symbols.members(subject).get(name, ())
        return next((doc_of(each).text for each in namesakes if each.kind in PROPERTY_KINDS), "")

    def _memberwise(self, subject: Type, declaration: Declaration, depth: int) -> Signature | None:
        """An implicit initialiser is never public, so only an app's own types have one."""
        own = [each for each in subject.members if each.parent is declaration]
        if self._symbols.module(declaration).import_as or any(each.kind == "init" for each in own):
            return None
        if declaration.kind not in ("struct", "class"):
            return None
        inputs = [each for each in own if is_memberwise(each)] if declaration.kind == "struct" else []
        params = tuple(self._property(each, depth) for each in inputs)
        if any(each.is_private for each in inputs):
            # One private input makes the memberwise initialiser private; `init()` remains if nothing is required.
            if any(param.required for param in params):
                return None
            params = ()
        return Signature(params, condition=self._condition(declaration))

    def _property(self, declaration: Declaration, depth: int) -> Param:
        written = property_type(declaration, self._symbols)
        wrappers = [name for name, _ in declaration.attributes]
        builder = next((f"@{name}" for name in wrappers if name.endswith("Builder")), "")
        if "Binding" in wrappers:
            written = f"Binding<{written}>"
        elif "FocusState.Binding" in wrappers:
            written = f"FocusState<{written}>.Binding"
        elif builder and "->" not in written:
            written = f"() -> {written}"
        parameter = Parameter(declaration.name, declaration.name, written, declaration.value, builder)
        param = self._param(parameter, declaration, doc_of(declaration).text, depth)
        if param.required and param.nullable and declaration.kind == "var":
            param = replace(param, required=False, default="nil")
        return replace(param, deprecated=deprecation(declaration))

    def _param(self, parameter: Parameter, at: Declaration, doc: str, depth: int) -> Param:
        inner, contained = self._element(parameter.type, at)
        subject = self._symbols.resolve(inner, at)
        if subject and subject.kind == "external":
            subject = None
        presets = self.presets(subject) if subject else []
        has_fields = subject and depth < MAX_FIELD_DEPTH and not (depth and presets)
        note = note_on_deprecated((call_pattern(each), deprecation(each)) for each in presets)
        # Replies shorten a doc from its end, so what a call cannot do without comes first.
        needs = "" if presets else self._notes.of(parameter.type, inner, at)
        return Param(
            name=parameter.label or parameter.name,
            type=f"{parameter.builder} {parameter.type}".strip(),
            required=parameter.required,
            nullable=is_optional(self._symbols.aliased(parameter.type, at)),
            default=at.file.syntax.one_line(parameter.default) or None,
            doc=" ".join(filter(None, (needs, doc, note))),
            values=tuple(dict.fromkeys(map(call_pattern, presets))),
            closed=bool(subject and presets) and not contained and self._is_closed(subject, presets),
            fields=self._fields(subject, depth + 1) if subject and has_fields else (),
            unlabeled=parameter.label is None,
        )

    def _element(self, written: str, at: Declaration) -> tuple[str, bool]:
        """The type within bindings, collections and closures' results, and whether it was within any."""
        contained = False
        for _ in range(MAX_CONTAINER_DEPTH):
            written = written.rstrip("?!")
            found = _CONTAINER.fullmatch(self._symbols.aliased(written, at).rstrip("?!"))
            if found is None:
                break
            contained |= not written.startswith("Optional<")
            written = next(filter(None, found.groups()))
        return written, contained

    def _presets(self, subject: Type) -> list[Declaration]:
        """The cases and static members that a caller can write after a bare dot."""
        symbols = self._symbols

        def gives_one(member: Declaration) -> bool:
            written = property_type(member, symbols)
            return (written.startswith("some ") and written.endswith("Style")) or symbols.resolve(
                written, member
            ) is subject

        statics = (each for each in subject.members if each.is_static and symbols.reachable(each))
        return [each for each in statics if each.kind == "case" or (each.name.isidentifier() and gives_one(each))]

    def _is_closed(self, subject: Type | None, presets: list[Declaration]) -> bool:
        if subject is None or subject.kind != "enum":
            return False
        literal = any(name.startswith("ExpressibleBy") for name in self._symbols.adopts(subject))
        return not literal and not any(each.parameters or each.kind == "func" for each in presets)

    def _fields_of(self, subject: Type, depth: int) -> tuple[Param, ...]:
        """The parameters of its fullest initialiser, then its other settable properties."""
        symbols = self._symbols
        is_view = any(name in VIEW_PROTOCOLS or KIT_VIEW.fullmatch(name) for name in symbols.adopts(subject))
        if subject.kind not in ("struct", "class") or is_view:
            return ()
        current = (each.params for each in self.of_type(subject, depth) if each.deprecated is None)
        fields = {param.name: param for param in max(current, key=len, default=())}
        for member in (
            each for holder in symbols.lineage(subject) if holder.kind != "protocol" for each in holder.members
        ):
            if member.name not in fields and self._is_settable(member):
                fields[member.name] = replace(self._property(member, depth), required=False, settable=True)
        return tuple(fields.values())

    def _is_settable(self, member: Declaration) -> bool:
        if member.kind != "var" or member.is_static or not self._symbols.reachable(member):
            return False
        has_setter = member.body is None or any(child.type == "computed_setter" for child in member.body.children)
        return has_setter and not any(modifier.endswith("(set)") for modifier in member.modifiers)

    def _condition(self, declaration: Declaration) -> str | None:
        parent = declaration.parent
        holders = [declaration, *([parent] if parent and parent.kind != "extension" else [])]
        tests = [
            *declaration.branch,
            *(limit for holder in holders for limit in platform_limits(holder)),
            *(parent.where if parent and parent.kind == "extension" else ()),
            *declaration.where,
        ]
        tests = list(dict.fromkeys(tests))
        return (
            " && ".join(
                f"({test})" if len(tests) > 1 and "||" in test and not test.startswith("!(") else test for test in tests
            )
            or None
        )


def is_memberwise(member: Declaration) -> bool:
    """Whether a struct's implicit initialiser takes it, leaving aside state that has a value of its own."""
    if not member.is_stored or member.is_static or "lazy" in member.modifiers:
        return False
    wrappers = {name for name, _ in member.attributes}
    if wrappers & _SELF_SUPPLIED or (member.kind == "let" and member.value):
        return False
    has_value = member.value is not None or is_optional(member.type)
    is_wrapped = any(name[:1].isupper() and name != "Binding" for name in wrappers)
    return not (has_value and (wrappers & _OWN_STATE or (is_wrapped and member.is_private)))
