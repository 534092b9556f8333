import pytest

ACCESSOR = "object AcmeTheme { val colors: Colors @Composable get() = LocalColors.current }\n"
INK = {"light": "#000000", "dark": "#ffffff"}


@pytest.mark.parametrize(
    ("declaration", "category", "value"),
    [
        ("val Brand = Color(0xFF1A2B3C)", "color", "#1a2b3c"),
        ("val Brand = Color(0x801A2B3C)", "color", "#1a2b3c80"),
        ("val Brand = Color(red = 255, green = 0, blue = 16)", "color", "#ff0010"),
        ("val Brand = Color(1f, 0f, 0f, 0.5f)", "color", "#ff000080"),
        ("val Brand by lazy { Color.Black.copy(alpha = 0.2f) }", "color", "#00000033"),
        ("val GapSpacing = 4.dp * 2 + 8.dp", "spacing", "16dp"),
        ("val Overlap = (-1.5).dp", "size", "-1.5dp"),
        ("val CardElevation: Dp get() = 2.dp", "shadow", "2dp"),
        ("val Caption = 14.sp", "typography", "14sp"),
        ("val Card = RoundedCornerShape(8.dp)", "radius", "8dp"),
        ("const val FadeDuration = 150", "motion", "150ms"),
        (
            "val Body = TextStyle(fontSize = 14.sp).copy(lineHeight = 20.sp)",
            "typography",
            "fontSize: 14sp, lineHeight: 20sp",
        ),
    ],
)
def test_a_top_level_value_is_a_token(parse, declaration, category, value):
    (token,) = parse(declaration).library.tokens
    assert (token.category, token.values) == (category, {"default": value})


def test_only_design_values_that_a_caller_reaches_are_tokens(parse):
    parsed = parse("""
        package acme
        private val Raw = Color.Red
        internal object Palette { val Blue = Color.Blue }
        const val MaxLines = 3
        object ButtonDefaults { val Height = 40.dp }
        object Tokens {
            object Text {
                /** For links. */
                val link = Palette.Blue
                @Deprecated("Gone") val visited = link
            }
        }
    """)
    assert {name: (t.import_line, t.alias_of, t.doc, t.deprecated) for name, t in parsed.tokens.items()} == {
        "Tokens.Text.link": ("import acme.Tokens", None, "For links.", None),
        "Tokens.Text.visited": ("import acme.Tokens", "Tokens.Text.link", "", "Gone"),
    }


def test_light_and_dark_builders_are_modes_of_one_token(parse):
    parsed = parse(f"""
        class Text(val ink: Color)
        class Colors(val text: Text, val brand: Color = Color.Red)
        fun lightColors(text: Text = Text(Color.Black)): Colors = Colors(text)
        fun darkColors(ink: Color = Color.White): Colors {{
            val text = Text(ink = ink)
            return Colors(text = text)
        }}
        val LocalColors = staticCompositionLocalOf {{ lightColors() }}
        {ACCESSOR}
    """)
    assert parsed.values == {"AcmeTheme.colors.text.ink": INK, "AcmeTheme.colors.brand": {"default": "#ff0000"}}


@pytest.mark.parametrize(
    "choice",
    [
        "if (darkTheme) Night else Day",
        "if (!isSystemInDarkTheme()) Day else Night",
        "when (darkTheme) { true -> Night\n false -> Day }",
        "remember { Colors(Color.Red) }.apply { update(if (darkTheme) Night else Day) }",
    ],
)
def test_the_theme_composable_decides_the_modes(parse, choice):
    parsed = parse(f"""
        class Colors(ink: Color) {{
            var ink by mutableStateOf(ink)
                private set
            fun update(other: Colors) {{ ink = other.ink }}
        }}
        val Day = Colors(Color.Black)
        val Night = Colors(Color.White)
        private val LocalColors = compositionLocalOf<Colors> {{ error("No theme") }}
        {ACCESSOR}
        @Composable fun AcmeTheme(darkTheme: Boolean = false, content: @Composable () -> Unit) {{
            val colors = {choice}
            CompositionLocalProvider(LocalColors provides colors, content = content)
        }}
    """)
    assert parsed.values == {"AcmeTheme.colors.ink": INK}


