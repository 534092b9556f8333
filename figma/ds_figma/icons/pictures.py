"""Decides which layers are icons and images, and what to write for each."""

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
from ds_figma.layer_names import Words, is_default_name, properties_of, segments
from ds_parsers.model import Icon
from ds_parsers.names import folded, words

PictureKind = Literal["icon", "image"]

_LISTED = 4
_IMAGE_MARKS = frozenset("img image images illust illustration illustrations illus symbol photo 3d".split())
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
        """A layer such as `img_hero` or `Illustration/Empty`. A small `Image` or `Photo` is as likely an icon."""
        parts = _segments(node)
        if not parts or any(map(is_marked, parts)) or has_text(node):
            return None
        first = "".join(parts[0][:2]) if parts[0][0] == "3" else parts[0][0]
        is_prefixed = any(part[0] in ("img", "illust") for part in parts) or (
            first in _IMAGE_MARKS and node.name.lower().lstrip().removeprefix(first).lstrip()[:1] in ("_", "/")
        )
        return self._image(node) if is_prefixed else None

    def known_icon(self, node: Node) -> Picture | None:
        """A layer that is an icon by its name or its look, and whose subject the library has."""
        if not (_is_named_icon(node) or _is_small_drawing(node)):
            return None
        found = self._look_up(node)
        spelt = [icon for icon in found.agreeing if folded(icon.name) == folded(node.name.rpartition("/")[2])]
        if len(candidates := spelt or found.agreeing) == 1:
            return self.of_icon(node, candidates[0])
        if candidates:
            return self._todo(node, "icon", f"it could be any of {_listed(candidates)}")
        if found.others:
            return self._todo(node, "icon", f"its size or style is not that of {_listed(found.others)}")
        return None

    def unknown_picture(self, node: Node) -> Picture | None:
        """What is left of the layers that are pictures. A slot or a wrapper around a named layer is not one itself."""
        if node.kind == "image":
            return None if node.children else self._image(node)
        if any(_is_named_icon(inner) or self.known_icon(inner) for inner in layers_in(node)[1:]):
            return None
        if _is_named_icon(node) and (is_drawing(node) or not node.children or _is_prefixed_icon(node)):
            return self._todo(node, "icon", "the library has no icon of this name")
        if not is_drawing(node) or any(layer.kind == "instance" for layer in layers_in(node)):
            return None
        is_titled = not _IMAGE_MARKS.isdisjoint(words(node.name)[:1])
        if is_large(node):
            return self._image(node) if is_titled or not node.children else None
        return self._todo(node, "icon", "the library has no icon of this name")

    def of_icon(self, node: Node, icon: Icon) -> Picture:
        if self._framework != "web":
            return Picture(node.name, "icon", icon.expression, icon.import_line, icon)
        if icon.file.lower().endswith(".svg"):
            return Picture(node.name, "icon", icon.file, icon=icon)
        return self._todo(node, "icon", f"the library has it only as the React component {icon.name}")

    def _look_up(self, node: Node) -> Lookup:
        stated = [words(value) for name, value in properties_of(node).items() if folded(name) != "state"]
        stated += [words(name) for name, value in properties_of(node).items() if value.lower() == "true"]
        best = Lookup()
        for name, qualifiers in _readings(_segments(node)):
            for affixes in ((), self._icons.affixes):
                spelling = spell(name, [*qualifiers, *filter(is_qualifier, stated)], affixes)
                found = self._icons.look_up(Wanted(spelling, longest_side(node)))
                if found.agreeing:
                    return found
                best = best if best.others else found
        return best

    def _image(self, node: Node) -> Picture:
        return self._todo(node, "image", "a person decides where images come from")

    def _todo(self, node: Node, kind: PictureKind, reason: str) -> Picture:
        return Picture(node.name, kind, placeholder(self._framework, kind, node.name, sides_of(node)), reason=reason)


def says_icon(node: Node) -> bool:
    return any(map(is_marked, _segments(node)))


def _segments(node: Node) -> list[Words]:
    """A designer may swap an instance's component and keep the layer's name, so the component's comes first."""
    name = node.component or node.name
    if node.component and folded(node.component) == folded(node.name):
        name = node.name
    return [] if is_default_name(name) else segments(name)


def _is_named_icon(node: Node) -> bool:
    return says_icon(node) and not has_text(node) and (not is_large(node) or is_drawing(node))


def _is_prefixed_icon(node: Node) -> bool:
    """`ic_x` and `Icon/X` are icons whatever is in them; an `Icon row` need not be."""
    return any(
        part[0] in MARKS - {"icon", "icons"} or (len(part) == 1 and part[0] in MARKS) for part in _segments(node)
    )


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


def _listed(icons: Sequence[Icon]) -> str:
    more = f" and {len(icons) - _LISTED} more" if len(icons) > _LISTED else ""
    return ", ".join(icon.expression for icon in icons[:_LISTED]) + more
