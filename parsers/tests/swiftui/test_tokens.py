import pytest


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("Color(red: 1, green: 0.5, blue: 0)", "#ff8000"),
        ("Color(.sRGB, red: 51 / 255, green: 0, blue: 0, opacity: 0.5)", "#33000080"),
        ("Color(UIColor(white: 0.2, alpha: 1))", "#333333"),
        ("Color(hue: 0.5, saturation: 1, brightness: 1)", "#00ffff"),
        ("Color(hex: 0x00A1FF)", "#00a1ff"),
        ('Color(hex: "#1A2b3C", alpha: 0.2)', "#1a2b3c33"),
        ("Color(argb: 0x80FF0000)", "#ff000080"),
        ("Color(hex: 0x80FF0000)", "Color(hex: 0x80FF0000)"),
        ("Color(#colorLiteral(red: 1, green: 0, blue: 0, alpha: 1))", "#ff0000"),
        (".black.opacity(0.5)", "#00000080"),
        ("Color(uiColor: .systemBackground)", "system(systemBackground)"),
        ("Color(light: .white, dark: .init(hex: 0x111111))", {"light": "#ffffff", "dark": "#111111"}),
        (
            "Color(UIColor { $0.userInterfaceStyle == .dark ? .black : .white })",
            {"light": "#ffffff", "dark": "#000000"},
        ),
        ("fetched()", "fetched()"),
    ],
)
def test_a_colour_is_written_as_css(library, written, value):
    assert library(f"public extension Color {{ static let brand: Color = {written} }}").values == {"Color.brand": value}


def test_static_members_have_a_category_a_unit_and_an_import(library):
    parsed = library("""
        public enum Spacing {
            /// Between rows.
            public static let medium: CGFloat = 16
            public static let wide = medium - 4 - 2 + Self.medium * 2
            public static let inset: CGFloat = -medium + 1
            public static let name = "spacing"
            static let hidden: CGFloat = 1
        }
        public enum Motion { public static let fast: TimeInterval = 0.2 }
        public enum Opacity { public static let muted = 0.4 }
        public enum Network { public static let retries = 3 }
        extension Font {
            public static var hero: Font { .system(size: 28, weight: .bold) }
            public static let code = Font.custom("Menlo", size: 13).weight(.medium)
        }
        public extension ShapeStyle where Self == Color { static var ink: Color { .black } }
        public struct Bar: View { public init() {}; public static let height: CGFloat = 44 }
    """)
    assert {name: (each.category, each.values["default"]) for name, each in parsed.tokens.items()} == {
        "Spacing.medium": ("spacing", "16pt"),
        "Spacing.wide": ("spacing", "42pt"),
        "Spacing.inset": ("spacing", "-15pt"),
        "Motion.fast": ("motion", "0.2s"),
        "Opacity.muted": ("opacity", "0.4"),
        "Font.hero": ("typography", "28pt bold"),
        "Font.code": ("typography", "13pt medium Menlo"),
        "Color.ink": ("color", "#000000"),
    }
    medium = parsed.tokens["Spacing.medium"]
    assert (medium.import_line, medium.doc, medium.line) == ("import Acme", "Between rows.", 3)


def test_aliases_are_resolved_through_hidden_values_and_survive_cycles(library):
    parsed = library("""
        private enum Raw { static let blue = Color(hex: 0x0000FF) }
        public extension Color {
            static let brand = Raw.blue
            @available(*, deprecated, renamed: "brand")
            static var link: Color { .brand }
            static var ping: Color { pong }
            static var pong: Color { ping }
        }
    """)
    link = parsed.tokens["Color.link"]
    assert (link.values, link.alias_of, link.deprecated) == ({"default": "#0000ff"}, "Color.brand", "Use `brand`.")
    assert parsed.tokens["Color.brand"].alias_of is None
    assert parsed.values["Color.ping"] == "pong"


def test_a_theme_struct_is_followed_from_its_static_instance(library):
    parsed = library("""
        public struct RoleColor {
            public let main: Color
            public let contrast: Color
            public init(_ main: Color, on other: Color = .white) { self.main = main; contrast = other }
        }
        public struct Shadow { public let radius: CGFloat; public let color: Color }
        public struct Theme {
            public struct Palette { public var primary: RoleColor = .init(Color(light: .black, dark: .clear)) }
            public var colors = Palette()
            public var cardShadow = Shadow(radius: 4, color: .black)
            public var parent: Theme? { self }
            var secretColor = Color.black
            public static var current = Self()
        }
    """)
    assert parsed.values == {
        "Theme.current.colors.primary.main": {"light": "#000000", "dark": "#00000000"},
        "Theme.current.colors.primary.contrast": "#ffffff",
        "Theme.current.cardShadow": "radius: 4pt, color: #000000",
    }


