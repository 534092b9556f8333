"""How an app names the members of a library's enums."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ds_parsers.react.checker import Checker
from ds_parsers.react.exports import Export
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.shapes import shape_of
from ds_parsers.react.types import Literal, Object


class Enums:
    def __init__(self, checker: Checker, exports: Sequence[Export]) -> None:
        self._checker = checker
        self._exports = {export.symbol: export for export in exports}
        self._public = cache(self._find)

    def typeable(self, literals: Sequence[Literal]) -> tuple[list[Literal], list[str]]:
        """The literals that a caller can write, under their public names, and a note on each enum among them."""
        kept, notes = [], []
        for literal in literals:
            enum = literal.enum
            if enum and (public := self._public(enum)):
                name, export = public
                kept.append(replace(literal, label=name + literal.label.removeprefix(enum.name)))
                notes.append(f"(`{export.import_line}`)")
            elif enum and self._checker.graph.resolver.is_home(enum.scope.path):
                notes.append(f"The enum `{enum.name}` is not exported.")
            else:
                kept.append(literal)
        return kept, list(dict.fromkeys(notes))

    def _find(self, enum: Symbol) -> tuple[str, Export] | None:
        """It is exported by itself, or as a member such as `Badge.Tone`."""
        if export := self._exports.get(enum):
            return export.name, export
        for export in (export for export in self._exports.values() if export.name[:1].isupper()):
            for key, prop in shape_of(self._checker.value_of(export.symbol)).props.items():
                member = prop.type.get() if key[:1].isupper() else None
                if isinstance(member, Object) and member.symbol is enum:
                    return f"{export.name}.{key}", export
        return None
