import pytest

from ds_parsers.compose import library_root


def composable(name):
    return f"@Composable fun {name}() {{}}"


def test_tests_samples_apps_and_build_output_give_no_components(parse):
    parsed = parse(
        {
            "ui/build.gradle.kts": "",
            "ui/src/main/kotlin/acme/test/A.kt": composable("Shipped"),
            "ui/src/androidUnitTest/kotlin/A.kt": composable("Tested"),
            "ui/src/samples/kotlin/A.kt": composable("Sampled"),
            "ui/build/generated/A.kt": composable("Generated"),
            "phone/build.gradle": "apply plugin: 'com.android.application'",
            "phone/src/main/java/A.kt": composable("Screen"),
            "catalog/build.gradle": "",
            "catalog/src/main/java/A.kt": composable("Page"),
        }
    )
    assert list(parsed.components) == ["Shipped"]


def test_an_app_is_read_when_there_is_no_library(parse):
    files = {"app/build.gradle": "apply plugin: 'com.android.application'", "app/src/main/java/A.kt": composable("A")}
    assert list(parse(files).components) == ["A"]


def test_a_sibling_module_gives_types_but_no_components(parse):
    parsed = parse(
        {
            "settings.gradle": "",
            "ui/build.gradle": "dependencies { api project(':core:model') }",
            "ui/src/main/java/A.kt": "@Composable fun Tag(tone: Tone) {}",
            "core/model/build.gradle": "",
            "core/model/src/main/java/A.kt": "enum class Tone { Calm }\n" + composable("Other"),
        },
        root="ui/src",
    )
    assert (list(parsed.components), parsed.params("Tag")["tone"].values) == (["Tag"], ("Tone.Calm",))


@pytest.mark.parametrize(
    ("module", "script", "code", "is_library"),
    [
        ("ui", '// not id("com.android.application")', composable("Tag"), True),
        ("ui", "plugins { alias(libs.plugins.android.application) }", composable("Tag"), False),
        ("ui-catalog", "", composable("Tag"), False),
        ("samples/phone", "", composable("Tag"), False),
        ("ui", "", "internal " + composable("Tag"), False),
        ("ui", "", "@Preview " + composable("Tag"), False),
    ],
)
def test_only_a_module_with_public_composables_is_a_library(write, module, script, code, is_library):
    write({"settings.gradle.kts": ""})
    folder = write({f"{module}/build.gradle.kts": script, f"{module}/src/main/kotlin/A.kt": code}) / module
    assert library_root(folder / "build.gradle.kts") == (folder / "src" if is_library else None)


@pytest.mark.parametrize(
    ("files", "install"),
    [
        (
            {"gradle.properties": "GROUP=com.acme\nVERSION_NAME=1.2", "ui/gradle.properties": "POM_ARTIFACT_ID=kit"},
            'implementation("com.acme:kit:1.2")',
        ),
        (
            {"ui/build.gradle.kts": 'publishing { coordinates("com.acme", "kit", "2.0") }'},
            'implementation("com.acme:kit:2.0")',
        ),
        (
            {"README.md": 'implementation("androidx.compose.ui:ui:1")\nimplementation("com.acme:acme-ui:$latest")'},
            'implementation("com.acme:acme-ui:<version>")',
        ),
        (
            {
                "build.gradle.kts": 'group = "com.acme"',
                "ui/build.gradle.kts": "group = rootProject.group\npublishing {}",
            },
            'implementation("com.acme:ui:<version>")',
        ),
        ({"settings.gradle.kts": 'include(":ui")'}, 'implementation(project(":ui"))'),
        ({}, ""),
    ],
)
def test_the_dependency_line_is_what_the_files_prove(parse, files, install):
    theme = "package com.acme\n@Composable fun AcmeTheme(content: @Composable () -> Unit) {}"
    base = {"settings.gradle.kts": "", "ui/build.gradle.kts": "", "ui/src/main/kotlin/Theme.kt": theme}
    package = parse(base | files, root="ui/src").library.package
    assert package.install == install
    assert package.setup == ("Wrap the app's content in `AcmeTheme { … }` (`import com.acme.AcmeTheme`).",)