def test_a_theme_in_the_environment_says_how_to_get_it(library):
    token = library("""
        public struct Theme { public var accent: Color = .black }
        struct ThemeKey: EnvironmentKey { static let defaultValue = Theme(accent: .white) }
        public extension EnvironmentValues { var theme: Theme { get { self[ThemeKey.self] } set {} } }
    """).tokens["theme.accent"]
    assert token.values == {"default": "#ffffff"}
    assert "@Environment(\\.theme)" in token.doc


def test_a_lookup_function_gives_the_call_for_each_case(library):
    parsed = library("""
        public enum Tokens {
            public enum Step { case small, medium, large }
            public enum Hue { case ink }
            public static func spacing(for step: Step, scaled: Bool = false) -> CGFloat {
                switch step {
                case .small, .medium: return scaled ? 0 : 4
                default: return 16
                }
            }
            public static func color(_ hue: Hue) -> Color { table[hue]! }
            public static func uiColor(_ hue: Hue) -> UIColor { UIColor(color(hue)) }
            private static let table: [Hue: Color] = [.ink: .black]
        }
    """)
    assert parsed.values == {
        "Tokens.spacing(for: .small)": "4pt",
        "Tokens.spacing(for: .medium)": "4pt",
        "Tokens.spacing(for: .large)": "16pt",
        "Tokens.color(.ink)": "#000000",
    }


def test_a_themes_lookup_takes_its_defaults_from_the_table_for_that_enum(library):
    parsed = library("""
        public enum Role { case text }
        public class Theme {
            public static let shared = Theme()
            public func color(_ role: Role) -> Color { store.value(role) }
            static func defaultColor(_ role: Role) -> Color {
                let color: Color
                switch role { case .text: color = .init(light: .black, dark: .white) }
                return color
            }
        }
    """)
    assert parsed.values == {"Theme.shared.color(.text)": {"light": "#000000", "dark": "#ffffff"}}


def test_token_enums_give_their_properties_or_raw_values_as_on_ios(library):
    parsed = library("""
        public enum Radius: CGFloat { case small = 4 }
        public enum Spacing { case tight
            public var value: CGFloat {
                #if os(macOS)
                return 1
                #else
                switch self { case .tight: 2 }
                #endif
            }
        }
    """)
    assert parsed.values == {"Radius.small.rawValue": "4pt", "Spacing.tight.value": "2pt"}


def test_a_condition_that_cannot_be_decided_gives_no_value(library):
    parsed = library("""
        public enum Spacing {
            public static var edge: CGFloat {
                if Device.isPad { return 24 }
                return 16
            }
        }
    """)
    assert parsed.values == {"Spacing.edge": {}}


def test_configured_token_files_outside_the_root_are_read(project, tmp_path):
    parsed = project(
        {
            "UI/Tile.swift": "public struct Tile: View { public init() {} }",
            "Theme/Space.swift": "public enum Space { public static let small: CGFloat = 4 }",
        },
        root="UI",
        tokens=[tmp_path / "Theme"],
    )
    assert parsed.values == {"Space.small": "4pt"}


def test_a_dynamic_provider_method_gives_both_modes_and_its_uikit_twin_is_left_out(library):
    parsed = library("""
        public enum Role { case text
            func resolve(_ traits: UITraitCollection) -> UIColor {
                let style = traits.userInterfaceStyle
                return style == .dark ? .white : .black.withAlphaComponent(.faint)
            }
        }
        extension CGFloat { static let faint: CGFloat = 0.2 }
        public extension UIColor { static func role(_ role: Role) -> UIColor { .init(dynamicProvider: role.resolve) } }
        public extension Color { static func role(_ role: Role) -> Color { Color(UIColor.role(role)) } }
    """)
    assert parsed.values == {"Color.role(.text)": {"light": "#00000033", "dark": "#ffffff"}}


def test_a_scale_of_lengths_has_units_and_a_factor_has_none(library):
    parsed = library("""
        public enum SpacingScale { public static let small: CGFloat = 4 }
        public enum AnimationScale { public static let small: CGFloat = 0.9 }
        public struct Corners: OptionSet { public let rawValue: Int; public static let top = Corners(rawValue: 1) }
    """)
    assert parsed.values == {"SpacingScale.small": "4pt", "AnimationScale.small": "0.9"}


def test_a_method_that_adds_a_dark_variant_gives_both_modes(library):
    parsed = library("""
        public extension Color {
            static let ink = Color(white: 0).darkVariant(Color(white: 1))
            static let pale = Color(white: 1).darken(0.2)
        }
    """)
    assert parsed.values["Color.ink"] == {"light": "#000000", "dark": "#ffffff"}
    assert parsed.values["Color.pale"] == "Color(white: 1).darken(0.2)"


def test_a_memberwise_argument_has_the_type_of_its_property(library):
    parsed = library("""
        public struct TextStyle { public let font: Font; public let ink: Color }
        extension Font { static func semibold(size: CGFloat) -> Font { lookUp(size) } }
        public extension TextStyle { static let title = TextStyle(font: .semibold(size: 20), ink: .init(white: 0)) }
    """)
    assert parsed.values["TextStyle.title"] == "font: 20pt semibold, ink: #000000"
