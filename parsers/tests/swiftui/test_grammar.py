import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.swiftui.lexical import mask

AROUND = """
public struct Before: View {{ public init(a: Int) {{}} }}
public struct Subject: View {{
    public init(b: Int) {{}}
    {}
    public init(c: Int) {{}}
}}
public struct After: View {{ public init(d: Int) {{}} }}
"""


def assert_nothing_else_lost(parsed):
    assert [parsed.labels(name) for name in ("Before", "Subject", "After")] == [[["a"]], [["b"], ["c"]], [["d"]]]


@pytest.mark.parametrize(
    "member",
    [
        "nonisolated(unsafe) let cache = 1",
        "func f() { done(.success(())) }",
        "func f() { switch role { case .switch: break\n default: break } }",
        "func f() async { if let r = await value { use(r) } }",
        "public func f(row: (Key, _: Bool, _: Bool) -> Int, _: Int) {}",
        "func f() throws(Failure) {}",
        "func f(_ value: sending Int,) {}",
        "var body: some View { Text(a)\n#if os(iOS)\n.padding()\n#endif\n}",
        "func f() { first!! ~ { _ in () } \\A.[b: c] ?? ?? }",
    ],
)
def test_swift_that_the_grammar_rejects_loses_nothing(library, member):
    parsed = library(AROUND.format(member))
    assert_nothing_else_lost(parsed)
    assert parsed.skipped == []


def test_repaired_declarations_keep_their_own_text(library):
    parsed = library("""
        public enum Role { case `switch`, button }
        public enum Space { nonisolated(unsafe) public static var small: CGFloat = 4 }
        public struct Row: View { public init(role: Role = .switch, done: Result<Void, Never> = .success(())) {} }
    """)
    assert [each.default for each in parsed.params("Row").values()] == [".switch", ".success(())"]
    assert parsed.values == {"Space.small": "4pt"}


def test_a_broken_declaration_costs_only_itself_and_is_reported(library):
    parsed = library(AROUND.format("public func broken(a: : Int) -> Self { self }"))
    assert_nothing_else_lost(parsed)
    assert parsed.skipped == [
        ("Sources/Acme/File0.swift", "has Swift that could not be parsed at line 4; `broken` was left out")
    ]


def test_an_unclosed_brace_is_reported(library):
    parsed = library("public struct A: View { public init() {} }\npublic struct B: View {\n public init() {\n")
    assert "A" in parsed.components
    assert parsed.skipped


def test_comments_and_strings_are_masked_at_equal_length():
    source = 'a /* x /* y */ } */ "q\\(f("}"))é" #"\\"# """\n"{\n""" // }\nb'.encode()
    assert len(mask(source)) == len(source)
    assert mask(source).replace(b'"', b"").split() == [b"a", b"b"]


@pytest.mark.parametrize(
    "deep",
    [
        "public enum A {" * 400 + "}" * 400,
        "public let size: CGFloat = " + "(" * 2000 + "1" + ")" * 2000,
        "public let size: CGFloat = " + "1 + " * 2000 + "1",
        "public var size: CGFloat {" + "if true {" * 500 + "return 1" + "}" * 501,
        "public let size: CGFloat = a" + ".b()" * 2000,
    ],
    ids=["types", "parentheses", "sum", "branches", "chain"],
)
def test_deep_nesting_does_not_overflow_the_stack(library, deep):
    assert "Badge" in library("public struct Badge: View { public init() {} }", deep).components


SAMPLE = """
/// A chip.
/// - Parameter tone: Its tone.
@available(*, deprecated, renamed: "Tag")
public struct Chip<L: View>: View where L: Equatable {
    public enum Tone: String { case calm = "c", custom(x: Int = 1) }
    public init(_ title: String = "a\\(1)", tone: Tone = .calm, @ViewBuilder label: () -> L) {}
    #if os(iOS)
    public func tone(_ tone: Tone) -> Self { self }
    #endif
}
public enum Spacing: CGFloat { case s = 4
    public var value: CGFloat { switch self { case .s: return -rawValue * 2 / 1 } } }
public extension Color { static let brand = Color(light: Color(hex: 0xFF0000), dark: .white.opacity(0.5)) }
public struct Theme { public static let shared = Theme(gap: 2); public var gap: CGFloat }
#Preview("One") { Chip("a") { Text("b") } }
"""
EDITS = st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text('{}()[]<>"#@.,:=/*\\\n é1', max_size=3))


@given(st.lists(EDITS, min_size=1, max_size=4))
def test_a_damaged_file_never_crashes_or_costs_another_file(library, edits):
    source = SAMPLE
    for start, length, text in edits:
        source = source[:start] + text + source[start + length :]
    assert library("public struct Badge: View { public init(n: Int) {} }", source).labels("Badge") == [["n"]]
