def param(parse, declarations, written):
    return parse(f"{declarations}\n@Composable fun Widget(it: {written}) {{}}").params("Widget")["it"]


def test_an_enum_is_closed_even_behind_an_alias(parse):
    tone = param(
        parse, "enum class Tone(val n: Int) { Calm(1), @Odd Loud(2) { }; fun f() {} }\ntypealias T = Tone", "T?"
    )
    assert (tone.values, tone.closed, tone.nullable) == (("Tone.Calm", "Tone.Loud"), True, True)


def test_a_sealed_type_of_objects_is_closed(parse):
    size = param(parse, "sealed interface Size { data object Small : Size }\nobject Huge : Size", "Size")
    assert (size.values, size.closed) == (("Size.Small", "Huge"), True)


def test_a_sealed_type_with_a_class_shows_how_to_build_it(parse):
    size = param(parse, "sealed class Size { object Small : Size(); class Exact(val dp: Dp) : Size() }", "Size")
    assert (size.values, size.closed) == (("Size.Small", "Size.Exact(dp: Dp)"), False)


def test_companion_and_defaults_presets_are_open(parse):
    style = param(
        parse,
        """
class Style internal constructor(val bold: Boolean) {
    companion object {
        val Plain = Style(false)
        private val Secret = Style(true)
    }
}
object WidgetDefaults { @Composable fun loud(bold: Boolean = true): Style = Style(bold) }""",
        "Style",
    )
    assert (style.values, style.closed, style.fields) == (("Style.Plain", "WidgetDefaults.loud()"), False, ())


def test_a_toolkit_type_takes_the_presets_beside_its_default(parse):
    declarations = "object WidgetDefaults { val round: Shape = A; val square: Shape = B; val gap: Dp = C }"
    shape = param(parse, declarations, "Shape = WidgetDefaults.round")
    assert shape.values == ("WidgetDefaults.round", "WidgetDefaults.square")


def test_a_model_gives_its_fields_even_in_a_list(parse):
    declarations = "/** @property label what it says */\ndata class Action(val label: String, val next: Action? = null)"
    fields = param(parse, declarations, "List<Action>").fields
    assert [(f.name, f.required, f.doc, f.fields) for f in fields] == [
        ("label", True, "what it says", ()),
        ("next", False, "", ()),
    ]


def test_a_state_says_how_it_is_made(parse):
    declarations = "class SheetState\n@Composable fun rememberSheetState(open: Boolean, skip: Int = 0): SheetState = x"
    assert param(parse, declarations, "SheetState").doc == "Make one with `rememberSheetState(open: Boolean)`."


def test_a_model_with_several_constructors_names_each(parse):
    declarations = "class Art private constructor(a: Any) {\nconstructor(id: Int)\nconstructor(url: String)\n}"
    art = param(parse, declarations, "Art")
    assert (art.doc, art.fields[0].name) == ("Make one with `Art(id: Int)` or `Art(url: String)`.", "id")


def test_a_lambda_with_a_nullable_result_is_not_nullable(parse):
    assert not param(parse, "", "(Int) -> String?").nullable


def test_a_type_is_resolved_by_its_import_and_says_where_it_is_from(parse):
    parsed = parse(
        {
            "A.kt": "package a\nenum class Size { A }",
            "B.kt": "package b\nenum class Size { B }",
            "Ui.kt": "package a\nimport b.Size\n/** @param size How big. */\n@Composable fun Widget(size: Size) {}",
        }
    )
    size = parsed.params("Widget")["size"]
    assert (size.values, size.doc) == (("Size.B",), "`import b.Size`. How big.")


def test_a_deprecated_case_stays_a_value_and_is_noted(parse):
    size = param(parse, 'enum class Size { Small, @Deprecated("Too big.") Large }', "Size")
    assert (size.values, size.doc) == (("Size.Small", "Size.Large"), "Deprecated values: `Size.Large` (Too big).")


def test_an_alias_of_a_function_type_is_spelt_out(parse):
    assert param(parse, "typealias OnPick = (Int) -> Unit", "OnPick?").doc == "`OnPick` is `(Int) -> Unit`."


def test_an_interface_names_its_classes_or_else_what_to_implement(parse):
    choice = "interface Choice {\nval title: String\nval hint: String get() = title\nfun pick(at: Int): Boolean\n}"
    assert param(parse, choice, "List<Choice>").doc == "Implement `val title: String`, `fun pick(at: Int): Boolean`."
    plain = f"{choice}\nclass Plain(override val title: String) : Choice"
    assert param(parse, plain, "Choice").doc == "Make one with `Plain(title: String)`."


def test_the_choices_beside_a_default_and_within_a_slot_come_from_any_object(parse):
    params = parse("""
        object BarColors {
            fun plain(): ButtonColors = make()
            fun loud(): ButtonColors = make()
        }
        object BarIcons { @Composable fun Back(onClick: () -> Unit, enabled: Boolean = true) {} }
        @Composable fun Bar(colors: ButtonColors = BarColors.plain(), start: @Composable BarIcons.() -> Unit) {}
    """).params("Bar")
    assert params["colors"].values == ("BarColors.plain()", "BarColors.loud()")
    assert params["start"].doc == "Its scope offers `Back(onClick: () -> Unit)`."


def test_what_a_slot_offers_comes_before_its_prose(parse):
    params = parse("""
        object BarIcons { @Composable fun Back() {} }
        /** @param start Shown first */
        @Composable fun Bar(start: @Composable BarIcons.() -> Unit) {}
    """).params("Bar")
    assert params["start"].doc == "Its scope offers `Back()`. Shown first"