def test_the_librarys_theme_is_set_up_and_not_one_components(parse):
    theme = "package {}\n@Composable fun {}(content: @Composable () -> Unit) {{}}".format
    files = {"A.kt": theme("com.acme.parts.grid", "GridTheme"), "B.kt": theme("com.acme.theme", "HarborTheme")}
    assert "`HarborTheme { … }`" in parse(files).library.package.setup[0]


@pytest.mark.parametrize(
    ("script", "in_first", "roots"),
    [
        ('plugins { id("maven-publish") }', 2, ["kit"] * 4),
        ('plugins { id("maven-publish") }', 4, ["kit/bar/src", "kit/chip/src", "kit/tag/src", "kit/tile/src"]),
        ("", 2, ["kit/bar/src", "kit/chip/src", "kit/tag/src", "kit/tile/src"]),
    ],
)
def test_modules_that_are_published_together_are_one_library_unless_one_has_most_of_it(write, script, in_first, roots):
    counts = {"bar": in_first, "chip": 1, "tag": 1, "tile": 1}
    for name, count in counts.items():
        code = "\n".join(composable(f"{name.title()}{n}") for n in range(count))
        write({f"kit/{name}/build.gradle.kts": script, f"kit/{name}/src/main/kotlin/A.kt": code})
    folder = write({"settings.gradle.kts": ""})
    assert [library_root(folder / "kit" / name / "build.gradle.kts") for name in counts] == [folder / r for r in roots]


@pytest.mark.parametrize(("folder", "script"), [("buildSrc", ""), ("tools/rules", "plugins { `kotlin-dsl` }")])
def test_build_logic_is_no_part_of_the_library(parse, folder, script):
    files = {
        "ui/build.gradle.kts": "",
        "ui/src/main/kotlin/A.kt": f"package com.acme\n{composable('Tag')}",
        f"{folder}/build.gradle.kts": script,
        f"{folder}/src/main/kotlin/Versions.kt": "object Versions",
    }
    assert [each.key for each in parse(files).library.namespaces if each.kind == "module"] == ["com.acme"]


@pytest.mark.parametrize(
    ("script", "version"),
    [
        ('subprojects {\n  lint {\n    version.set("9")\n  }\n}', ""),
        ('lint { version = "9" }\nallprojects { version = "1" }', "1"),
        ('dependencies {\n  api("a:b") {\n    version = "9"\n  }\n}\nversion = "1"', "1"),
        ('afterEvaluate {\n  publishing { publications { release(MavenPublication) {\n version "1"\n } } }\n}', "1"),
    ],
)
def test_a_tools_version_is_not_the_librarys(parse, script, version):
    files = {"build.gradle": script, "src/main/kotlin/A.kt": composable("Tag")}
    assert parse(files).library.package.version == version


def test_a_library_of_many_modules_is_installed_through_the_one_that_has_all_or_else_one_by_one(parse):
    published = 'plugins { id("maven-publish") }\n'
    files = {"settings.gradle.kts": "", "build.gradle.kts": "", "gradle.properties": "GROUP=com.acme\nVERSION_NAME=2"}
    for name in ("chip", "tag"):
        files |= {f"{name}/build.gradle.kts": published, f"{name}/src/main/kotlin/A.kt": composable(name.title())}
    package = parse(files).library.package
    assert (package.install, package.version) == ("", "2")
    assert package.setup == (
        'Add the modules that you use: `implementation("com.acme:chip:2")`, `implementation("com.acme:tag:2")`.',
    )
    files["all/build.gradle.kts"] = published + 'dependencies { api(project(":chip")); api(projects.tag) }'
    assert parse(files).library.package.install == 'implementation("com.acme:all:2")'
