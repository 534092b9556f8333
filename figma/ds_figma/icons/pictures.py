"""Decides which layers are icons and images, and what to write for each."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ds_catalog.project import Project
from ds_figma.design import Node
from ds_figma.framework import Framework
from ds_figma.icons.icon_set import Lookup, Wanted, icon_set
from ds_figma.icons.placeholders import placeholder
from ds_figma.icons.shapes import has_text, is_drawing, is_large, layers_in, longest_side, sides_of
from ds_figma.icons.spelling import MARKS, is_marked, is_qualifier, spell
from ds_figma.layer_names import MAX_NAME, Words, own_name, properties_of, segments
from ds_parsers.model import Icon
from ds_parsers.names import folded, words

PictureKind = Literal["icon", "image"]

_LISTED = 4
_SAMPLED = 8
"""Of a layer's children, enough to tell a toolbar from an illustration."""
_ALWAYS_IMAGE = re.compile(r"(?:^|/)\W*+(?:(?:img|illust(?:rations?)?|symbol|3d) *[_/]|(?:img|illust)-)", re.I)
_IMAGE_WORDS = frozenset("img image images illust illustration illustrations photo".split())
"""These start the names of icons and of components too."""
_SLOT_WORDS = MARKS | frozenset(
    "leading trailing start end left right prefix suffix before after slot container wrapper box area frame holder "
    "button btn".split()
)
"""A layer named with only these holds an icon, and says nothing of which."""
_HAIRLINE = 2
"""A drawing no thicker than this is a rule between things."""
_MISSING = "the library has no icon of this name"
_CATEGORIES = frozenset(
    "action actions alerts arrows basic basics common communication content controls core devices editor essential "
    "essentials feedback files general interface maps media misc navigation objects other shapes social status system "
    "toggle ui utility".split()
)
"""Folders that sort icons. Any other may be half of the name, as in `Icon/Calendar/Add`."""


@dataclass(frozen=True, slots=True)
class Picture:
    layer: str
    kind: PictureKind
    code: str
    """The icon's expression, or else a placeholder."""
    import_line: str = ""
    icon: Icon | None = None
    """None for a placeholder."""
    reason: str = ""
    """Why it is a placeholder."""


class Pictures:
    def __init__(self, project: Project, framework: Framework) -> None:
        self._icons = icon_set(project)
        self._framework = framework

    def named_image(self, node: Node) -> Picture | None:
        """A layer such as `img_hero` or `Illustration/Empty`, whatever is in it."""
        return self._image(node) if _ALWAYS_IMAGE.search(node.name[:MAX_NAME]) else None

    def known_icon(self, node: Node) -> Picture | None:
        """A layer that is an icon by its name or its look, and whose subject the library has."""
        if not _segments(node) or not (is_named_icon(node) or _is_small_drawing(node)):
            return None
        found = self._look_up(node)
        if len(candidates := _as_spelt(found.agreeing, _segments(node))) == 1:
            return self.of_icon(node, candidates[0])
        if candidates:
            return self._todo(node, "icon", f"it could be any of {_listed(candidates)}")
        if found.others:
            return self._todo(node, "icon", f"its size or style is not that of {_listed(found.others)}")
        return None

    def unknown_picture(self, node: Node) -> Picture | None:
        """What is left of the layers that are pictures. Their parts are never mapped, as a part is a look-alike."""
        if node.kind == "image":
            return None if node.children else self._image(node)
        if _has_subject(node) and is_named_icon(node):
            return None if is_large(node) and self._holds_icons(node) else self._todo(node, "icon", _MISSING)
        if (
            not is_drawing(node)
            or self._holds_icons(node)
            or min(sides_of(node).values(), default=math.inf) <= _HAIRLINE
        ):
            return None
        if node.kind == "instance" and not node.children and not is_named_icon(node):
            return None
        return self._image(node) if is_large(node) else self._todo(node, "icon", _MISSING)

    def _holds_icons(self, node: Node) -> bool:
        """Whether it is a slot or a row of icons, not one drawing."""
        if not _IMAGE_WORDS.isdisjoint(words(node.name[:MAX_NAME])[:1]):
            return False
        if any(
            inner.kind == "instance" or (_has_subject(inner) and is_named_icon(inner)) for inner in layers_in(node)[1:]
        ):
            return True
        if _has_subject(node) and not is_large(node):
            return False
        children = [_unwrapped(child) for child in node.children[:_SAMPLED]]
        return bool(children) and 2 * sum(self.known_icon(child) is not None for child in children) >= len(children)

    def of_icon(self, node: Node, icon: Icon) -> Picture:
        if self._framework != "web":
            return Picture(node.name, "icon", icon.expression, icon.import_line, icon)
        if icon.file.lower().endswith(".svg"):
            return Picture(node.name, "icon", icon.file, icon=icon)
        return self._todo(node, "icon", f"the library has it only as the React component {icon.name}")

    def _look_up(self, node: Node) -> Lookup:
        properties = properties_of(node).items()
        said = (
            words(name if value.lower() == "true" else value) for name, value in properties if folded(name) != "state"
        )
        stated = [each for each in said if is_qualifier(each)]
        best = Lookup()
        for name, qualifiers in _readings(self._icons.unbranded(_segments(node))):
            for affixes in ((), self._icons.affixes):
                spelling = spell(name, [*qualifiers, *stated], affixes)
                found = self._icons.look_up(Wanted(spelling, longest_side(node)))
                if found.agreeing:
                    return found
                best = best if best.others else found
        return best

    def _image(self, node: Node) -> Picture:
        return self._todo(node, "image", "a person decides where images come from")

    def _todo(self, node: Node, kind: PictureKind, reason: str) -> Picture:
        return Picture(node.name, kind, placeholder(self._framework, kind, node.name, sides_of(node)), reason=reason)


