VECTOR = '<?xml version="1.0"?>\n<vector android:width="24dp"/>'
ICONS = "package acme\nobject Icons { val Trash: Painter @Composable get() = painterResource(R.drawable.ic_trash) }"


def test_image_properties_objects_and_enums_are_icons(parse):
    parsed = parse("""
        package acme
        object Icons { object Filled; internal val Secret: ImageVector = x }
        val Icons.Filled.Add: ImageVector get() = build()
        val Icons.All: List<ImageVector> get() = listOf(Icons.Filled.Add)
        val User.avatar: Painter get() = x
        enum class Pictogram(val id: Int) { Bus(R.drawable.bus) }
        enum class IconPosition { Start }
        sealed class AcmeIcon(val id: Int) { object Home : AcmeIcon(R.drawable.home) }
    """)
    assert {name: icon.import_line for name, icon in parsed.icons.items()} == {
        "Icons.Filled.Add": "import acme.Icons\nimport acme.Add",
        "Pictogram.Bus": "import acme.Pictogram",
        "AcmeIcon.Home": "import acme.AcmeIcon",
    }


def test_a_vector_drawable_is_an_icon_unless_a_property_wraps_it(parse):
    parsed = parse(
        {
            "build.gradle.kts": 'android {\n    namespace = "acme.ui"\n}',
            "src/main/kotlin/Icons.kt": ICONS + "\nenum class IconName { Trash }",
            "src/main/res/drawable/ic_trash.xml": VECTOR,
            "src/main/res/drawable/ic_add.xml": VECTOR,
            "src/main/res/drawable-night/ic_add.xml": VECTOR,
            "src/main/res/drawable/ic_ripple.xml": "<ripple/>",
        }
    )
    assert list(parsed.icons) == ["Icons.Trash", "painterResource(R.drawable.ic_add)"]
    assert parsed.icons["painterResource(R.drawable.ic_add)"].import_line.endswith("\nimport acme.ui.R")


def test_a_sibling_icon_module_is_read_unless_icons_are_configured(parse):
    files = {
        "settings.gradle.kts": "",
        "ui/build.gradle.kts": "dependencies { api(projects.acmeIcons) }",
        "ui/src/main/kotlin/Tag.kt": "",
        "acme-icons/build.gradle.kts": "",
        "acme-icons/src/main/kotlin/Icons.kt": ICONS,
        "other/Star.kt": "val Star: ImageVector = x",
    }
    assert list(parse(files, root="ui/src").icons) == ["Icons.Trash"]
    assert list(parse(files, root="ui/src", icons=["other"]).icons) == ["Star"]


def test_internal_drawables_are_offered_through_a_function_that_loads_them_by_name(parse):
    loader = "package a\nfun acmeIcon(name: String): Painter = painterResource(Res.allDrawableResources[name]!!)"
    files = {
        "build.gradle.kts": "",
        "src/commonMain/kotlin/Load.kt": loader,
        "src/commonMain/composeResources/drawable/trash-can.xml": "<vector />",
    }
    assert [(icon.expression, icon.import_line) for icon in parse(files).library.icons] == [
        ('acmeIcon("trash_can")', "import a.acmeIcon")
    ]


def test_a_group_of_icons_is_reached_through_its_pack(parse):
    parsed = parse("""
        package acme
        object AcmeIcons
        object ThinGroup
        val AcmeIcons.Thin: ThinGroup get() = ThinGroup
        val ThinGroup.Bell: ImageVector get() = build()
    """)
    assert {name: icon.import_line for name, icon in parsed.icons.items()} == {
        "AcmeIcons.Thin.Bell": "import acme.AcmeIcons\nimport acme.Thin\nimport acme.Bell"
    }
