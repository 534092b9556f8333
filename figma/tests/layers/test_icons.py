import re
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.design import Fact, Node
from ds_figma.icons.pictures import Pictures
from ds_figma.icons.placeholders import placeholder
from ds_parsers.model import Icon, Package

VECTOR = Node(name="Vector", kind="vector")
IMPORT = 'import { … } from "@kit/glyphsets-react";'
FLUENT = "Add20Regular Add24Regular Add24Filled Cut24Regular"


class Library:
    """The little of a project that icons need, so that a case needs no index."""

    def __init__(self, expressions):
        self.config = SimpleNamespace(id="kit")
        self.info = SimpleNamespace(package=Package("@fluentui/react"))
        names = [re.findall(r"[\w/-]+", expression)[-1] for expression in expressions]
        self.icons = SimpleNamespace(rows=[Icon(*each, IMPORT) for each in zip(names, expressions, strict=True)])


def picture(icons, name, side=None, children=(VECTOR,), framework="react", **more):
    facts = (Fact("width", f"{side}px"), Fact("height", f"{side}px")) if side else ()
    node = Node(name=name, facts=facts, children=children, **more)
    pictures = Pictures(Library(icons.split()), framework)
    return pictures.named_image(node) or pictures.known_icon(node) or pictures.unknown_picture(node)


@pytest.mark.parametrize(
    ("layer", "side", "icons", "expected"),
    [
        ("24 / ic_24_x", None, "I16X I24X I24XCircle", "I24X"),
        ("Icon/Arrow Left", None, "IconArrowLeft IconArrowLeftCircle", "IconArrowLeft"),
        ("Icons / Navigation / arrow-left", None, "IconArrowLeft", "IconArrowLeft"),
        ("Icon/Arrow/Left", None, "IconArrowLeft IconLeft", "IconArrowLeft"),
        ("icon-close-16", None, "CloseIcon", "CloseIcon"),
        ("icon-close-16", None, "Close16 Close24", "Close16"),
        ("ic_fluent_add_24_regular", None, FLUENT, "Add24Regular"),
        ("Add/Filled", 24, FLUENT, "Add24Filled"),
        ("Add, Size=20, Theme=Regular", None, FLUENT, "Add20Regular"),
        ("Cut", 24, FLUENT, "Cut24Regular"),
        ("✦ Trash", 24, "Icons.Trash ColoredIcons.Trash", "Icons.Trash"),
        ("Trash", 20, 'Image("trash") Image("trash-fill")', 'Image("trash")'),
        ("ic_add_filled", None, "Icons.Filled.Add Icons.Outlined.Add", "Icons.Filled.Add"),
        ("heart-outline", 24, "Heart HeartFill", "Heart"),
        ("heart-filled", 24, "Heart HeartOutlined", "Heart"),
        ("ic_cut", None, "MdAdd MdCut MdCopy MdSave", "MdCut"),
        ("Icon/Edit 2", None, "Edit Edit2", "Edit2"),
        ("Arrow - Left", 24, "IconArrowLeft IconLeft", "IconArrowLeft"),
        ("Glyphset/repo-16", 16, "RepoIcon", "RepoIcon"),
        ("Icon/Fill", None, "IconFill IconCut", "IconFill"),
        ("search-24x24", 24, 'Image("search-20x20") Image("search-24x24")', 'Image("search-24x24")'),
    ],
)
def test_an_icon_layer_maps_by_rule(layer, side, icons, expected):
    found = picture(icons, layer, side)
    assert (found.code, found.icon.expression) == (expected, expected)


