import pytest

from ds_parsers.model import Token
from ds_parsers.tokens import merge

MODES = {"light": "#111111", "dark": "#eeeeee"}


def code(name, value):
    return Token(name, "color", f"var({name})" if name.startswith("--") else name, {"default": value}, "import x")


def file(name, values, **more):
    return Token(name, "color", f"{{{name}}}", values if isinstance(values, dict) else {"default": values}, **more)


def test_twins_keep_the_expression_of_the_code_and_gain_doc_and_modes():
    [token] = merge([code("--acme-color-text", "#111111")], [file("color.text", MODES, doc="Body copy.")])
    assert token == Token("--acme-color-text", "color", "var(--acme-color-text)", MODES, "import x", doc="Body copy.")


def test_a_token_that_only_the_file_has_keeps_its_reference_and_follows_renamed_aliases():
    files = [file("color.ink", "#111111"), file("color.link", "#111111", alias_of="color.ink")]
    ink, link = merge([code("AcmeTheme.colors.ink", "#111111")], files)
    assert (ink.name, link.expression, link.alias_of) == ("AcmeTheme.colors.ink", "{color.link}", ink.name)


def test_a_longer_name_that_merely_ends_alike_is_no_twin():
    tokens = [code("--color-text", "#111111"), code("--button-color-text", "#111111"), code("--tag-bg", "#ff0000")]
    merged = merge(tokens, [file("color.text", "#111111", doc="Body."), file("bg", "#ffffff", doc="Page.")])
    assert [(token.name, token.doc) for token in merged] == [
        ("--color-text", "Body."),
        ("--button-color-text", ""),
        ("--tag-bg", ""),
        ("bg", "Page."),
    ]


def test_a_constant_of_one_fixed_theme_does_not_take_the_modes_of_the_general_one():
    tokens = [code(name, "#111111") for name in ("ink", "--ink", "$ink", "paper.ink")]
    merged = merge(tokens, [file("ink", MODES)])
    assert [token.values for token in merged] == [MODES, MODES, MODES, {"default": "#111111"}]


def test_a_constant_that_holds_a_custom_property_has_its_values():
    _, constant = merge([code("--ink", "#111111"), code("vars.ink", "var(--ink)")], [])
    assert (constant.values, constant.alias_of) == ({"default": "#111111"}, "--ink")


@pytest.mark.parametrize(
    ("written", "given", "said"),
    [
        ("#fff", "#000000", "#000000"),
        ("#fff", MODES, "#111111 (light), #eeeeee (dark)"),
        ("4px", "8px", "8px"),
        ("#FFF", "#ffffff", ""),
        ("1rem", "16px", ""),
        ("rgb(255 0 0)", "#ff0000", ""),
    ],
)
def test_the_value_of_the_code_wins_and_a_disagreement_is_noted(written, given, said):
    [token] = merge([code("--page-bg", written)], [file("page.bg", given)])
    assert token.values == {"default": written}
    assert token.doc == (said and f"The token file disagrees: `page.bg` is {said}.")
