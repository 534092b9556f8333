import pytest

from ds_catalog.check.checking import check_code, check_files

IMPORTS = """package app
import com.acme.kit.*
import com.acme.kit.controls.Badge
import com.acme.kit.controls.Button
import com.acme.kit.controls.Chips
import com.acme.kit.controls.Tab
import com.acme.kit.controls.Tone
import com.acme.kit.controls.shimmer
"""


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("Button({}, colour = Tone.Calm) {}", "error unknown-prop: Button has no `colour`; use `tone`: Tone.Calm"),
        ("Button { }", "error missing-prop: Button needs `onClick`"),
        ("val a = Button(onClick = {})", "error missing-prop: Button needs `content`"),
        ('Button({}, "loud") {}', "error invalid-value: `tone` of Button"),
        ("Button({}, Tone.Angry) {}", "error unknown-name: Tone has no `Angry`; use one of `Calm`, `Loud`"),
        ("Button({}, Tone.Calm, {}, 1)", "error no-overload: Button has no place for an argument without a name"),
        ("Badge(count = 1)", "error missing-prop: Badge needs `most`"),
        ("Badge()", "error missing-prop: Badge needs `text`"),
        ('Badge(text = "a", count = 1, most = 1)', "error unknown-prop: Badge has no `text`"),
        ("Badge(1)", "error no-overload: No overload of Badge fits"),
        ('Button({}, content = "Save")', "`content` of Button cannot be a string; pass a `@Composable () -> Unit`"),
        ("Modifier.padding(1.dp).shimmer(on = true)", "error unknown-prop: shimmer has no `on`"),
        ("KitTheme.colors.brnd.copy(alpha = 1f)", "error unknown-token: KitTheme.colors has no `brnd`; use `brand`"),
        ("Icon(KitIcons.Bin)", "error unknown-icon: KitIcons has no `Bin`"),
        (
            "import com.acme.kit.controls.Slider",
            "error unknown-component: com.acme.kit.controls does not export Slider",
        ),
        ("import com.acme.kit.controls.helper", "com.acme.kit.controls does not export helper"),
        ("import com.acme.kit.Toggle", "Toggle is not in com.acme.kit; use `import com.acme.kit.controls.Toggle`"),
        ("import com.acme.kit.widgets.Toggle", "error wrong-import: droid has no com.acme.kit.widgets"),
        ("import com.acme.kit.made.Other", "warning unknown-component"),
        ("import com.acme.kit.controls.Toggle as T\nT()", "error missing-prop: Toggle needs `checked`"),
        ("com.acme.kit.controls.Toggle(on = true)", "error unknown-prop: Toggle has no `on`; use `checked`"),
        ("Toggle(checked = true)", "warning missing-import: Toggle is not imported"),
        ("val tone = Tone.Shrill", "warning deprecated: Shrill is deprecated; Use Loud."),
        (
            "Color(0xFF00AA77)",
            "warning raw-value: Color(0xFF00AA77) is the value of a token; use `KitTheme.colors.brand`",
        ),
        ("Modifier.padding(top = 8.dp).size(24.dp)", "8.dp is the value of a token; use `Spacing.small`"),
        ("Label(fontSize = 14.sp)", "14.sp is the value of a token; use `Type.body`"),
        ("import androidx.compose.material3.Switch\nSwitch(true, {})", "warning raw-primitive"),
    ],
)
def test_a_mistake_gives_one_finding_with_its_fix(findings, code, expected):
    (finding,) = findings("droid", IMPORTS + code)
    assert expected in finding


@pytest.mark.parametrize(
    "code",
    [
        "Button({ a, b -> }, tone = Tone.Loud,) label@{ }",
        "Button(onClick = {}, Tone.Loud)\n{ }",
        "Badge(mapOf<Int, String>().size, if (a == b) 1 else 2)",
        'Badge("${a(1, 2)}, b")',
        'Chips(); Chips("a", "b", "c", gap = 1)',
        "Button(/* ... */) {}; Button(...) {}",
        "Tab(id = 1, badge = 2)",
        "fun Badge(dot: Boolean) {}\nBadge(dot = true)",
        "import other.Badge\nBadge(dot = true)",
        "import androidx.compose.material3.*\nBadge { }",
        'enum class Kind { Button("a"), Badge }',
        "enum class Page(val checked: Boolean, val show: () -> Unit = {}) { Toggle(checked = true) }",
        "class Mine : Tab(1, 2) { }\nfun make(): Tab { }\nval f = ::Badge",
        "Tone.entries.first(); Tone.Calm.name; KitTheme.colors.let { }; KitIcons.Trash",
        "import app.theme.promo\nKitTheme.colors.promo",
        "val Colors.sale get() = brand\nKitTheme.colors.sale",
        "import com.acme.kit.R\nimport com.acme.kit.made.Generated\nimport com.acme.kit.maps.MapView",
        "state.shimmer(); Toggle(1, 2)",
        '// Badge()\n"Badge()"',
    ],
)
def test_right_or_unknowable_code_gives_no_finding(findings, code):
    assert findings("droid", IMPORTS + code) == []


def test_in_a_fragment_a_name_that_material_has_too_is_only_doubted(findings):
    assert findings("droid", "Toggle(on = true)")[0].startswith("error")
    assert findings("droid", "Button(onClick = {}, enabled = true) {}")[0].startswith("warning unknown-prop")


def test_an_app_below_the_librarys_package_keeps_its_own_names(index):
    report = check_code(index, "droid", "package com.acme.kit.demo.home\nimport com.acme.kit.demo.ui.Badge")
    assert report.findings == report.unchecked == ()


def test_one_components_constants_are_not_offered_for_a_raw_value(findings):
    assert findings("droid", "Modifier.padding(8.dp)")[0].endswith("use `Spacing.small`")


@pytest.mark.parametrize("code", ["Badge(text = a", 'Badge("""a', "Tab(id = 1, badge = 2)"])
def test_what_cannot_be_checked_is_said(index, code):
    assert check_code(index, "droid", IMPORTS + code).unchecked[0].line == 9


def test_an_object_that_is_not_imported_is_known_by_its_members(findings):
    def check(code):
        return findings("droid", f"import com.acme.kit.controls.Badge\n{code}")

    missing = "warning missing-import: KitTheme is not imported; add `import com.acme.kit.KitTheme`"
    assert check("KitTheme.colors.brand; KitTheme.colors.text") == [missing]
    assert check("KitTheme.colors.brnd") == [
        missing,
        "warning unknown-token: KitTheme.colors has no `brnd`; use `brand` (unless this is another KitTheme)",
    ]
    assert "Tone is not imported" in check("val tone = Tone.Calm")[0]
    assert check("Spacing.gutter; Tone.entries; val a: Tone") == []


@pytest.mark.parametrize(("package", "errors"), [("app", 0), ("elsewhere", 1)])
def test_an_overload_in_another_file_of_the_package_may_take_a_call(index, package, errors):
    files = {"A.kt": IMPORTS + "Chips(dot = true)", "B.kt": f"package {package}\nfun Chips(dot: Boolean) {{}}"}
    assert check_files(index, "droid", files)["A.kt"].count("error") == errors


def test_an_icon_that_is_an_extension_needs_its_own_import(findings):
    code = "import com.acme.kit.KitIcons\nIcon(KitIcons.Trash); Icon(KitIcons.Trash)"
    assert findings("droid", code) == ["warning missing-import: Trash is not imported; add `import com.acme.kit.Trash`"]
    assert findings("droid", f"import com.acme.kit.Trash\n{code}") == findings("droid", "Icon(KitIcons.Trash)") == []
