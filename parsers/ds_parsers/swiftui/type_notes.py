"""What a parameter's type asks of a caller, where its name does not show it."""

from functools import cache, cached_property

from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration
from ds_parsers.swiftui.symbols import Symbols, Type

MAX_CONFORMERS = 4
MAX_REQUIREMENTS = 8


class TypeNotes:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._of_protocol = cache(self._protocol_note)

    def of(self, written: str, element: str, at: Declaration) -> str:
        """`element` is the type within the bindings and collections of `written`."""
        symbols, name = self._symbols, written.rstrip("?!")
        if (meant := symbols.aliased(name, at)) != name and not symbols.resolve(name, at):
            return f"`{name}` is `{meant}`."
        bounds = (symbols.resolve(each, at) for each in self._bounds(element, at) or [element])
        return " ".join(self._of_protocol(each) for each in bounds if each and each.kind == "protocol")

    def _bounds(self, name: str, at: Declaration) -> list[str]:
        """What a generic parameter of this name must conform to."""
        owner = self._symbols.owner(at)
        holders = [*at.outward(), *(owner.declarations if owner else ())]
        bounds = [each.generics[name] for each in holders if name in each.generics]
        clauses = (clause.partition(":") for each in holders for clause in each.where)
        bounds += [bound for subject, _, bound in clauses if subject.strip() == name]
        return list(dict.fromkeys(part.strip() for bound in bounds for part in bound.split("&") if part.strip()))

    def _protocol_note(self, protocol: Type) -> str:
        if names := self._conformers.get(protocol):
            listed = ", ".join(f"`{name}`" for name in names[:MAX_CONFORMERS])
            return f"`{protocol.name}` is adopted by {listed}{' and others' * (len(names) > MAX_CONFORMERS)}."
        members = self._symbols.members(protocol).values()
        # A requirement that an extension implements may be left out.
        needed = [each[0] for each in members if all(one.parent and one.parent.kind == "protocol" for one in each)]
        asked = [*map(_requirement, needed), *self._symbols.adopts(protocol)]
        listed = ", ".join(f"`{each}`" for each in asked[:MAX_REQUIREMENTS])
        more = " and more" * (len(asked) > MAX_REQUIREMENTS)
        return f"`{protocol.name}` requires {listed}{more}." if asked else ""

    @cached_property
    def _conformers(self) -> dict[Type, list[str]]:
        """The library's types that an app can name, by protocol."""
        symbols = self._symbols
        found: dict[Type, list[str]] = {}
        for subject in symbols.types():
            if subject.kind != "protocol" and all(map(symbols.reachable, subject.declarations)):
                for above in symbols.lineage(subject)[1:]:
                    found.setdefault(above, []).append(subject.name)
        return found


def _requirement(member: Declaration) -> str:
    static = "static " * member.is_static
    if member.kind in PROPERTY_KINDS:
        return f"{static}{member.name}: {member.type}"
    if member.kind not in ("func", "init", "subscript"):
        return member.name
    parameters = ", ".join(f"{each.label or '_'}: {each.type}" for each in member.parameters)
    return f"{static}{member.name}({parameters})" + (f" -> {member.type}" if member.type else "")
