def test_a_component_has_its_import_place_doc_and_source(parse):
    parsed = parse("""
        package acme.ui

        /**
         * Shows a [count].
         * ![picture](badge.png)
         * @param count how many,
         *   at most 99
         */
        @Composable
        public fun <T : Any> Badge(count: Int, /* why */ label: T? = null, vararg tags: String) where T : Named {}
    """)
    badge = parsed.components["Badge"]
    assert (badge.import_line, badge.module, badge.line) == ("import acme.ui.Badge", "acme.ui", 10)
    assert badge.doc == "Shows a `count`."
    assert badge.source.startswith("/**")
    assert [(p.name, p.type, p.required, p.nullable, p.default, p.doc) for p in parsed.params("Badge").values()] == [
        ("count", "Int", True, False, None, "how many, at most 99"),
        ("label", "T?", False, True, "null", ""),
        ("tags", "vararg String", False, False, None, ""),
    ]


def test_only_public_composables_that_emit_are_components(parse):
    parsed = parse("""
        @Composable fun Shown() {}
        @Composable fun Short() = Shown()
        @Composable internal fun Internal() {}
        @Composable private fun Private() {}
        internal object Hidden { @Composable fun Member() {} }
        @Composable fun rememberThing() = remember { 1 }
        @Composable fun tint() = Color.Red
        @Composable fun Measured(): Dp { return 1.dp }
        @RestrictTo(LIBRARY) @Composable fun Restricted() {}
        /** @suppress */ @Composable fun Suppressed() {}
        fun Plain() { @Composable fun Local() {} }
    """)
    assert list(parsed.components) == ["Shown", "Short"]


def test_previews_and_their_helpers_are_not_components(parse):
    parsed = parse("""
        @Preview annotation class Phones
        @Phones annotation class Everywhere
        @Everywhere @Composable fun Gallery() { PreviewFrame { LinkPreview("") } }
        @PreviewLightDark @Composable fun Modes() {}
        @Composable fun PreviewFrame(content: @Composable () -> Unit) {}
        @Composable fun LinkPreview(url: String) {}
    """)
    assert list(parsed.components) == ["LinkPreview"]


def test_overloads_are_signatures_with_current_ones_first_and_hidden_ones_gone(parse):
    tag = parse("""
        @Deprecated("Use " + "text.", ReplaceWith("Tag(text)", "acme.Tag")) @Composable fun Tag(id: Int) {}
        @Deprecated("Binary only", level = DeprecationLevel.HIDDEN) @Composable fun Tag(old: Long) {}
        @Composable fun Tag(text: String) {}
    """).components["Tag"]
    assert tag.deprecated is None
    assert [(signature.params[0].name, signature.deprecated) for signature in tag.signatures] == [
        ("text", None),
        ("id", "Use text. Replace with `Tag(text)`."),
    ]


def test_members_of_objects_are_named_as_they_are_called(parse):
    parsed = parse("""
        package acme
        object TabDefaults { @Composable fun Indicator() {} }
        class Card { companion object { @Composable fun Header() {} } }
        object Chip { @Composable operator fun invoke(text: String) {} }
    """)
    assert {name: item.import_line for name, item in parsed.components.items()} == {
        "TabDefaults.Indicator": "import acme.TabDefaults",
        "Card.Header": "import acme.Card",
        "Chip": "import acme.Chip",
    }


def test_scope_members_and_extensions_belong_to_the_component_that_gives_the_scope(parse):
    parsed = parse("""
        interface MenuScope { @Composable fun Entry(); fun divider(thick: Boolean) }
        class RealScope : MenuScope { @Composable override fun Entry() {} }
        @Composable fun Menu(content: @Composable MenuScope.() -> Unit) {}
        @Composable fun MenuScope.Group() {}
        @Composable fun RowScope.Cell() {}
        @Composable fun User.Avatar() {}
    """)
    assert {name: (c.signatures[0].receiver, c.requires, c.parent) for name, c in parsed.components.items()} == {
        "Entry": ("MenuScope", "MenuScope", "Menu"),
        "Menu": (None, None, None),
        "Group": ("MenuScope", "MenuScope", "Menu"),
        "Cell": ("RowScope", "RowScope", None),
        "Avatar": ("User", None, None),
    }
    assert parsed.params("Menu")["content"].doc == "Its scope offers `divider(thick: Boolean)`."


def test_modifier_extensions_are_modifiers(parse):
    parsed = parse("fun Modifier.shimmer(on: Boolean): Modifier = this\nfun Modifier.count(): Int = 0")
    assert {name: item.kind for name, item in parsed.components.items()} == {"shimmer": "modifier"}


def test_a_required_opt_in_is_a_condition_but_an_accepted_one_is_not(parse):
    parsed = parse("""
        @RequiresOptIn annotation class Beta
        @Beta @ExperimentalFoundationApi @Composable fun Pager() {}
        @OptIn(Beta::class) @Composable fun Carousel() {}
    """)
    assert [item.signatures[0].condition for item in parsed.components.values()] == [
        "@OptIn(Beta::class), @OptIn(ExperimentalFoundationApi::class)",
        None,
    ]


def test_expect_and_actual_are_one_signature_with_the_defaults(parse):
    parsed = parse(
        {
            "src/androidMain/kotlin/A.kt": "@Composable actual fun Map(zoom: Int) {}\n@Composable fun Widget() {}",
            "src/commonMain/kotlin/A.kt": "@Composable expect fun Map(zoom: Int = 1)",
        }
    )
    assert [(s.params[0].default, s.condition) for s in parsed.components["Map"].signatures] == [("1", None)]
    assert parsed.components["Widget"].signatures[0].condition == "in androidMain"


def test_uses_and_primitives_are_found_through_private_helpers(parse):
    parsed = parse("""
        import androidx.compose.foundation.layout.Row
        import androidx.compose.material3.Checkbox as MaterialCheckbox
        import androidx.compose.material3.Text
        @Composable fun Label() { Text("") }
        @Composable fun Field() { Inner() /* Unused() */ }
        @Composable fun Unused() {}
        @Composable private fun Inner() {
            Row(Modifier.toggleable(role = Role.Checkbox)) { MaterialCheckbox(true); Label(); Inner() }
        }
    """)
    field = parsed.components["Field"]
    assert (field.uses, field.primitives) == (("Label",), ("Checkbox", "role:checkbox"))


def test_import_from_replaces_the_shared_package(parse):
    parsed = parse(
        {"A.kt": "package a.ui.forms\n@Composable fun A() {}", "B.kt": "package a.ui\n@Composable fun B() {}"},
        import_from="com.acme",
    )
    assert [item.import_line for item in parsed.components.values()] == ["import com.acme.forms.A", "import com.acme.B"]
