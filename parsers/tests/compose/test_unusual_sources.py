"""Shapes that no one writes by hand. Work that grew with the square of their size would take minutes."""

import pytest

from ds_parsers.compose import read_usage
from ds_parsers.compose.symbols import MAX_INHERITANCE

TAG = "\n@Composable fun Tag(look: Look0) {}\n"


def test_each_of_thousands_of_parameters_gets_its_own_tag(parse):
    tags = "".join(f" * @param p{n} Number {n}.\n" for n in range(2000))
    params = ", ".join(f"p{n}: Int" for n in range(2000))
    parsed = parse(f"/**\n{tags} * @param p7 Again.\n */\n@Composable fun Wide({params}) {{}}")
    assert [param.doc for param in parsed.params("Wide").values()] == [f"Number {n}." for n in range(2000)]


def test_pictures_leave_a_doc_and_brackets_that_open_none_stay(parse):
    parsed = parse(f"/** A tag. ![Look](tag.png)\n\n{'![' * 100_000} */{TAG}")
    assert parsed.components["Tag"].doc.split()[:3] == ["A", "tag.", "![" * 100_000]


def test_inheritance_is_followed_up_to_its_limit(parse):
    chain = "".join(f"interface Look{n + 1} : Look{n}\nobject Of{n} : Look{n}\n" for n in range(40))
    values = parse(f"interface Look0\n{chain}{TAG}").params("Tag")["look"].values
    assert values == tuple(f"Of{n}" for n in range(MAX_INHERITANCE))


@pytest.mark.parametrize("scope", ["acme.looks", "acme.looks.Holder"])
def test_a_wildcard_import_is_found_among_thousands_of_foreign_ones(parse, scope):
    imports = "".join(f"import other.p{n}.*\n" for n in range(3000))
    look = "enum class Look0 { Calm }"
    looks = f"object Holder {{ {look} }}" if scope.endswith("Holder") else look
    parsed = parse({"Looks.kt": f"package acme.looks\n{looks}", "Tag.kt": f"{imports}import {scope}.*{TAG}"})
    assert parsed.params("Tag")["look"].values[0].endswith("Look0.Calm")


def test_a_dependency_block_that_never_closes_gives_no_version(parse):
    script = 'version = "2.0"\n' + 'dependencies {\n    version = "9"\n' * 20_000
    assert parse({"build.gradle.kts": script, "src/main/kotlin/Tag.kt": TAG}).library.package.version == "2.0"


def test_a_long_value_that_is_not_kotlin_costs_only_itself(parse):
    parsed = parse(f"object Spacing {{\nval small = 4.dp\nval odd = {'a,' * 10_000}\n}}{TAG}")
    assert list(parsed.tokens) == ["Spacing.small"]
    assert list(parsed.components) == ["Tag"]


def test_a_very_long_type_name_is_kept(parse):
    name = "A" * 100_000
    assert parse(f"@Composable fun Tag(look: {name}) {{}}").params("Tag")["look"].type == name


def test_the_entries_of_nested_enums_are_the_apps_own():
    code = "".join(f"enum class E{n} {{ Entry{n}, " for n in range(3000)) + "}" * 3000
    assert {"Entry0", "Entry2999"} <= read_usage(code, "a.kt").declared