def _segments(node: Node) -> Sequence[Words]:
    return segments(own_name(node))


def is_named_icon(node: Node) -> bool:
    return any(map(is_marked, _segments(node))) and not has_text(node) and (not is_large(node) or is_drawing(node))


def _has_subject(node: Node) -> bool:
    return not _SLOT_WORDS.issuperset(word for part in _segments(node) if not is_qualifier(part) for word in part)


def _unwrapped(node: Node) -> Node:
    while len(node.children) == 1 and not _has_subject(node):
        node = node.children[0]
    return node


def _is_small_drawing(node: Node) -> bool:
    return not is_large(node) and is_drawing(node)


def _readings(parts: list[Words]) -> Iterator[tuple[Words, list[Words]]]:
    """Each way to read a path as a name with its qualifiers, the one that leaves out least first."""
    marked = [at for at, part in enumerate(parts) if is_marked(part)]
    inner = parts[marked[0] :] if marked and spell(sum(parts[marked[0] :], ())).subject else parts
    names = [part for part in inner if not is_qualifier(part)]
    if not spell(sum(names, ())).subject:
        names = inner[-1:]
    qualifiers = [part for part in parts if is_qualifier(part) and part not in names]
    for start, folder in enumerate(names):
        yield sum(names[start:], ()), qualifiers
        rest = sum(names[start + 1 :], ())
        sorts = {*folder} <= _CATEGORIES | MARKS or {word.removesuffix("s") for word in folder} <= {*rest}
        if not (sorts or is_marked(rest)):
            return


def _as_spelt(icons: Sequence[Icon], parts: Sequence[Words]) -> Sequence[Icon]:
    """Of several that agree, those with the layer's very name, and then those in the holder that its path names."""
    if len(icons) < 2:
        return icons
    icons = [icon for icon in icons if words(icon.name) == parts[-1]] or icons
    path = set(sum(parts, ())) - MARKS
    return [icon for icon in icons if set(words(icon.expression)) - MARKS == path] or icons


def _listed(icons: Sequence[Icon]) -> str:
    more = f" and {len(icons) - _LISTED} more" if len(icons) > _LISTED else ""
    return ", ".join(icon.expression for icon in icons[:_LISTED]) + more