def test_material_schemes_are_reached_through_material_theme(parse):
    parsed = parse("""
        package acme
        import androidx.compose.material3.MaterialTheme
        private val Light = lightColorScheme(primary = Color.Black)
        private val Dark = darkColorScheme(primary = Color.White)
        val ColorScheme.link: Color get() = primary
        @Composable fun AppTheme(dark: Boolean = isSystemInDarkTheme(), content: @Composable () -> Unit) {
            val scheme = when {
                Build.VERSION.SDK_INT >= 31 -> dynamicLightColorScheme(LocalContext.current)
                dark -> Dark
                else -> Light
            }
            MaterialTheme(scheme, shapes = Shapes(small = RoundedCornerShape(4.dp)), content = content)
        }
    """)
    assert parsed.values == {
        "MaterialTheme.colorScheme.link": INK,
        "MaterialTheme.colorScheme.primary": INK,
        "MaterialTheme.shapes.small": {"default": "4dp"},
    }
    imports = parsed.tokens["MaterialTheme.colorScheme.link"].import_line
    assert imports == "import androidx.compose.material3.MaterialTheme\nimport acme.link"


def test_a_composition_local_without_an_accessor_is_read_directly(parse):
    parsed = parse("class Spacing(val small: Dp = 4.dp)\nval LocalSpacing = compositionLocalOf { Spacing() }")
    assert parsed.values == {"LocalSpacing.current.small": {"default": "4dp"}}


def test_a_required_brand_takes_its_values_from_the_configured_token_files(parse):
    theme = f"""
        interface Brand {{ val ink: Color }}
        class Colors(val ink: Color)
        private val LocalColors = compositionLocalOf<Colors> {{ error("") }}
        {ACCESSOR}
        @Composable fun AcmeTheme(brand: Brand, content: @Composable () -> Unit) {{
            with(brand) {{ CompositionLocalProvider(LocalColors provides Colors(ink)) {{ content() }} }}
        }}
    """
    files = {"ui/Theme.kt": theme, "brand/Sea.kt": "object Sea : Brand { override val ink = Color.Blue }"}
    assert parse(files, root="ui").values == {"AcmeTheme.colors.ink": {}}
    (token,) = parse(files, root="ui", tokens=["brand"]).library.tokens
    assert (token.values, token.doc) == ({"default": "#0000ff"}, "Value under `Sea`.")


def test_resources_give_light_and_dark_values(parse):
    parsed = parse(
        {
            "src/main/kotlin/C.kt": "val Ink: Color @Composable get() = colorResource(R.color.ink)",
            "src/main/res/values/c.xml": '<resources><color name="ink">@color/k</color></resources>',
            "src/main/res/values/k.xml": '<resources><color name="k">#000</color></resources>',
            "src/main/res/values-night/c.xml": '<resources><color name="ink">#FFFFFFFF</color></resources>',
        }
    )
    assert parsed.values == {"Ink": INK}


def test_a_value_that_rests_on_the_device_is_not_guessed(parse):
    assert parse("val Gutter: Dp get() = if (isTablet()) 24.dp else 16.dp").values == {"Gutter": {}}


def test_a_theme_type_whose_source_is_generated_is_reported(parse):
    parsed = parse("package com.acme\nimport com.acme.generated.Colors\n" + ACCESSOR)
    assert "com.acme.generated.Colors" in parsed.skipped[0]


def test_a_value_that_the_grammar_cannot_read_is_reported(parse):
    parsed = parse("val Ink: Color = when (x) { is A if x.on -> Color.Red\n else -> Color.Blue }\nval Gap = 1.dp")
    assert parsed.values == {"Ink": {}, "Gap": {"default": "1dp"}}
    assert "`Ink` at line 1" in parsed.skipped[0]


def test_the_module_that_holds_the_theme_gives_the_tokens(parse):
    files = {
        "settings.gradle.kts": "",
        "ui/build.gradle.kts": "dependencies { api(projects.core) }",
        "ui/src/main/kotlin/Tag.kt": "@Composable fun Tag() {}",
        "core/build.gradle.kts": "",
        "core/src/main/kotlin/Theme.kt": "@Composable fun AcmeTheme(content: @Composable () -> Unit) {}",
        "core/src/main/kotlin/Spacing.kt": "object Spacing { val small = 4.dp }",
    }
    assert parse(files, root="ui/src").values == {"Spacing.small": {"default": "4dp"}}


def test_a_resource_may_be_a_typed_item(parse):
    files = {
        "res/values/sizes.xml": '<resources><item name="gap" type="dimen">8dp</item></resources>',
        "A.kt": "object Spacing { val gap: Dp @Composable get() = dimensionResource(R.dimen.gap) }",
    }
    assert parse(files).values == {"Spacing.gap": {"default": "8dp"}}
