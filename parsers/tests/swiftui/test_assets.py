import json

import pytest

APP = {"Row.swift": "struct Row: View {}"}
CATALOG = "Sources/Acme/Media.xcassets"


def entry(red, green, blue, alpha="1.000", space="srgb", **looks):
    return {
        "idiom": "universal",
        "appearances": [{"appearance": name, "value": value} for name, value in looks.items()],
        "color": {"color-space": space, "components": {"red": red, "green": green, "blue": blue, "alpha": alpha}},
    }


def colorset(*entries):
    return json.dumps({"colors": entries})


BLACK = colorset(entry("0", "0", "0"))


@pytest.mark.parametrize(
    ("color", "value"),
    [
        (entry("0xFF", "0x80", "0x00"), "#ff8000"),
        (entry("255", "128", "1"), "#ff8001"),
        (entry("1.000", "0.502", "0.000", "0.500"), "#ff800080"),
        (entry(1, 0.502, 0, 1), "#ff8000"),
        (entry("0.200", "0.400", "0.600", space="display-p3"), "#1b689d"),
        ({"color": {"color-space": "gray-gamma-22", "components": {"white": "0.200", "alpha": "1"}}}, "#333333"),
        ({"color": {"platform": "ios", "reference": "labelColor"}}, "system(label)"),
    ],
)
def test_every_spelling_of_a_component_is_read(project, color, value):
    assert project({**APP, "A.xcassets/ink.colorset/Contents.json": colorset(color)}).values == {'Color("ink")': value}


def test_appearances_are_modes_and_folders_may_be_namespaces(project):
    parsed = project(
        {
            **APP,
            "A.xcassets/Text/Contents.json": '{"properties": {"provides-namespace": true}}',
            "A.xcassets/Text/Plain/ink.colorset/Contents.json": colorset(
                entry("17", "17", "17"),
                entry("238", "238", "238", luminosity="dark"),
                entry("255", "255", "255", luminosity="dark", contrast="high"),
            ),
        }
    )
    assert parsed.values == {
        'Color("Text/ink")': {"light": "#111111", "dark": "#eeeeee", "dark-high-contrast": "#ffffff"}
    }


@pytest.mark.parametrize("broken", ["", "{", "[]", '{"colors": 3}', colorset(entry("red", "0", "0"))])
def test_a_broken_colour_set_is_reported_and_costs_only_itself(project, broken):
    parsed = project(
        {**APP, "A.xcassets/bad.colorset/Contents.json": broken, "A.xcassets/ink.colorset/Contents.json": BLACK}
    )
    assert list(parsed.tokens) == ['Color("ink")']
    assert [file for file, _ in parsed.skipped] == ["A.xcassets/bad.colorset/Contents.json"]


def test_a_librarys_assets_are_reached_only_through_its_public_members(library):
    parsed = library(
        """
        public extension Color {
            static let named = Color("Deep Ink", bundle: .module)
            static let generated = Color(.deepInk)
        }
        public extension Image { static let trash = Image("trash", bundle: .module) }
        """,
        files={f"{CATALOG}/Deep Ink.colorset/Contents.json": BLACK, f"{CATALOG}/bin.imageset/Contents.json": "{}"},
    )
    assert parsed.values == {"Color.named": "#000000", "Color.generated": "#000000"}
    assert parsed.icons == ["Image.trash"]


def test_a_public_bundle_puts_a_librarys_assets_in_reach(library):
    parsed = library(
        "public extension Bundle { static let acme = Bundle.module }",
        files={f"{CATALOG}/ink.colorset/Contents.json": BLACK, f"{CATALOG}/bin.symbolset/Contents.json": "{}"},
    )
    assert list(parsed.tokens) == ['Color("ink", bundle: Bundle.acme)']
    assert parsed.icons == ['Image("bin", bundle: Bundle.acme)']


def test_generated_asset_wrappers_lead_to_their_colour_and_image(library):
    parsed = library(
        """
        public struct ColorAsset { let name: String; public var color: Color { Color(name, bundle: .module) } }
        public struct ImageAsset { let name: String; public var image: Image { Image(name, bundle: .module) } }
        public enum Asset {
            public static let ink = ColorAsset(name: "ink")
            public enum _16 { public static let add = ImageAsset(name: "add") }
        }
        """,
        files={f"{CATALOG}/ink.colorset/Contents.json": BLACK},
    )
    assert parsed.values == {"Asset.ink.color": "#000000"}
    assert parsed.icons == ["Asset._16.add.image"]


def test_icon_enums_are_told_from_options(library):
    parsed = library("""
        public enum Icon: String { case add; public var image: Image { Image(rawValue) } }
        public enum Symbol { case a, b, c, d, e, f, g, h }
        public enum ButtonIcon { case leading, trailing }
        enum HiddenIcon { case add; var image: Image { Image("add") } }
    """)
    assert parsed.icons == ["Icon.add.image", *(f"Symbol.{name}" for name in "abcdefgh")]


def test_a_configured_catalog_gives_icons(project, tmp_path):
    files = {"UI/T.swift": "public struct T: View { public init() {} }", "I.xcassets/bin.imageset/Contents.json": "{}"}
    assert project(files, root="UI", icons=[tmp_path / "I.xcassets"]).icons == ['Image("bin")']


def test_icons_that_share_a_members_name_are_named_by_their_path(library):
    parsed = library("""
        public extension Image {
            enum Heart { public static let fill = Image("heart") }
            enum Star { public static let fill = Image("star") }
        }
        public extension UIImage { enum Star { public static let fill = UIImage(named: "star")! } }
    """)
    assert [each.name for each in parsed.library.icons] == ["Heart.fill", "Star.fill"]


def test_a_colour_set_may_have_a_trailing_comma(project):
    parsed = project({**APP, "A.xcassets/ink.colorset/Contents.json": BLACK.removesuffix("}") + ",}"})
    assert (list(parsed.tokens), parsed.skipped) == (['Color("ink")'], [])
