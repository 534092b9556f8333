"""Icons that code declares: static images, and the cases of icon enums."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace

from ds_parsers.model import Icon
from ds_parsers.names import words
from ds_parsers.swiftui.components import kind_of
from ds_parsers.swiftui.constructors import IMAGE_TYPES
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration, SwiftFile
from ds_parsers.swiftui.framework import has_swiftui_twin
from ds_parsers.swiftui.inference import property_type
from ds_parsers.swiftui.markup import deprecation, doc_of
from ds_parsers.swiftui.symbols import Symbols, Type

MIN_ICON_CASES = 8
"""With fewer cases and no image to show for them, an enum called `Icon` is a parameter's options."""

_ICON_WORDS = frozenset("icon icons symbol symbols glyph glyphs iconography".split())


def find_icons(symbols: Symbols, offered: Container[SwiftFile]) -> list[Icon]:
    finder = _Finder(symbols)
    found: dict[str, Icon] = {}
    for owner in symbols.types():
        members = [each for each in owner.members if each.file in offered and symbols.reachable(each)]
        for icon in (*finder.cases(owner, members), *finder.statics(owner, members)):
            found.setdefault(icon.expression, icon)
    icons = [icon for icon in found.values() if not has_swiftui_twin(icon.expression, found)]
    # In `Image.Heart.fill` and `Image.Star.fill`, the member's own name tells nothing.
    uses = Counter(icon.name for icon in icons)
    return [icon if uses[icon.name] == 1 else replace(icon, name=_qualified_name(icon)) for icon in icons]


def _qualified_name(icon: Icon) -> str:
    holder = icon.expression.rpartition(f".{icon.name}")[0].rpartition("(")[2]
    return f"{holder}.{icon.name}".removeprefix("Image.")


def _names_icons(type_name: str) -> bool:
    return not _ICON_WORDS.isdisjoint(words(type_name.removesuffix("Name"))[-1:])


class _Finder:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols

    def cases(self, owner: Type, members: list[Declaration]) -> Iterator[Icon]:
        cases = [each for each in members if each.kind == "case" and not each.parameters]
        if not cases or not any(map(_names_icons, owner.name.split("."))):
            return
        images = self._images_of(owner)
        if images or (_names_icons(owner.name) and len(cases) >= MIN_ICON_CASES):
            yield from (self._icon(case, f"{owner.name}.{case.name}", images) for case in cases)

    def statics(self, owner: Type, members: list[Declaration]) -> Iterator[Icon]:
        if owner.kind == "protocol" or (
            owner.declarations and kind_of(owner, self._symbols) and not _names_icons(owner.name)
        ):
            return
        for member in members:
            subject = self._type_of(member) if member.is_static else None
            if subject is None:
                continue
            expression = f"{owner.name}.{member.name}"
            if subject.name in IMAGE_TYPES:
                yield self._icon(member, f"Image({expression})" if subject.name == "ImageResource" else expression, [])
            elif subject.declarations and _names_icons(subject.name):
                if subject.name.endswith("s") and subject is not owner:
                    # An instance whose properties are the icons, as in `Theme.icons.trash`.
                    yield from (self._icon(each, f"{expression}.{each.name}", []) for each in self._images_of(subject))
                else:
                    yield self._icon(member, expression, [])
            elif subject.name.endswith("Asset") and (images := self._images_of(subject)):
                yield self._icon(member, expression, images)

    def _type_of(self, member: Declaration) -> Type | None:
        symbols = self._symbols
        return symbols.resolve(property_type(member, symbols), member) if member.kind in PROPERTY_KINDS else None

    def _images_of(self, subject: Type) -> list[Declaration]:
        """Its properties that give an image, SwiftUI's first."""
        held = (each for each in subject.members if not each.is_static and self._symbols.reachable(each))
        typed = {each: found.name for each in held if (found := self._type_of(each)) and found.name in IMAGE_TYPES}
        return sorted(typed, key=lambda each: typed[each] != "Image")

    def _icon(self, member: Declaration, expression: str, images: list[Declaration]) -> Icon:
        """The expression goes on to the first of `images`, which another module may have added."""
        lines = dict.fromkeys(self._symbols.module(each).import_line for each in (member, *images[:1]))
        return Icon(
            name=member.name,
            expression=f"{expression}.{images[0].name}" if images else expression,
            import_line="\n".join(filter(None, lines)),
            doc=doc_of(member).text,
            deprecated=deprecation(member),
            file=member.file.name,
        )