@pytest.mark.parametrize(
    ("layer", "side", "icons", "reason"),
    [
        ("24 / ic_24_x", None, "I16X I24XCircle", "size or style is not that of I16X"),
        ("Add", 32, FLUENT, "size or style"),
        ("Add", 24, FLUENT, "size or style"),
        ("ic_add_regular", None, FLUENT, "any of Add20Regular, Add24Regular"),
        ("Close", 24, "IconClose CloseIcon", "any of"),
        ("heart-filled", 24, "Heart", "size or style"),
        ("ic_delete", None, "TrashIcon DeleteForeverIcon", "no icon of this name"),
        ("Icon/Calendar/Add", None, "Add Calendar", "no icon of this name"),
        ("Lucide/repo", 16, "RepoIcon", "no icon of this name"),
        ("Icon/Text Bold", None, "Text", "no icon of this name"),
        ("Icon/Edit 2", None, "Edit", "no icon of this name"),
        ("replay_10", 24, "Replay", "size or style"),
        ("Replay", 24, "Replay10 A B C D", "size or style"),
        ("battery_20", 24, "Battery Battery50", "size or style"),
        ("Star 1", 24, "Star Star1", "no icon of this name"),
        ("ic_add", None, "", "no icon of this name"),
    ],
)
def test_a_missing_or_ambiguous_icon_is_a_placeholder_and_no_look_alike(layer, side, icons, reason):
    found = picture(icons, layer, side)
    assert (found.kind, found.icon) == ("icon", None)
    assert "TODO" in found.code
    assert reason in found.reason


@pytest.mark.parametrize("layer", ["ic_rocket", "Rocket"])
def test_the_parts_of_a_missing_icon_are_not_taken_for_icons(layer):
    assert "TODO" in picture("Circle", layer, 24, children=(Node(name="Circle", kind="vector"),)).code


@pytest.mark.parametrize(("layer", "side"), [("Leading icon", 24), ("Frame 3", 24), ("Toolbar", 200)])
def test_a_layer_that_holds_icons_is_not_one(layer, side):
    assert picture("Trash", layer, side, children=(Node(name="Trash", children=(VECTOR,)),)) is None


@pytest.mark.parametrize(
    "layer", ["img_trash", "illust_trash", "symbol_trash", "48 / img_48_icon", "Illustration/Trash"]
)
def test_an_image_is_always_a_placeholder(layer):
    found = picture("Trash ImgTrash IllustTrash SymbolTrash", layer, 24)
    assert (found.kind, found.icon) == ("image", None)


def test_a_bitmap_and_a_large_drawing_are_images_but_a_rule_is_not():
    assert picture("Trash", "Trash", 24, children=(), kind="image").kind == "image"
    assert picture("Star", "Empty", 200, children=(VECTOR, VECTOR, Node(name="Star", kind="vector"))).kind == "image"
    rule = Node(name="Line 1", kind="vector", facts=(Fact("width", "300px"), Fact("height", "0px")))
    assert Pictures(Library([]), "react").unknown_picture(rule) is None


def test_plain_web_is_not_given_a_react_icon():
    assert "React component TrashIcon" in picture("TrashIcon", "ic_trash", framework="web").reason


@pytest.mark.parametrize(
    ("framework", "code"),
    [
        ("react", "<div style={{ width: 24, height: 20.5 }}>{/* TODO: icon 24 / ic_x */}</div>"),
        ("web", '<div style="width: 24px; height: 20.5px"><!-- TODO: icon 24 / ic_x --></div>'),
        ("compose", "Box(Modifier.width(24.dp).height(20.5.dp)) /* TODO: icon 24 / ic_x */"),
        ("swiftui", "Color.clear.frame(width: 24, height: 20.5) /* TODO: icon 24 / ic_x */"),
    ],
)
def test_a_placeholder_is_code_of_the_framework(framework, code):
    assert placeholder(framework, "icon", "24 / ic_x", {"width": 24, "height": 20.5}) == code


@given(
    st.sampled_from(["react", "web", "compose", "swiftui"]),
    st.lists(st.sampled_from(["*/", "/*", "-->", "--", "<b>", "`", "\n", "\u2028", "{", "a", "/", "-"])).map("".join),
)
def test_a_layers_name_cannot_leave_its_comment(framework, name):
    code, plain = placeholder(framework, "icon", name, {}), placeholder(framework, "icon", "", {})
    assert len(code.splitlines()) == 1
    assert all(code.count(mark) == plain.count(mark) for mark in ("*/", "/*", "--", "<", ">", "`", "{"))
