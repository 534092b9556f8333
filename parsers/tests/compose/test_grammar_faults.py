import pytest
from hypothesis import given
from hypothesis import strategies as st

AFTER = "\n@Composable\nfun After(label: String) {}\n"


def test_a_deprecated_function_without_a_modifier_keeps_both_annotations(parse):
    parsed = parse('@Composable\n@Deprecated("x")\nfun Old() {}' + AFTER)
    assert {name: item.deprecated for name, item in parsed.components.items()} == {"Old": "x", "After": None}


@pytest.mark.parametrize(
    "written",
    [
        "@Composable (() -> Unit)",
        "(@Composable () -> Unit)?",
        "@Composable() (RowScope.() -> Unit)?",
        "@Composable() -> Unit",
        "suspend (Map<String, List<Int>>) -> Unit",
    ],
)
def test_a_function_type_is_kept_as_written(parse, written):
    parsed = parse(f"@Composable fun Chip(icon: {written}, last: Int = 1) {{}}")
    assert [param.type for param in parsed.params("Chip").values()] == [written, "Int"]


@pytest.mark.parametrize(
    "code",
    [
        "context(log: Logger)\nfun report() {}",
        "fun pick(x: Any) = when (x) { is Int if x > 0 -> 1; else -> 2 }",
        'val price = $$"${ is plain and $${total("}")} is not"',
        'val raw = """ { \\"""',
        'val nested = "${if (a) "{" else "("}"',
        "val brace = '{'",
        "/* outer /* inner */ { */",
        "object A { val x = 1 }",
        "class A : B<\n    C,\n    D,\n>()",
        "class A\n@Inject\ninternal constructor(val a: Int)",
        "interface A {\n    val gap: Dp\n        @Composable get\n}",
        "val listener =\n    object : Listener { override fun on() {} }",
        "fun interface Clicker { fun click() }",
        "val <T> List<T>.second: T get() = this[1]",
        "fun `a (strange) name`() {}",
        'val größe = "日本語"',
    ],
)
def test_code_that_trips_the_grammar_costs_nothing(parse, code):
    parsed = parse(code + AFTER)
    assert (list(parsed.params("After")), parsed.skipped) == (["label"], [])


def test_a_component_with_a_guard_in_its_body_is_whole(parse):
    parsed = parse('@Composable fun Pick(x: Any) { when (x) { is Int if x > 0 -> After("") } }' + AFTER)
    assert parsed.components["Pick"].uses == ("After",)


def test_a_context_parameter_is_a_condition_and_may_be_a_scope(parse):
    cell = parse("context(row: RowScope)\n@Composable\nfun Cell() {}").components["Cell"]
    assert (cell.requires, cell.signatures[0].condition) == ("RowScope", "context(row: RowScope)")


def test_modifiers_may_be_parameter_names(parse):
    parsed = parse("@Composable fun Sheet(open: Boolean, value: Int, data: Int = value, inner: Boolean = open) {}")
    assert [(p.name, p.default) for p in parsed.params("Sheet").values()][2:] == [("data", "value"), ("inner", "open")]


@pytest.mark.parametrize("broken", ["fun Broken(a: , : Int) {}", "fun Broken(a: Int {\n    val b = 1\n}"])
def test_a_broken_declaration_costs_only_itself_and_is_reported(parse, broken):
    parsed = parse(f"@Composable\n{broken}{AFTER}")
    assert list(parsed.components) == ["After"]
    assert len(parsed.skipped) == 1
    assert "line 2" in parsed.skipped[0]


def test_a_body_that_never_closes_does_not_swallow_the_file(parse):
    assert list(parse("@Composable\nfun Open() {\n    if (a) {\n}" + AFTER).components) == ["Open", "After"]


def test_a_composable_hidden_by_stray_text_is_reported(parse):
    parsed = parse("@Composable\nstray fun Lost() {}" + AFTER)
    assert parsed.skipped == ["has a @Composable at line 1 whose declaration cannot be found"]


def test_a_comment_that_never_ends_is_reported(parse):
    parsed = parse(AFTER + "/* open")
    assert list(parsed.components) == ["After"]
    assert "never ends" in parsed.skipped[0]


@pytest.mark.parametrize(
    "code",
    [
        "object A {" * 2000 + "}" * 2000,
        "val gap = " + "(" * 3000 + "1.dp" + ")" * 3000,
        "val gap = 1.dp" + " + 1.dp" * 3000,
        "val a: Color = b\nval b: Color = a",
        "typealias X = Y\ntypealias Y = X\nclass P : Q()\nclass Q : P()\nval p: X = P()",
        "fun f(): Dp = f() + f() + f()\nval gap = f()",
        "val a0 = 1.dp\n" + "".join(f"val a{n + 1} = a{n}\n" for n in range(2000)),
        "class Node(val next: Node = Node(), val gap: Dp = 1.dp)\nval root = Node()",
        "object A : B(A.gap)\nopen class B(val gap: Dp)",
    ],
    ids=["objects", "brackets", "sums", "values", "types", "recursion", "aliases", "defaults", "supertypes"],
)
def test_depth_and_cycles_are_bounded(parse, code):
    assert "After" in parse(code + AFTER).components


SOURCE = """package acme
enum class Tone(val tint: Color) { Calm(Color(0xFF112233)), Loud(Color.Red) }
class Colors(val ink: Color = if (isSystemInDarkTheme()) Color.White else Color(1, 2, 3).copy(alpha = .5f))
val LocalColors = compositionLocalOf { Colors() }
object AcmeTheme { val colors: Colors @Composable get() = LocalColors.current }
@Composable fun AcmeTheme(content: @Composable () -> Unit) {
    val colors = when (dark) { true -> Colors().apply { ink = Color.Red } else -> Colors() }
    CompositionLocalProvider(LocalColors provides colors) { content() }
}
/** A tag. @param tone its [Tone] */
@Deprecated("a", ReplaceWith("b")) @Composable fun <T> RowScope.Tag(tone: Tone = Tone.Calm) { Text("${tone}") }
@Preview @Composable private fun TagPreview() { AcmeTheme { Tag(tone = Tone.Loud) } }
"""
EDITS = st.tuples(st.integers(0, len(SOURCE)), st.integers(0, 12), st.text("(){}<>\"'`$@/*.,:=\n é", max_size=3))


@given(st.lists(EDITS, min_size=1, max_size=4))
def test_damage_to_one_file_never_reaches_another(parse, edits):
    text = SOURCE
    for at, removed, inserted in edits:
        text = text[:at] + inserted + text[at + removed :]
    assert list(parse({"Damaged.kt": text, "Whole.kt": AFTER}).params("After")) == ["label"]
