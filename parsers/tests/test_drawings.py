from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.drawings import read_drawings, svg, typed
from ds_parsers.drawings.native import resources_in
from ds_parsers.model import Component, Icon, Library
from ds_parsers.tree import SourceTree


def picture(path="M1 1h6", more=""):
    return f'<svg viewBox="0 0 8 8"><path d="{path}"/>{more}</svg>'


@pytest.fixture
def draw(write):
    """Each (name, file) icon's drawing as a tree, or None."""

    def draw_icons(files, *named, components=()):
        icons = tuple(Icon(name, name, f"import {file}", file=file) for name, file in named)
        drawings = read_drawings(SourceTree(write(files)), Library(icons=icons, components=components))
        found = {drawing.expression: fromstring(drawing.svg) for drawing in drawings}
        return [found.get(typed(icon)) for icon in icons]

    return draw_icons


def paths(drawings):
    return [None if root is None else root.find(".//{*}path").get("d") for root in drawings]


@pytest.mark.parametrize(
    "code",
    [
        f"export const Add = () => {picture()};",
        f"export default function Other() {{ return {picture()}; }}",
        f"export default (props) => {picture()};",
        f"const Inner = () => {picture()}; const Ref = forwardRef(Inner); export default Ref;",
        f"export const Add = ({{ big }}) => big ? {picture('M9 9')} : {picture()};",
        'export const Add = () => React.createElement("svg", { viewBox: "0 0 8 8" }, '
        'React.createElement("path", { d: "M1 1h6" }));',
        'export const Add = () => _jsx("svg", { viewBox: "0 0 8 8", children: _jsx("path", { d: "M1 1h6" }) });',
    ],
)
def test_inline_svg_is_read_as_written_or_compiled(draw, code):
    assert paths(draw({"Add.tsx": code}, ("Add", "Add.tsx"))) == ["M1 1h6"]


def test_each_icon_gets_its_own_picture(draw):
    files = {
        "all.tsx": f"export const Icons = {{ Add: () => {picture('M1')}, Cut: () => {picture('M2')} }};",
        "line/Star.tsx": f"export const Star = () => {picture('M3')};",
        "solid/Star.d.ts": "export declare const Star: Icon;",
        "solid/Star.js": f"export const Star = () => {picture('M4')};",
    }
    icons = [("Icons.Add", "all.tsx"), ("Icons.Cut", "all.tsx"), ("Star", "line/Star.tsx"), ("Star", "solid/Star.d.ts")]
    assert paths(draw(files, *icons)) == ["M1", "M2", "M3", "M4"]


def test_a_computed_shape_is_not_guessed(draw):
    code = 'export const Add = ({ d }) => <svg viewBox="0 0 8 8"><circle r="2" /><path d={d} /></svg>;'
    assert draw({"Add.tsx": code}, ("Add", "Add.tsx")) == [None]


def test_shapes_in_a_wrapper_get_its_frame(draw):
    frame = Component(
        "Frame", "react", "", "", "", 1, source='<svg viewBox="0 0 20 20" fill="none" stroke="currentColor">'
    )
    code = 'export const Add = () => <Frame><path d="M1 1h6" strokeWidth={2} /></Frame>;'
    (root,) = draw({"Add.tsx": code}, ("Add", "Add.tsx"), components=(frame,))
    assert (root.get("viewBox"), root.get("fill"), root[0].get("stroke-width")) == ("0 0 20 20", "none", "2")


def test_a_component_is_drawn_from_the_icon_file_of_its_name_if_there_is_just_one(draw):
    files = {"all.ts": "", "icons/trash-can.svg": picture("M1"), "docs/card.svg": picture()}
    files |= {"icons/line/star.svg": picture(), "icons/solid/star.svg": picture()}
    names = ("TrashCanIcon", "IconTrashCan", "CardIcon", "StarIcon")
    assert paths(draw(files, *((name, "all.ts") for name in names))) == ["M1", "M1", None, None]


def test_native_code_leads_to_its_drawable_or_image_set(draw):
    files = {
        "src/main/Icons.kt": "object Icons { val Add get() = painterResource(R.drawable.ic_plus)\n"
        "val Cut get() = cut() }",
        "src/main/res/drawable/ic_plus.xml": """
            <vector xmlns:android="http://schemas.android.com/apk/res/android"
                android:viewportWidth="24" android:viewportHeight="20">
              <path android:pathData="M1" android:fillColor="#80FF0000" android:fillType="evenOdd" />
            </vector>
            """,
        "Icons.swift": 'enum Icons { static let bin = Image("trash") }',
        "Media.xcassets/trash.imageset/any.svg": picture("M2"),
    }
    found = draw(files, ("Add", "src/main/Icons.kt"), ("Cut", "src/main/Icons.kt"), ("bin", "Icons.swift"))
    assert paths(found) == ["M1", None, "M2"]
    assert (found[0].get("viewBox"), found[0][0].get("fill"), found[0][0].get("fill-rule")) == (
        "0 0 24 20",
        "#ff000080",
        "evenodd",
    )


def test_declarations_lead_to_another_build_but_not_to_another_style(draw):
    files = {"package.json": "{}", "esm/line/Star.mjs": f"export const Star = () => {picture('M1')};"}
    files |= {f"types/{style}/Star.d.ts": "export declare const Star: Icon;" for style in ("line", "solid")}
    icons = [("Star", f"types/{style}/Star.d.ts") for style in ("line", "solid")]
    assert paths(draw(files, *icons)) == ["M1", None]


