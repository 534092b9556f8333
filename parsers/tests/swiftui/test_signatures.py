import pytest


def test_a_parameter_has_its_label_type_default_and_doc(library):
    params = library("""
        public struct Row: View {
            /// Makes a row.
            /// - Parameters:
            ///   - title: The first line,
            ///     in bold.
            ///   - item: What it stands for.
            /// - Parameter content: Its body.
            public init(
                _ title: String,  // not a doc
                for item: Int? = nil,
                `default`: () -> Int?,
                onTap: (() -> Void)?,
                tags: String...,
                @ViewBuilder content: @escaping () -> Content = { EmptyView() }
            ) {}
        }
    """).params("Row")
    assert [(p.name, p.type, p.required, p.nullable, p.default, p.unlabeled) for p in params.values()] == [
        ("title", "String", True, False, None, True),
        ("for", "Int?", False, True, "nil", False),
        ("default", "() -> Int?", True, False, None, False),
        ("onTap", "(() -> Void)?", True, True, None, False),
        ("tags", "String...", False, False, None, False),
        ("content", "@ViewBuilder () -> Content", False, False, "{ EmptyView() }", False),
    ]
    assert [params[name].doc for name in ("title", "for", "content")] == [
        "The first line, in bold.",
        "What it stands for.",
        "Its body.",
    ]


def test_a_block_comment_documents_and_a_neighbours_comment_does_not(library):
    parsed = library("""
        /**
         A chip.

         - Note: Keep it short.
         */
        @MainActor
        public struct Chip: View {
            /// The text.
            @Binding var text: String
            public init(text: Binding<String>) {}
        }
    """)
    assert parsed.components["Chip"].doc == "A chip.\n\n- Note: Keep it short."
    assert parsed.components["Chip"].signatures[0].doc == ""
    assert parsed.params("Chip")["text"].doc == "The text."


def test_an_apps_view_has_the_memberwise_initialiser(project):
    parsed = project(
        {
            "Row.swift": """
                enum Space { static let small: CGFloat = 4 }
                struct Row<Content: View>: View {
                    let title: String
                    let fixed = 1
                    var count = 2
                    var gap = Space.small
                    var note: String?
                    @Binding var isOn: Bool
                    @State private var isOpen = false
                    @State var scale = 1.0
                    @Environment(\\.dismiss) var dismiss
                    @ObservedObject var model: Model
                    @ViewBuilder var content: Content
                    static var shared = 0
                    var body: some View { content }
                    func piece() -> some View { content }
                }
                private struct Piece: View {}
            """
        }
    )
    assert list(parsed.components) == ["Row"]
    assert parsed.components["Row"].import_line == ""
    assert [(p.name, p.type, p.default) for p in parsed.params("Row").values()] == [
        ("title", "String", None),
        ("count", "Int", "2"),
        ("gap", "CGFloat", "Space.small"),
        ("note", "String?", "nil"),
        ("isOn", "Binding<Bool>", None),
        ("model", "Model", None),
        ("content", "@ViewBuilder () -> Content", None),
    ]


def test_only_an_initialiser_in_the_type_itself_removes_the_memberwise_one(project):
    parsed = project(
        {
            "Views.swift": """
                struct A: View { let x: Int }
                extension A { init(y: Int) {} }
                struct B: View { let x: Int; init(y: Int) {} }
                struct C: View { var x = 1; private var y = 2 }
            """
        }
    )
    assert [parsed.labels(name) for name in "ABC"] == [[["x"], ["y"]], [["y"]], [[]]]


def test_enums_are_closed_and_presets_are_open(library):
    params = library("""
        public enum Size { case huge }
        public typealias Emphasis = Tone
        public enum Tone { case calm, loud; public static let standard = Tone.calm }
        public enum Radius { case none, custom(CGFloat, smooth: Bool = true) }
        public struct Tint { public static let brand = Tint(); public static var all: [Tint] { [] }
            static let secret = Tint() }
        public struct Chip<Radius>: View {
            public enum Size { case small, `default` }
            public init(size: Size, tone: Emphasis?, tones: [Tone], tint: Tint, generic: Radius, radius: Acme.Radius) {}
        }
    """).params("Chip")
    assert {name: (param.values, param.closed) for name, param in params.items()} == {
        "size": ((".small", ".default"), True),
        "tone": ((".calm", ".loud", ".standard"), True),
        "tones": ((".calm", ".loud", ".standard"), False),
        "tint": ((".brand",), False),
        "generic": ((), False),
        "radius": ((".none", ".custom(CGFloat)"), False),
    }


def test_a_view_model_has_its_initialisers_parameters_then_its_settable_properties(library):
    model = library("""
        public enum Tone { case calm }
        public struct Model {
            public init(title: String) {}
            public var title: String
            /// How loud.
            public var tone: Tone = .calm
            public var next: [Model] = []
            public private(set) var id = 0
            public var length: Int { 0 }
            var cache = 0
        }
        public struct Note: View { public init(model: @escaping (Int) -> Model) {} }
    """).params("Note")["model"]
    assert [(each.name, each.required, each.default, each.values, each.settable) for each in model.fields] == [
        ("title", True, None, (), False),
        ("tone", False, ".calm", (".calm",), True),
        ("next", False, "[]", (), True),
    ]
    assert model.fields[1].doc == "How loud."
    assert all(not each.fields for each in model.fields[2].fields)


def test_a_deprecated_case_stays_a_value_and_is_noted(library):
    kind = library("""
        public enum Kind {
            case plain
            @available(*, deprecated, renamed: "plain") case flat
        }
        public struct Tag: View {
            /// Its look.
            let kind: Kind
            public init(kind: Kind) {}
        }
    """).params("Tag")["kind"]
    assert (kind.values, kind.doc) == ((".plain", ".flat"), "Its look. Deprecated values: `.flat` (Use `plain`).")


@pytest.mark.parametrize(
    ("parameter", "note"),
    [
        ("it: Action?", "`Action` is `(title: String, run: () -> Void)`."),
        ("it: [Item]", "`Choice` requires `title: String`, `pick(at: Int) -> Bool`, `Hashable`."),
        ("it: Binding<Other>", "`Choice` requires `title: String`, `pick(at: Int) -> Bool`, `Hashable`."),
        ("it: any Look", "`Look` is adopted by `Flat`."),
        ("it: Length", ""),
    ],
)
def test_a_doc_opens_with_what_an_alias_or_a_protocol_asks_for(library, parameter, note):
    parsed = library(f"""
        public typealias Length = CGFloat
        public protocol Choice: Hashable {{
            var title: String {{ get }}
            var hint: String {{ get }}
            func pick(at index: Int) -> Bool
        }}
        public extension Choice {{ var hint: String {{ "" }} }}
        public protocol Look {{}}
        public struct Flat: Look {{}}
        struct Hidden: Look {{}}
        public struct Picker<Item: Choice, Other>: View where Other: Choice {{
            public typealias Action = (title: String, run: () -> Void)
            /// - Parameter it: Its own words.
            public init({parameter}) {{}}
        }}
    """)
    assert parsed.params("Picker")["it"].doc == f"{note} Its own words.".strip()
