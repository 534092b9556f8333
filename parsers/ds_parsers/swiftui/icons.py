"""Icons that code declares: static images, and the cases of icon enums."""

from collections.abc import Container, Iterator

from ds_parsers.model import Icon
from ds_parsers.names import words
from ds_parsers.swiftui.assets import LIGHT
from ds_parsers.swiftui.components import kind_of
from ds_parsers.swiftui.constructors import IMAGE_TYPES
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration, SwiftFile
from ds_parsers.swiftui.evaluator import Evaluator
from ds_parsers.swiftui.inference import property_type
from ds_parsers.swiftui.markup import deprecation, doc_of
from ds_parsers.swiftui.symbols import Symbols, Type
from ds_parsers.swiftui.values import Instance, Picture

MIN_ICON_CASES = 8
"""With fewer cases and no image to show for them, an enum called `Icon` is a parameter's options."""

_ICON_WORDS = frozenset("icon icons symbol symbols glyph glyphs iconography".split())


def find_icons(symbols: Symbols, offered: Container[SwiftFile]) -> list[Icon]:
    evaluator = Evaluator(symbols, LIGHT, {})
    found: dict[str, Icon] = {}
    for owner in symbols.types():
        members = [each for each in owner.members if each.file in offered and symbols.reachable(each)]
        for member, expression in (*_cases(owner, members, symbols), *_statics(owner, members, symbols, evaluator)):
            import_line = symbols.module(member).import_line
            icon = Icon(
                member.name, expression, import_line, doc_of(member).text, deprecation(member), member.file.name
            )
            found.setdefault(expression, icon)
    return list(found.values())


def _names_icons(type_name: str) -> bool:
    said = words(type_name.rpartition(".")[2].removesuffix("Name"))
    return bool(said) and said[-1] in _ICON_WORDS


def _is_image(member: Declaration, symbols: Symbols) -> bool:
    subject = symbols.resolve(property_type(member, symbols), member)
    return member.kind in PROPERTY_KINDS and subject is not None and subject.name in IMAGE_TYPES


def _through_image(expression: str, images: list[Declaration]) -> str:
    """With the property that gives the image, SwiftUI's for preference."""
    image = min(images, key=lambda each: each.type.removeprefix("SwiftUI.") != "Image", default=None)
    return f"{expression}.{image.name}" if image else expression


def _cases(owner: Type, members: list[Declaration], symbols: Symbols) -> Iterator[tuple[Declaration, str]]:
    cases = [each for each in members if each.kind == "case" and not each.parameters]
    if not cases or not any(map(_names_icons, owner.name.split("."))):
        return
    images = [each for each in members if not each.is_static and _is_image(each, symbols)]
    if images or (_names_icons(owner.name) and len(cases) >= MIN_ICON_CASES):
        for case in cases:
            yield case, _through_image(f"{owner.name}.{case.name}", images)


def _statics(
    owner: Type, members: list[Declaration], symbols: Symbols, evaluator: Evaluator
) -> Iterator[tuple[Declaration, str]]:
    is_view = bool(owner.declarations) and kind_of(owner, symbols) is not None
    for member in members:
        if not member.is_static or member.kind not in PROPERTY_KINDS or owner.kind == "protocol":
            continue
        expression = f"{owner.name}.{member.name}"
        subject = symbols.resolve(property_type(member, symbols), member)
        if _is_image(member, symbols):
            is_resource = subject is not None and subject.name == "ImageResource"
            yield member, f"Image({expression})" if is_resource else expression
        elif subject is None:
            if not is_view and isinstance(evaluator.read(member), Picture):
                yield member, expression
        elif subject.declarations and (_names_icons(subject.name) or subject.name.endswith("Asset")):
            held = [each for each in subject.members if not each.is_static and symbols.reachable(each)]
            images = [each for each in held if _is_image(each, symbols)]
            # An instance whose properties are the icons, as in `Icons.shared.trash`.
            if subject.name.endswith("s") and isinstance(evaluator.read(member), Instance):
                yield from ((each, f"{expression}.{each.name}") for each in images)
            elif _names_icons(subject.name):
                yield member, expression
            elif images or "Image" in subject.name:
                yield member, _through_image(expression, images)