def test_members_of_one_name_are_told_apart_by_their_type(draw):
    code = """
        enum Glyph {
          enum line { static let star = Image("star.line"); static let `repeat` = Image("star.line") }
          enum solid { static let star = Image("star.solid") }
        }
        """
    files = {"Glyph.swift": code, "M.xcassets/star.line.imageset/a.svg": picture("M1")}
    files |= {"M.xcassets/star.solid.imageset/a.svg": picture("M2")}
    names = ("Glyph.line.star", "Glyph.solid.star", "repeat", "star")
    assert paths(draw(files, *((name, "Glyph.swift") for name in names))) == ["M1", "M2", "M1", None]


def test_kotlin_objects_of_one_name_are_told_apart_too():
    code = """
        sealed class Line { object Star : Glyph(R.drawable.star_line) }
        object Solid { data object Star : Glyph(R.drawable.star_solid, "A star") }
        """
    found = resources_in(code, ["Line.Star", "Solid.Star"])
    assert found == {"Line.Star": ("star_line", True), "Solid.Star": ("star_solid", True)}


def test_an_image_set_is_drawn_as_in_light_mode(draw):
    dark = '{"filename": "dark.svg", "appearances": [{"appearance": "luminosity", "value": "dark"}]}'
    files = {"dark.svg": picture("M1"), "light.svg": picture("M2")}
    files["Contents.json"] = f'{{"images": [{dark}, {{"filename": "light.svg"}}]}}'
    found = draw({f"sun.imageset/{name}": text for name, text in files.items()}, ("sun", "sun.imageset/Contents.json"))
    assert paths(found) == ["M2"]


@pytest.mark.parametrize(
    ("scale", "margins"),
    [
        ("S", '<line id="left-margin-Regular-S" x1="1400"/><line id="right-margin-Regular-S" x1="1500"/>'),
        ("M", '<rect id="left-margin" x="1390" width="10"/><rect id="right-margin" x="1500" width="10"/>'),
    ],
)
def test_a_symbol_is_cut_from_its_template_sheet(draw, scale, margins):
    sheet = f"""
        <svg xmlns="http://www.w3.org/2000/svg" width="3300" height="2200">
          <g id="Notes"><path d="M0" fill="white"/></g>
          <g id="Guides"><line id="Capline-{scale}" y1="630"/><line id="Baseline-{scale}" y1="700"/>{margins}</g>
          <g id="Symbols"><g id="Black-{scale}"><path d="M1"/></g><g id="Regular-{scale}"><path d="M2"/></g></g>
        </svg>
        """
    files = {"tick.symbolset/tick.svg": sheet, "odd.symbolset/odd.svg": picture()}
    tick, odd = draw(files, ("tick", "tick.symbolset/Contents.json"), ("odd", "odd.symbolset/Contents.json"))
    assert [path.get("d") for path in tick.findall(".//{*}path")] == ["M2"]
    assert (tick.get("viewBox"), odd) == ("1390 605 120 120", None)


def test_a_drawing_inside_illustrators_switch_is_kept(draw):
    text = '<svg viewBox="0 0 8 8"><switch><foreignObject><path d="M0"/></foreignObject><path d="M1"/></switch></svg>'
    assert paths(draw({"a.svg": text}, ("a", "a.svg"))) == ["M1"]


@pytest.mark.parametrize(
    "text",
    [
        "<svg",
        '<svg><path d="M1"/></svg>',
        '<svg viewBox="0 0 8 8"><image href="a.png"/></svg>',
        '<!DOCTYPE svg [<!ENTITY a "M1">]>' + picture("&a;"),
        picture("M1 " * svg.MAX_CHARACTERS),
        f'<svg viewBox="0 0 8 8">{"<g>" * 5000}<path d="M1"/>{"</g>" * 5000}</svg>',
    ],
    ids=["broken", "no scale", "no shape", "entity", "huge", "deep"],
)
def test_what_cannot_be_drawn_safely_is_left_undrawn(draw, text):
    assert draw({"a.svg": text}, ("a", "a.svg")) == [None]


def test_only_an_icon_of_several_paints_keeps_its_colours():
    assert not svg.is_colored(fromstring(picture(more='<mask><path fill="#fff"/></mask><path fill="none"/>')))
    assert svg.is_colored(fromstring(picture(more='<path fill="red"/>')))


@given(
    st.sampled_from(["path", "use", "style", "a", "script", "image", "animate", "foreignObject"]),
    st.sampled_from(["href", "fill", "style", "mask", "onload", "src"]),
    st.sampled_from(
        [
            "//far/a",
            "url(//far/a)",
            "fill:url(//far/a)",
            "@import '//far/a';",
            "a{fill:\\75rl(far)}",
            "url(#a) url(far)",
        ]
    ),
)
def test_nothing_that_loads_or_runs_is_kept(tag, attribute, value):
    root = svg.inert(fromstring(picture(more=f'<{tag} {attribute}="{value}">{value}</{tag}>')))
    assert "far" not in svg.as_text(root)
    assert {part.tag for part in root.iter()} <= {"svg", "path", "use", "style"}
