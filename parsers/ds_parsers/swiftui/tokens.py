"""The theme: every design value that an app can name, from a static member onwards."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod

from ds_parsers.model import Token, TokenCategory
from ds_parsers.names import folded, words
from ds_parsers.swiftui.assets import DARK, LIGHT, Asset
from ds_parsers.swiftui.components import kind_of
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration, SwiftFile
from ds_parsers.swiftui.evaluator import Evaluator
from ds_parsers.swiftui.framework import KIT_VIEW, has_swiftui_twin
from ds_parsers.swiftui.inference import property_type
from ds_parsers.swiftui.markup import deprecation, doc_of
from ds_parsers.swiftui.symbols import Symbols, Type
from ds_parsers.swiftui.token_values import by_mode, category_of, write
from ds_parsers.swiftui.values import Case, Instance, Rgba, SystemColor, Value
from ds_parsers.token_category import categorize
from ds_parsers.tree import SourceTree

MAX_PATH = 6
"""Members from a static instance to a value. `Theme.current.layout.shadow.small.radius` has five."""
MAX_VISITS = 10_000
"""Members read below one static instance."""
MAX_LOOKUPS = 2_000
"""Calls of one lookup function. A palette of 50 hues in 12 shades has 600."""
MAX_SOURCE_VALUE = 80
"""A value that cannot be worked out is given as its source, up to this many characters."""

_SAME_VALUE = re.compile(
    r"(?:light|dark).*|(?:ui|ns|cg|swiftUI|uiKit|dynamic|scaled)?(?:color|font|value)", re.IGNORECASE
)
"""Properties that give one value in another mode or for another framework."""
_SWIFTUI_TYPES = ("Color", "Font")
_THEME_WORDS = frozenset("theme themes token tokens scheme appearance foundation metrics layout design brand".split())


@dataclass(frozen=True, slots=True)
class _Place:
    """An expression, with what it is worth in each mode."""

    expression: str
    values: tuple[Value, ...]
    through: tuple[Type, ...] = ()
    """The types of the instances on the way to it."""
    note: str = ""
    deprecated: str | None = None


def find_tokens(
    tree: SourceTree, symbols: Symbols, offered: Container[SwiftFile], assets: Sequence[Asset]
) -> list[Token]:
    found: dict[tuple[str, str], Token] = {}
    for token in _Finder(tree, symbols, offered, assets).tokens():
        found.setdefault((token.expression, token.import_line), token)
    expressions = {expression for expression, _ in found}
    return [
        replace(
            token, alias_of=token.alias_of if token.alias_of in expressions and token.alias_of != token.name else None
        )
        for token in found.values()
        if not has_swiftui_twin(token.expression, expressions) and (token.values or token.category != "size")
    ]


class _Finder:
    def __init__(
        self, tree: SourceTree, symbols: Symbols, offered: Container[SwiftFile], assets: Sequence[Asset]
    ) -> None:
        self._tree, self._symbols, self._offered = tree, symbols, offered
        colors = {folded(asset.name): asset for asset in reversed(assets) if asset.colors}
        self._modes = list(dict.fromkeys([LIGHT, DARK, *sorted(mode for each in assets for mode in each.colors)]))
        self._evaluators = [Evaluator(symbols, mode, colors) for mode in self._modes]
        self._nothing: tuple[Value, ...] = (None,) * len(self._modes)
        self._walked: set[Type] = set()
        self._visits = 0
        self._tables: dict[Type | None, list[Declaration]] = {}
        for each in sorted(symbols.declarations, key=symbols.is_for_another_platform):
            if each.kind == "func" and each.is_static and each.parameters and "switch" in each.code:
                self._tables.setdefault(symbols.resolve(each.parameters[0].type, each), []).append(each)

    def tokens(self) -> Iterator[Token]:
        symbols = self._symbols
        usable = dict.fromkeys(
            each for each in symbols.declarations if each.file in self._offered and symbols.reachable(each)
        )
        for member in sorted(usable, key=symbols.is_for_another_platform):
            owner = symbols.owner(member)
            if owner is None:
                yield from self._root(member, _Place("", self._nothing))
            elif member.kind == "case":
                yield from self._case(member, owner)
            elif member.is_static and self._may_hold_tokens(owner):
                yield from self._root(member, _Place(f"{owner.name}.", self._nothing))
        for member in symbols.external("EnvironmentValues").members:
            subject = symbols.resolve(property_type(member, symbols), member)
            if member in usable and subject and subject.declarations and subject not in self._walked:
                note = f"In a view with `@Environment(\\.{member.name}) private var {member.name}`."
                environment = (Instance(symbols.external("EnvironmentValues")),) * len(self._modes)
                found = self._root(member, _Place("", environment, note=note))
                # The value itself is some ancestor's setting; only what a theme holds is a token.
                yield from (token for token in found if token.expression != member.name)

    def _may_hold_tokens(self, owner: Type) -> bool:
        """Not a view's own constants, nor a protocol's statics, which cannot be named through it."""
        adopted = self._symbols.adopts(owner)
        is_view = (owner.declarations and kind_of(owner, self._symbols)) or any(map(KIT_VIEW.fullmatch, adopted))
        is_key = any(name.endswith("Key") for name in adopted)
        return not (is_view or is_key or owner.kind == "protocol" or owner.name in ("ShapeStyle", "View"))

    def _root(self, member: Declaration, place: _Place) -> Iterator[Token]:
        self._visits = 0
        yield from self._member(member, place)
        if self._visits > MAX_VISITS:
            self._tree.skip(
                member.file.path, f"has more than {MAX_VISITS} values below `{member.name}`; the rest were left out"
            )

    def _member(self, member: Declaration, place: _Place) -> Iterator[Token]:
        self._visits += 1
        if member.kind in PROPERTY_KINDS and self._visits <= MAX_VISITS:
            values = tuple(
                evaluator.member(subject, member.name)
                if place.through and subject is not None
                else evaluator.read(member, subject)
                for evaluator, subject in zip(self._evaluators, place.values, strict=True)
            )
            yield from self._arrive(member, replace(place, expression=place.expression + member.name, values=values))
        elif member.kind in ("func", "subscript") and member.type and self._visits <= MAX_VISITS:
            # Below an enum's case, a lookup would list the whole theme again for every variant.
            yield from () if any(each.kind == "enum" for each in place.through) else self._lookups(member, place)

    def _arrive(self, member: Declaration, place: _Place) -> Iterator[Token]:
        """A token, or the tokens within a theme's struct."""
        value = place.values[0]
        subject = (
            value.type
            if isinstance(value, Instance)
            else self._symbols.resolve(property_type(member, self._symbols), member)
        )
        category = category_of(place.expression, subject.name if subject else "", value)
        if (deprecated := deprecation(member)) is not None:
            place = replace(place, deprecated=deprecated)
        is_struct = subject and subject.kind in ("struct", "class", "protocol") and isinstance(value, Instance | None)
        if subject and is_struct and (category is None or self._is_group(subject, category)):
            if (place.through or _is_theme(subject.name)) and subject not in place.through:
                yield from self._walk(subject, place)
        elif category:
            yield self._token(member, self._unwrapped(place) if category == "color" else place, category)

    def _unwrapped(self, place: _Place) -> _Place:
        """From a wrapper such as SwiftGen's `ColorAsset` to the colour that it gives."""
        wrapper = place.values[0]
        members = self._instance_members(wrapper.type) if isinstance(wrapper, Instance) else []
        for member in sorted(members, key=lambda each: each.type.removeprefix("SwiftUI.") not in _SWIFTUI_TYPES):
            values = tuple(
                each.member(value, member.name) for each, value in zip(self._evaluators, place.values, strict=True)
            )
            if isinstance(values[0], Rgba | SystemColor) and not member.name.startswith((LIGHT, DARK)):
                return replace(place, expression=f"{place.expression}.{member.name}", values=values)
        return place

    def _is_group(self, subject: Type, category: TokenCategory) -> bool:
        """Whether it holds several values of its category, as `Shadows` does, rather than being one."""
        properties = [each for each in self._instance_members(subject) if each.kind in PROPERTY_KINDS]
        held = [
            property_type(each, self._symbols).rstrip("?")
            for each in properties
            if not _SAME_VALUE.fullmatch(each.name)
        ]
        return sum(category_of("", written, None) == category for written in held) > 1

    def _instance_members(self, subject: Type) -> list[Declaration]:
        members = (each for namesakes in self._symbols.members(subject).values() for each in namesakes)
        return [each for each in members if not each.is_static and self._symbols.reachable(each)]

    def _walk(self, subject: Type, place: _Place) -> Iterator[Token]:
        if len(place.through) < MAX_PATH and self._may_be_walked(subject):
            self._walked.add(subject)
            inside = replace(place, expression=f"{place.expression}.", through=(*place.through, subject))
            for member in self._instance_members(subject):
                yield from self._member(member, inside) if member.name != "rawValue" else ()

    def _may_be_walked(self, subject: Type) -> bool:
        return subject.kind == "protocol" or self._may_hold_tokens(subject)

    def _case(self, case: Declaration, owner: Type) -> Iterator[Token]:
        """`Spacing.small.value` and `Spacing.small.rawValue`, for an enum that stands on its own as a scale."""
        outer = self._symbols.owner(owner.declarations[0]) if owner.declarations else None
        if case.parameters or not _is_theme(owner.name) or (outer and not self._may_hold_tokens(outer)):
            return
        place = _Place(f"{owner.name}.{case.name}.", (Case(case.name, owner),) * len(self._modes), (owner,))
        properties = (each for each in self._instance_members(owner) if each.kind in PROPERTY_KINDS)
        tokens = [token for member in properties for token in self._root(member, place)]
        raw = self._evaluators[0].member(place.values[0], "rawValue")
        if (
            not tokens
            and isinstance(raw, float)
            and {"CGFloat", "Double", "Float"}.intersection(self._symbols.adopts(owner))
        ):
            at_raw = _Place(f"{place.expression}rawValue", (raw,) * len(self._modes))
            tokens = [self._token(case, at_raw, category_of(at_raw.expression, "", raw) or "size")]
        yield from (self._documented(token, case) for token in tokens)

    def _lookups(self, function: Declaration, place: _Place) -> Iterator[Token]:
        """One token for each way to call a function whose required parameters are all plain enums."""
        symbols = self._symbols
        required = [each for each in function.parameters if each.required]
        enums = [
            each
            for parameter in required
            if (each := symbols.resolve(parameter.type, function)) and each.kind == "enum"
        ]
        result = symbols.resolve(function.type, function)
        if not required or len(enums) < len(required) or result is None or not function.name.isidentifier():
            return
        if category_of(place.expression + function.name, result.name, None) is None or self._repeats_a_sibling(
            function
        ):
            return
        choices = [[each for each in enum.members if each.kind == "case" and not each.parameters] for enum in enums]
        if prod(map(len, choices)) > MAX_LOOKUPS:
            self._tree.skip(
                function.file.path, f"has more than {MAX_LOOKUPS} ways to call `{function.name}`; none is listed"
            )
            return
        is_subscript = function.kind == "subscript"
        labels = [
            "" if each.label is None or (is_subscript and each.label == each.name) else f"{each.label}: "
            for each in required
        ]
        for cases in product(*choices):
            arguments = [Case(case.name, enum) for case, enum in zip(cases, enums, strict=True)]
            listed = ", ".join(f"{label}.{case.name}" for label, case in zip(labels, cases, strict=True))
            call = (
                f"{place.expression.rstrip('.')}[{listed}]"
                if is_subscript
                else f"{place.expression}{function.name}({listed})"
            )
            values = self._looked_up(function, place, arguments, result)
            if category := category_of(place.expression + function.name, result.name, values[0]):
                at_call = replace(place, expression=call, values=values, deprecated=deprecation(function))
                yield self._documented(self._token(function, at_call, category), cases[-1])

    def _repeats_a_sibling(self, function: Declaration) -> bool:
        """Whether it gives as `UIColor` or the like what a sibling gives as `Color`, and so would list all again."""
        symbols = self._symbols

        def shape(each: Declaration) -> tuple[object, ...]:
            inputs = (symbols.resolve(parameter.type, each) for parameter in each.parameters if parameter.required)
            return (category_of("", each.type, None), *inputs)

        owner = symbols.owner(function)
        twins = (each for each in (owner.members if owner else ()) if each.type in _SWIFTUI_TYPES and each.parameters)
        return function.type not in _SWIFTUI_TYPES and any(
            symbols.reachable(each) and shape(each) == shape(function) for each in twins
        )

    def _looked_up(
        self, function: Declaration, place: _Place, arguments: list[Case], result: Type
    ) -> tuple[Value, ...]:
        """A theme often hides its defaults behind overrides; then the library's one table for that enum has them."""
        tables = self._tables.get(arguments[0].type, []) if len(arguments) == 1 and place.through else []
        wanted = category_of(function.name, result.name, None)
        for source in (function, *(each for each in tables if category_of(each.name, each.type, None) == wanted)):
            pairs = zip(self._evaluators, place.values, strict=True)
            values = tuple(evaluator.read(source, subject, arguments) for evaluator, subject in pairs)
            if values[0] is not None:
                return values
        return self._nothing

    def _token(self, member: Declaration, place: _Place, category: TokenCategory) -> Token:
        path = place.expression.partition("(")[0]
        texts = {
            mode: write(value, path, category, partial(self._fields, evaluator))
            for mode, evaluator, value in zip(self._modes, self._evaluators, place.values, strict=True)
        }
        written = _written_value(member)
        if not any(texts.values()) and not place.through and len(written) <= MAX_SOURCE_VALUE:
            texts = {LIGHT: written, DARK: written}
        return Token(
            name=place.expression,
            category=category,
            expression=place.expression,
            values=by_mode(texts),
            import_line=self._symbols.module(member).import_line,
            alias_of=_spelled_out(written, member, place, self._symbols),
            doc=f"{doc_of(member).text if member.kind in PROPERTY_KINDS else ''} {place.note}".strip(),
            deprecated=place.deprecated,
            file=member.file.name,
            line=member.line,
        )

    def _documented(self, token: Token, case: Declaration) -> Token:
        deprecated = deprecation(case) if token.deprecated is None else token.deprecated
        return replace(token, doc=doc_of(case).text or token.doc, deprecated=deprecated)

    def _fields(self, evaluator: Evaluator, instance: Instance) -> dict[str, Value]:
        names = [each.name for each in instance.type.members if each.is_stored and not each.is_static]
        return {name: evaluator.member(instance, name) for name in names or list(instance.fields)}


def _is_theme(type_name: str) -> bool:
    return categorize(type_name, ()) != "other" or not _THEME_WORDS.isdisjoint(words(type_name))


def _written_value(member: Declaration) -> str:
    """A property's one expression, or nothing."""
    if member.kind not in PROPERTY_KINDS:
        return ""
    text = member.file.syntax.text(member.value) or member.file.syntax.text(member.body)[1:-1].strip()
    return "" if "\n" in text else text.removeprefix("return ")


def _spelled_out(written: str, member: Declaration, place: _Place, symbols: Symbols) -> str | None:
    """The full expression for a reference such as `.brand`, `Self.brand` or `brand`."""
    if not written:
        return None
    holder = place.expression.rpartition(".")[0]
    if written.startswith("."):
        subject = symbols.resolve(member.type, member)
        return subject.name + written if subject else None
    written = re.sub(r"^(?:Self|self)\.", "", written)
    return written if written[:1].isupper() or not holder else f"{holder}.{written}"
