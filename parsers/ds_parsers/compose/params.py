"""Describes a parameter well enough that a call can be written from it."""

import re
from functools import cache, partial

from ds_parsers.comments import note_on_deprecated
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.kdoc import deprecation, member_doc
from ds_parsers.compose.symbols import Symbols, simple_type_name, type_name
from ds_parsers.model import Param

MAX_FIELD_DEPTH = 2
"""A model's fields, and those of the models in them."""
MAX_PRESETS = 24
"""An open list is only a hint, and an icon set would fill it with hundreds."""
MAX_FACTORIES = 3

_COLLECTION = re.compile(r"\w*(?:List|Set|Collection|Iterable|Array)<(?:out )?(.+)>\??")
_SLOT_RECEIVER = re.compile(r"(?<![\w.])(?:[a-z_]\w*+\.)*+([A-Z][\w.]*?)(?:<[^()]{0,200}>)?\.\(")


def slot_scope(param: Declaration, symbols: Symbols) -> tuple[str, Declaration | None]:
    """The receiver that a lambda parameter gives its caller: its name, and its declaration if the library's."""
    written, at = symbols.expand(param.type, param)
    receiver = _SLOT_RECEIVER.search(written)
    return (receiver[1], symbols.type_of(receiver[1], at)) if receiver else ("", None)


class Parameters:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        # A type with a thousand presets may be taken by hundreds of parameters.
        self._values = cache(partial(_values, symbols=symbols))
        self._deprecated_cases = cache(partial(_deprecated_cases, symbols=symbols))
        self._how_to_make = cache(partial(_how_to_make, symbols=symbols))
        self._how_to_implement = cache(partial(_how_to_implement, symbols=symbols))

    def of(self, function: Declaration, within: tuple[Declaration, ...] = ()) -> tuple[Param, ...]:
        """`within` holds the models whose fields these are."""
        return tuple(self._describe(param, function, within) for param in function.params)

    def _describe(self, param: Declaration, function: Declaration, within: tuple[Declaration, ...]) -> Param:
        symbols = self._symbols
        written, at = symbols.expand(param.type, param)
        element = _COLLECTION.fullmatch(written)
        model = symbols.type_of(element[1] if element else written, at)
        values, closed = self._values(model) if model and not element else ((), False)
        holder = function.owner if function.kind == "constructor" and not function.kdoc else function
        # Replies shorten a doc from its end, so what a call cannot do without comes first.
        notes = (
            _import(model, function),
            f"`{type_name(param.type)}` is `{written}`." if written != param.type and "->" in written else "",
            self._how_to_make(model) or ("" if values else self._how_to_implement(model)),
            _scope_functions(param, symbols),
            member_doc(param, holder),
            self._deprecated_cases(model) if model and values else "",
        )
        return Param(
            name=param.name,
            type=f"vararg {param.type}" if "vararg" in param.modifiers else param.type,
            required=param.is_required,
            nullable=_is_nullable(param.type) or _is_nullable(written),
            default=param.file.source.one_line(param.body) or None,
            doc=" ".join(filter(None, notes)),
            deprecated=deprecation(param) if param.annotation("Deprecated") else None,
            values=values or _sibling_presets(param, symbols),
            closed=closed,
            fields=self._fields(model, within) if model else (),
        )

    def _fields(self, model: Declaration, within: tuple[Declaration, ...]) -> tuple[Param, ...]:
        if model in within or len(within) >= MAX_FIELD_DEPTH:
            return ()
        constructors = _constructors(model, self._symbols)
        return self.of(constructors[0], (*within, model)) if constructors else ()


def _import(model: Declaration | None, function: Declaration) -> str:
    """A caller would look for the type in the component's package."""
    return f"`{model.import_line}`." if model and model.file.package != function.file.package else ""


def _is_nullable(written: str) -> bool:
    """In `() -> String?` it is the result that may be null."""
    depth = 0
    for mark in re.findall(r"->|[(<>)]", written):
        if mark == "->" and not depth:
            return False
        depth += (mark in "(<") - (mark in ">)")
    return written.endswith("?")


def _values(model: Declaration, symbols: Symbols) -> tuple[tuple[str, ...], bool]:
    if "enum" in model.modifiers:
        return _entries(model, symbols), True
    presets = [
        maker
        for maker in symbols.makers(model)
        if symbols.is_public(maker) and deprecation(maker) is None and not _is_factory(maker, model)
    ]
    cases = [case for case in symbols.descendants(model) if symbols.is_public(case)]
    if "sealed" not in model.modifiers:
        named = [*presets, *(case for case in cases if case.kind == "object")]
        entries = [entry for case in cases for entry in _entries(case, symbols)]
        return tuple(dict.fromkeys([*map(_usage, named), *entries]))[:MAX_PRESETS], False
    values: list[str] = []
    for case in cases:
        if "enum" in case.modifiers:
            values += _entries(case, symbols)
        else:
            values += map(_usage, [case] if case.kind == "object" else _constructors(case, symbols))
    is_closed = not presets and all(case.kind == "object" or case.modifiers & {"sealed", "enum"} for case in cases)
    return tuple(dict.fromkeys([*values, *map(_usage, presets[:MAX_PRESETS])])), is_closed and bool(values)


