import pytest


def test_a_public_view_has_its_import_place_doc_and_source(library):
    badge = library("""
        import SwiftUI

        /// Shows a count.
        public struct Badge: View {
            public init() {}
        }
    """).components["Badge"]
    assert (badge.kind, badge.import_line, badge.doc) == ("component", "import Acme", "Shows a count.")
    assert (badge.file, badge.line) == ("Sources/Acme/File0.swift", 4)
    assert badge.source == "public struct Badge: View {\n    public init() {}\n}"


@pytest.mark.parametrize(
    "hidden",
    [
        "struct Other: View { init() {} }",
        "package struct Other: View { package init() {} }",
        "public struct _Other: View { public init() {} }",
        "@_spi(Tools) public struct Other: View { public init() {} }",
        "@available(*, unavailable) public struct Other: View { public init() {} }",
        "#if DEBUG\npublic struct Other: View { public init() {} }\n#endif",
        "public struct Other: View, PreviewProvider { public init() {} }",
        "public final class Other: UIButton { public init() {} }",
        "public class Other: UIView { public func tinted() -> Self { self } }",
        "enum Inside { public struct Other: View { public init() {} } }",
        "public struct Pair<A: View>: View { let first: A }",
        "extension View { func other() -> some View { self } }",
        "public extension View { internal func other() -> some View { self } }",
        "public extension View { func snapshot() -> UIImage { UIImage() } }",
        "public extension View { func fontsForPreview() -> some View { self } }",
    ],
)
def test_what_an_app_cannot_use_as_a_view_is_not_offered(library, hidden):
    assert list(library("public struct Badge: View { public init() {} }", hidden).components) == ["Badge"]


def test_conformance_and_initialisers_may_come_from_extensions_in_other_files(library):
    parsed = library(
        "public struct Tag<Label> { public init(label: Label) {}\n init(secret: Int) {} }",
        "extension Tag: View {}",
        "public extension Tag where Label == Text { init(_ title: String) {} }",
    )
    assert parsed.labels("Tag") == [["label"], ["title"]]
    assert [each.condition for each in parsed.components["Tag"].signatures] == [None, "Label == Text"]


def test_conformance_is_followed_through_the_librarys_protocols_and_survives_cycles(library):
    parsed = library("""
        public protocol Themed: Control {}
        public protocol Control: Themed, SwiftUI.View {}
        public protocol Bounded where Self: View {}
        public typealias Both = Equatable & View
        public typealias Loop = Loop
        public struct Chip: Themed { public init(loop: Loop) {} }
        public struct Pill: Bounded { public init() {} }
        public struct Dot: Both { public init() {} }
        public struct Map: UIViewRepresentable { public init() {} }
    """)
    assert list(parsed.components) == ["Chip", "Pill", "Dot", "Map"]


def test_a_library_type_named_like_a_system_protocol_is_told_apart(library):
    parsed = library("""
        public enum ButtonStyle { case accent }
        public struct Filled: SwiftUI.ButtonStyle { public init(style: ButtonStyle) {} }
    """)
    assert parsed.components["Filled"].kind == "style"
    assert parsed.params("Filled")["style"].values == (".accent",)


def test_nested_views_and_factories_are_named_as_a_caller_types_them(library):
    parsed = library("""
        public struct Card: View { public static func plain(title: String) -> Card { Card() } }
        public extension Card { struct Header: View { public init() {} } }
    """)
    assert set(parsed.components) == {"Card", "Card.plain", "Card.Header"}
    assert parsed.components["Card"].doc == "It has no public initialiser; use `Card.plain(title: String)`."


def test_a_public_view_without_a_public_initialiser_says_so(library):
    stack = library("public struct Stack: View { public var count: Int }").components["Stack"]
    assert stack.signatures == ()
    assert "cannot create it" in stack.doc