def _deprecated_cases(model: Declaration, symbols: Symbols) -> str:
    """They stay among the values, since code that uses one still compiles."""
    types = [model, *symbols.descendants(model)]
    cases = [*types[1:], *(member for each in types for member in each.members if member.kind == "entry")]
    return note_on_deprecated((case.path, deprecation(case)) for case in cases if symbols.is_public(case))


def _entries(enum: Declaration, symbols: Symbols) -> tuple[str, ...]:
    return tuple(entry.path for entry in enum.members if entry.kind == "entry" and symbols.is_public(entry))


def _usage(declaration: Declaration) -> str:
    if declaration.kind in ("val", "object"):
        return declaration.path
    required = (f"{param.name}: {param.type}" for param in declaration.params if param.is_required)
    return f"{declaration.path.removesuffix('.constructor')}({', '.join(required)})"


def _sibling_presets(param: Declaration, symbols: Symbols) -> tuple[str, ...]:
    """For a toolkit type whose default comes from an object, that object's choices of the same type."""
    default = type_name(param.file.source.one_line(param.body).partition("(")[0])
    chosen = next(iter(symbols.resolve(default, param)), None) if default else None
    if chosen is None or chosen.owner is None or not (chosen.owner.is_presets or _is_made_by_object(chosen)):
        return ()
    kind = simple_type_name(param.type)
    if kind in ("", "Boolean", "Int", "Long", "Float", "String", "Dp", "Color"):
        return ()  # two lengths or colours in one object are seldom choices for the same thing
    alike = (member for member in chosen.owner.members if member is chosen or simple_type_name(member.type) == kind)
    usable = (member for member in alike if symbols.is_public(member) and deprecation(member) is None)
    return tuple(dict.fromkeys(map(_usage, usable)))[:MAX_PRESETS]


def _is_made_by_object(member: Declaration) -> bool:
    return member.kind == "fun" and member.owner is not None and member.owner.kind == "object"


def _is_factory(maker: Declaration, model: Declaration) -> bool:
    return maker.kind == "fun" and (maker.name.startswith("remember") or maker.name == model.name)


def _how_to_make(model: Declaration | None, symbols: Symbols) -> str:
    if model is None:
        return ""
    factories = [
        f"`{_usage(maker)}`"
        for maker in symbols.makers(model)
        if _is_factory(maker, model) and symbols.is_public(maker) and deprecation(maker) is None
    ]
    constructors = [item for item in _constructors(model, symbols) if deprecation(item) is None]
    if len(constructors) > 1:  # `fields` shows the first alone
        factories += [f"`{_usage(item)}`" for item in constructors]
    return f"Make one with {' or '.join(list(dict.fromkeys(factories))[:MAX_FACTORIES])}." if factories else ""


def _how_to_implement(model: Declaration | None, symbols: Symbols) -> str:
    """For an interface or an abstract class: the library's own classes of it, or else what an app's must have."""
    if model is None or not (model.kind == "interface" or "abstract" in model.modifiers):
        return ""
    classes = filter(symbols.is_public, symbols.descendants(model))
    if made := [f"`{_usage(item)}`" for each in classes for item in _constructors(each, symbols)[:1]]:
        return f"Make one with {' or '.join(made[:MAX_FACTORIES])}."
    members = (member for holder in symbols.ancestry(model) for member in holder.members)
    needed = [
        f"`{member.file.source.one_line(member.span).removeprefix('public ').removeprefix('abstract ')}`"
        for member in members
        if member.kind in ("val", "fun")
        and member.body is None
        and ("abstract" in member.modifiers or (member.owner and member.owner.kind == "interface"))
    ]
    return f"Implement {', '.join(needed[:MAX_PRESETS])}." if needed and "sealed" not in model.modifiers else ""


def _scope_functions(param: Declaration, symbols: Symbols) -> str:
    """A builder's plain functions are no components, and an object's are not listed as parts of what takes it."""
    _, scope = slot_scope(param, symbols)
    functions = [
        f"`{_usage(member).removeprefix(f'{holder.path}.')}`"
        for holder in (symbols.ancestry(scope) if scope else ())
        for member in holder.members
        if member.kind == "fun" and not member.receiver and symbols.is_public(member)
        if holder.kind == "object" or not member.is_composable
    ]
    return f"Its scope offers {', '.join(list(dict.fromkeys(functions))[:MAX_PRESETS])}." if functions else ""


def _constructors(model: Declaration, symbols: Symbols) -> list[Declaration]:
    """The constructors that an app may call; the class itself stands for an implicit one."""
    if model.kind != "class" or model.modifiers & {"abstract", "sealed", "enum"}:
        return []
    declared = [member for member in model.members if member.kind == "constructor"]
    return list(filter(symbols.is_public, declared)) if declared else [model]