def test_overloads_of_a_modifier_are_one_component(library):
    parsed = library("""
        public extension View {
            func toast(isPresented: Binding<Bool>) -> some View { self }
            func toast<Item>(item: Binding<Item?>) -> some View where Item: Identifiable { self }
        }
    """)
    toast = parsed.components["toast"]
    assert (toast.kind, toast.parent) == ("modifier", None)
    assert [(each.receiver, each.condition) for each in toast.signatures] == [
        ("View", None),
        ("View", "Item: Identifiable"),
    ]


def test_chainable_methods_are_modifiers_of_their_view(library):
    parsed = library("""
        public struct Avatar: View {
            public init() {}
            public func size(_ size: CGFloat) -> Self { self }
            public func initials() -> String { "" }
        }
        public struct Badge: View { public init() {} }
        public extension Badge { func size(_ points: Int) -> Badge { self } }
    """)
    size = parsed.components["size"]
    assert (size.kind, size.parent) == ("modifier", "Avatar")
    assert [each.receiver for each in size.signatures] == ["Avatar", "Badge"]
    assert "initials" not in parsed.components


def test_platform_branches_and_availability_are_conditions(library):
    parsed = library("""
        #if os(iOS)
        public struct Bar: View {
            public init(title: String) {}
            @available(iOS 17, *)
            public init(glass: Bool) {}
        }
        #elseif os(macOS) || os(tvOS)
        public struct Bar: View { public init(window: Int) {} }
        #else
        public struct Bar: View { public init() {} }
        #endif
    """)
    assert [each.condition for each in parsed.components["Bar"].signatures] == [
        "os(iOS)",
        "os(iOS) && iOS 17+",
        "!os(iOS) && (os(macOS) || os(tvOS))",
        "!os(iOS) && !(os(macOS) || os(tvOS))",
    ]


def test_deprecation_has_the_message_and_the_replacement(library):
    parsed = library("""
        @available(*, deprecated, renamed: "Banner", message: "Too loud.")
        public struct Alarm: View { public init() {} }
        public struct Banner: View {
            @available(iOS, deprecated: 15) public init(old: Int) {}
            @available(iOS, deprecated: 100000) public init(new: Int) {}
        }
    """)
    assert parsed.components["Alarm"].deprecated == "Too loud. Use `Banner`."
    assert parsed.components["Banner"].deprecated is None
    assert [each.deprecated for each in parsed.components["Banner"].signatures] == [None, ""]


@pytest.mark.parametrize(
    ("source", "applied"),
    [
        (
            "public struct S: ButtonStyle {}\n"
            "public extension ButtonStyle where Self == S { static var acme: Self { S() } }",
            'Button("Title") {}\n    .buttonStyle(.acme)',
        ),
        (
            "public struct S: ToggleStyle { public enum Tone { case calm } }\n"
            "public extension ToggleStyle where Self == S { static func acme(_ tone: Self.Tone) -> S { S() } }",
            'Toggle("Title", isOn: $isOn)\n    .toggleStyle(.acme(.calm))',
        ),
        (
            "public struct S: ViewModifier { public init(isOn: Bool, size: Int = 1) {} }",
            "content\n    .modifier(S(isOn: false))",
        ),
        (
            "public protocol CardStyle { func makeBody() -> AnyView }\n"
            "public struct S: CardStyle { public init() {} }\n"
            "public extension View { func cardStyle(_ style: some CardStyle) -> some View { self } }",
            "content\n    .cardStyle(S())",
        ),
    ],
)
def test_the_first_example_of_a_style_shows_how_it_is_applied(library, source, applied):
    assert library(source).components["S"].examples[0].code == applied


def test_what_a_view_is_built_from_includes_its_hidden_helpers(library):
    confirm = library("""
        public struct Spinner: View { public init() {} }
        private struct Row: View { var body: some View { Toggle("", isOn: .constant(true)); Spinner() } }
        public struct Confirm: View {
            @EnvironmentObject var router: Router
            public init() {}
            // Slider() is only mentioned.
            public var body: some View { VStack { Row() }.alert("Picker()", isPresented: $shown) {} }
        }
    """).components["Confirm"]
    assert confirm.uses == ("Spinner",)
    assert confirm.primitives == ("alert", "Toggle")
    assert confirm.requires == ".environmentObject(Router)"
